"""Fits all the value's weights to samples."""

from typing import Protocol

import numpy as np

from bot.solver.guess.position_features import FEATURE_COUNT
from bot.support.compiling.kernels import Array
from scripts.learn_value.network import Pass, Weights, first_weights

LEARNING_RATE = 3e-3
_LAST_LAYER = ("direct", "outward", "offset")
_LAST_LAYER_PACE = 0.2  # a step there moves the value itself
_ROWS_AT_ONCE = 100_000


class Samples(Protocol):
    positions: Array
    steps: int  # noisy targets need fewer

    def draw(self, rng: np.random.Generator) -> Array:
        """The rows of one batch."""

    def slopes(self, rows: Array, values: Array) -> Array:
        """How the loss changes with the log of each row's value."""


def fit(samples: Samples, rng: np.random.Generator) -> Weights:
    """Adam, over decorrelated features."""
    positions = samples.positions.copy()
    mean, whiten = _whitening(positions["features"][::10])
    click_mean, click_whiten = _whitening(positions["clicks"][::10, 0])
    for start in range(0, len(positions), _ROWS_AT_ONCE):
        part = positions[start : start + _ROWS_AT_ONCE]
        part["features"] = (part["features"] - mean) @ whiten
        part["clicks"] = (part["clicks"] - click_mean) @ click_whiten
    weights = first_weights(rng)
    moments = {name: (np.zeros_like(weight), np.zeros_like(weight)) for name, weight in weights.items()}
    for step in range(samples.steps):
        rows = samples.draw(rng)
        rate = LEARNING_RATE * min(step / 200, 1) * (1 - step / samples.steps)
        batch = Pass(weights, positions.take(rows))
        slopes = samples.slopes(rows, np.exp(np.minimum(batch.log_values, 0.3)))
        for name, gradient in batch.gradients(slopes).items():
            average, square = moments[name]
            average += 0.1 * (gradient - average)
            square += 0.01 * (gradient**2 - square)
            pace = _LAST_LAYER_PACE if name in _LAST_LAYER else 1
            weights[name] -= rate * pace * average / (np.sqrt(square) + 1e-10)
    for name, constant in (("direct", "offset"), ("inward", "bias")):
        weights[name][:FEATURE_COUNT] = whiten @ weights[name][:FEATURE_COUNT]
        weights[constant] -= mean @ weights[name][:FEATURE_COUNT]
    weights["rating"] = click_whiten @ weights["rating"]
    weights["rating_bias"] -= click_mean @ weights["rating"]
    return weights


def _whitening(rows: Array) -> tuple[Array, Array]:
    """The mean to take from a row, and the matrix that then leaves its parts unrelated and of like size."""
    mean, scale = rows.mean(axis=0, dtype=np.float64), rows.std(axis=0, dtype=np.float64) + 1e-3
    spread, axes = np.linalg.eigh(np.cov(((rows - mean) / scale).T))
    return mean.astype(np.float32), (axes / np.sqrt(spread + 0.05) / scale[:, None]).astype(np.float32)
