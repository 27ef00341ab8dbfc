"""Corrects the value's last layer by how games went on from rival guesses.

A search inherits the value's lasting errors. Games do not, but are too noisy to fit more weights to.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bot.support.compiling.kernels import Array
from scripts.learn_value.network import Pass, Weights
from scripts.learn_value.rivals import Rivals

LEVEL_WEIGHT = 0.003  # the mean result of a guess's rivals is far noisier than their gaps
RIDGE = 10.0
_UNBOUND = 100  # a term that is scaled up by this is hardly held back by the ridge
_GUESSES_AT_ONCE = 2000


def corrected(weights: Weights, rounds: Sequence[Rivals]) -> Weights:
    """By one step of ridge regression."""
    sample = _last_inputs(Pass(weights, rounds[-1].positions[::20]))
    centre, scale = sample.mean(axis=0, dtype=float), sample.std(axis=0, dtype=float) + 1e-3
    normal, pull = RIDGE * np.eye(len(centre) + 3), np.zeros(len(centre) + 3)
    for played in rounds:
        for start, stop in pairwise([*played.bounds[:-1:_GUESSES_AT_ONCE], len(played.leaves)]):
            run, leaves = Pass(weights, played.positions[start:stop]), played.leaves[start:stop]
            values = np.exp(np.minimum(run.log_values, 0) * played.undecided[start:stop])
            between, level, errors = _equations(leaves, values, (_last_inputs(run) - centre) / scale)
            normal += between.T @ between + LEVEL_WEIGHT * level.T @ level
            pull += errors @ between + LEVEL_WEIGHT * errors @ level
    solved = np.linalg.solve(normal, pull)
    change, offset = solved[:-3] / scale, solved[-3]
    direct, outward = np.split(change, [len(weights["direct"])])
    return weights | {
        "direct": weights["direct"] + direct,
        "outward": weights["outward"] + outward,
        "offset": weights["offset"] + offset - centre @ change,
    }


def _last_inputs(run: Pass) -> Array:
    return np.hstack([run.inputs, run.second])


def _equations(leaves: Array, values: Array, inputs: Array) -> tuple[Array, Array, Array]:
    """For each rival: how the weights move its gap to the others, how they move its score, and its error."""
    firsts = np.flatnonzero(leaves["starts_rival"])
    rivals, shares = leaves[firsts], (leaves["safety"] * leaves["chance"] * values)[:, None]
    scores, slopes = np.add.reduceat(shares, firsts), np.add.reduceat(shares * inputs, firsts)
    whole, starts = rivals["whole"][:, None], rivals["starts_guess"]
    # Rivals were picked for scoring alike, so their gaps shrink in play. Two terms of their own take that up.
    gaps, none = _UNBOUND * _less_mean(scores, starts), np.zeros_like(scores)
    between = np.hstack([_less_mean(slopes, starts), none, gaps * whole, gaps * ~whole])
    level = np.hstack([slopes, scores, none, none]) * whole
    return between, level, rivals["safety"] * rivals["played"] - scores[:, 0]


def _less_mean(rows: Array, starts_guess: Array) -> Array:
    """Each rival's row, less the mean row of the rivals for its guess."""
    guess = np.cumsum(starts_guess) - 1
    means = np.add.reduceat(rows, np.flatnonzero(starts_guess)) / np.bincount(guess)[:, None]
    return np.asarray(rows - means[guess])
