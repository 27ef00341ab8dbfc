"""Fits the value's weights to samples, and saves them."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from bot.compiled import Array
from bot.solver.guess.position_features import FEATURE_COUNT
from bot.solver.guess.value import HIDDEN

LEARNING_RATE = 4e-3
FIRST_OFFSET = -0.8


class Samples(Protocol):
    features: Array
    steps: int  # noisy targets need fewer

    def draw(self, rng: np.random.Generator) -> Array:
        """The rows of one batch."""

    def slopes(self, rows: Array, values: Array) -> Array:
        """How the loss changes with the log of each row's value."""


def fit(samples: Samples, rng: np.random.Generator) -> dict[str, Array]:
    """Adam, over decorrelated features."""
    features = samples.features
    mean = features.mean(axis=0, dtype=np.float64).astype(np.float32)
    scale = features[::10].std(axis=0) + np.float32(1e-3)
    spread, axes = np.linalg.eigh(np.cov(((features[::10] - mean) / scale).T))
    whiten = (axes / np.sqrt(spread + 0.01) / scale[:, None]).astype(np.float32)
    inputs = (features - mean) @ whiten
    weights = {
        "offset": np.full(1, FIRST_OFFSET, np.float32),
        "direct": np.zeros(FEATURE_COUNT, np.float32),
        "inward": rng.normal(0, 0.5 * FEATURE_COUNT**-0.5, (FEATURE_COUNT, HIDDEN)).astype(np.float32),
        "bias": np.zeros(HIDDEN, np.float32),
        "outward": np.zeros(HIDDEN, np.float32),
    }
    moments = {name: (np.zeros_like(weight), np.zeros_like(weight)) for name, weight in weights.items()}
    for step in range(samples.steps):
        rows = samples.draw(rng)
        rate = LEARNING_RATE * min(step / 200, 1) * (1 - step / samples.steps) ** 2
        for name, gradient in gradients(weights, inputs[rows], partial(samples.slopes, rows)).items():
            average, square = moments[name]
            average += 0.1 * (gradient - average)
            square += 0.01 * (gradient**2 - square)
            weights[name] -= rate * average / (np.sqrt(square) + 1e-8)
    for name, constant in (("direct", "offset"), ("inward", "bias")):
        weights[name] = whiten @ weights[name]
        weights[constant] -= mean @ weights[name]
    return weights | {"offset": weights["offset"][0]}


def gradients(weights: dict[str, Array], inputs: Array, slopes: Callable[[Array], Array]) -> dict[str, Array]:
    sums = inputs @ weights["inward"] + weights["bias"]
    root = np.sqrt(sums * sums + 1)
    hidden = sums + root
    log_value = weights["offset"] + inputs @ weights["direct"] + hidden @ weights["outward"]
    error = slopes(np.exp(np.minimum(log_value, 0.3)))
    inner = error[:, None] * weights["outward"] * hidden / root
    return {
        "offset": error.sum(keepdims=True),
        "direct": error @ inputs,
        "inward": inputs.T @ inner,
        "bias": inner.sum(axis=0),
        "outward": error @ hidden,
    }


def save(weights: dict[str, Array], path: Path) -> None:
    rounded = {name: np.round(np.float64(weight), 7).tolist() for name, weight in weights.items()}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in rounded.items())
    path.write_text("{\n" + lines.replace("], [", "],\n  [") + "\n}\n", encoding="utf-8")
