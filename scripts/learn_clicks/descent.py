"""Moves the network's weights along the lessons, by Adam."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from bot.solver.clicks.planner import HIDDEN_UNITS
from bot.solver.clicks.step_features import STEP_FEATURES, StepFeature
from bot.support.compiling.kernels import Array
from scripts.learn_clicks.lessons import PLAYS, Lesson, SelfPlay, Weights

RATES = {"direct": 0.005, "inward": 0.0007, "outward": 0.0015}
_CURIOSITY = 0.011  # presses for each unit of entropy, so that other steps go on being tried
_LEAST_SPREAD = 0.02
_SURVEYED_BOARDS, _BOARDS_A_REPORT = 15, 250
_START = {StepFeature.FLAGS: -2.8, StepFeature.LONE: 4, StepFeature.OPENING: 5, StepFeature.FOLLOW_UP: 1.2}


def first_weights() -> Weights:
    return {
        "direct": np.array([_START.get(feature, 0) for feature in range(STEP_FEATURES)]),
        "inward": np.zeros((STEP_FEATURES, HIDDEN_UNITS)),
        "bias": np.zeros(HIDDEN_UNITS),
        "outward": np.zeros(HIDDEN_UNITS),
    }


def whitening(lessons: list[Lesson]) -> Array:
    """A basis in which the features, with a 1 for the bias, are uncorrelated. Many are nearly alike."""
    features = np.concatenate([lesson.features for lesson in lessons])
    shares = np.concatenate([lesson.chances * (1 - lesson.chances) for lesson in lessons])
    inputs = np.c_[features, np.ones(len(features))]
    spreads, axes = np.linalg.eigh(inputs.T * shares @ inputs / shares.sum())
    basis = axes / np.sqrt(spreads + _LEAST_SPREAD)
    basis[~inputs.any(axis=0)] = 0  # a feature that this kind of game leaves out must get no weight
    return np.asarray(basis, np.float32)


def gradient(weights: Weights, lesson: Lesson, basis: Array) -> Weights:
    """That of the first layer, bias and all, is in the whitened basis."""
    features, chances = lesson.features, lesson.chances
    surprise = -np.log(chances)
    entropy = np.bincount(lesson.choices, chances * surprise)[lesson.choices].astype(np.float32)
    pulls = lesson.pulls + _CURIOSITY * chances * (surprise - entropy)
    hidden = np.maximum(features @ weights["inward"] + weights["bias"], 0)
    back = pulls[:, None] * weights["outward"] * (hidden > 0)
    return {
        "direct": (pulls @ features) @ basis[:-1],
        "inward": basis.T @ np.vstack([features.T @ back, back.sum(axis=0)]),
        "outward": pulls @ hidden,
    }


def learn(weights: Weights, player: SelfPlay, boards: int, pace: float) -> Iterator[Weights]:
    """At a rate that falls to nothing. Gives the weights now and then, and at the end."""
    weights = {name: np.array(values, np.float32) for name, values in weights.items()}
    basis = whitening([player.lesson(weights) for _ in range(_SURVEYED_BOARDS)])
    rng, unused = np.random.default_rng(0), weights["outward"] == 0
    fresh = basis @ rng.normal(0, 0.1, (len(basis), unused.sum()))
    weights["inward"][:, unused], weights["bias"][unused] = fresh[:-1], fresh[-1]
    weights["outward"][unused] = rng.normal(0, 0.1, unused.sum())
    means: dict[str, Any] = dict.fromkeys(RATES, 0.0)
    squares, recent = dict(means), []
    for number in range(1, boards + 1):
        lesson, moves, rate = player.lesson(weights), {}, pace * (1 - number / boards)
        for name, slope in gradient(weights, lesson, basis).items():
            means[name] += 0.2 * (slope - means[name])
            squares[name] += max(0.005, 1 / number) * (slope**2 - squares[name])
            moves[name] = RATES[name] * rate * means[name] / (np.sqrt(squares[name]) + 1e-6)
        weights["direct"] += basis[:-1] @ moves["direct"]
        weights["inward"] += basis[:-1] @ moves["inward"]
        weights["bias"] += basis[-1] @ moves["inward"]
        weights["outward"] += moves["outward"]
        recent.append((lesson.ioe, lesson.chances @ (1 - lesson.chances) / PLAYS))
        if number % _BOARDS_A_REPORT == 0 or number == boards:
            ioe, open_choices = np.mean(recent[-_BOARDS_A_REPORT:], axis=0)
            print(f"{number} boards: IOE {ioe:.3f}, {open_choices:.0f} open choices a game", flush=True)
            yield weights
