"""Samples that compare the rivals for one guess.

Every position that a rival can lead to is a *leaf*. Rivals share most of the board, and so most of the
value's error. Taking their mean error away leaves what changes the choice, with far less noise.
"""

import numpy as np

from bot.solver.guess.position_features import Feature
from bot.support.compiling.kernels import Array, Record

LEAF_WEIGHT, LEVEL_WEIGHT = 0.15, 0.05  # in the loss, of each leaf's own error and of the rivals' mean one
BATCH = 96  # guesses


class Leaf(Record):
    starts_guess: bool
    starts_rival: bool
    whole: bool  # nothing is left out of the board, so the value is meant as a chance of winning
    safety: np.float32  # of its rival
    chance: np.float32  # given its rival
    searched: np.float32  # the value that a deeper search finds for it
    played: np.float32  # its rival's mean result in games played on from there


class Rivals:
    steps = 70_000

    def __init__(self, positions: Array, leaves: Array) -> None:
        self.positions, self.leaves = positions, leaves
        self.bounds = np.append(np.flatnonzero(leaves["starts_guess"]), len(leaves))
        self.undecided = positions["features"][:, Feature.UNDECIDED] > 0  # the rest are won

    def draw(self, rng: np.random.Generator) -> Array:
        guesses = rng.integers(len(self.bounds) - 1, size=BATCH)
        return np.concatenate([np.arange(*self.bounds[guess : guess + 2]) for guess in guesses])

    def slopes(self, rows: Array, values: Array) -> Array:
        """Of a squared error in three parts: between rivals, between leaves, and in the level of all."""
        leaves = self.leaves[rows]
        guess, rival = np.cumsum(leaves["starts_guess"]) - 1, np.cumsum(leaves["starts_rival"]) - 1
        share = leaves["chance"] / np.bincount(guess, leaves["starts_rival"])[guess]
        error = (values - leaves["searched"]) * self.undecided[rows]
        of_rival = np.bincount(rival, leaves["chance"] * error)[rival]
        level = np.bincount(guess, share * error)[guess]
        slope = of_rival - level + LEAF_WEIGHT * (error - level) + LEVEL_WEIGHT * level
        return (share * slope * values * self.undecided[rows]).astype(np.float32)
