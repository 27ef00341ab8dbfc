"""The value's model in numpy, with its gradients. `bot.solver.guess.value` is the same model, compiled."""

import json
from pathlib import Path
from typing import Annotated

import numpy as np

from bot.solver.guess.position_features import CLICK_FEATURE_COUNT, FEATURE_COUNT, MAX_CLICKS
from bot.solver.guess.value import HIDDEN, INPUTS, RATINGS, SECOND_HIDDEN
from bot.support.compiling.kernels import Array, Record

Weights = dict[str, Array]

FIRST_OFFSET = -0.8


class Described(Record):
    """One position, as the model sees it."""

    features: Annotated[Array, np.float32, FEATURE_COUNT]
    clicks: Annotated[Array, np.float32, MAX_CLICKS, CLICK_FEATURE_COUNT]
    click_count: np.int32


class Pass:
    """The model run on some positions, with all that its gradients need."""

    def __init__(self, weights: Weights, positions: Array) -> None:
        self._weights = weights
        self._clicks = np.ascontiguousarray(positions["clicks"].swapaxes(0, 1))  # by click, then position
        present = np.arange(MAX_CLICKS)[:, None] < positions["click_count"]
        self._ratings = np.maximum(self._clicks @ weights["rating"] + weights["rating_bias"], 0)
        self._ratings *= present[..., None]
        self._largest = self._ratings.max(axis=0)
        self.inputs = np.hstack([positions["features"], self._largest, self._ratings.sum(axis=0)])
        self._first, self._first_slope = _bend(self.inputs @ weights["inward"] + weights["bias"])
        self.second, self._second_slope = _bend(self._first @ weights["onward"] + weights["onward_bias"])
        self.log_values = (
            weights["offset"] + self.inputs @ weights["direct"] + self.second @ weights["outward"]
        )

    def gradients(self, slopes: Array) -> Weights:
        """Given how the loss changes with each log value."""
        weights, pooled = self._weights, slice(FEATURE_COUNT, None)
        second = slopes[:, None] * weights["outward"] * self._second_slope
        first = second @ weights["onward"].T * self._first_slope
        pools = first @ weights["inward"][pooled].T + slopes[:, None] * weights["direct"][pooled]
        is_largest = self._ratings == self._largest
        ratings = is_largest * (pools[:, :RATINGS] / is_largest.sum(axis=0, dtype=np.float32))
        ratings = ((ratings + pools[:, RATINGS:]) * (self._ratings > 0)).reshape(-1, RATINGS)
        return {
            "rating": self._clicks.reshape(-1, CLICK_FEATURE_COUNT).T @ ratings,
            "rating_bias": np.ones(len(ratings), np.float32) @ ratings,
            "direct": slopes @ self.inputs,
            "inward": self.inputs.T @ first,
            "bias": first.sum(axis=0),
            "onward": self._first.T @ second,
            "onward_bias": second.sum(axis=0),
            "outward": slopes @ self.second,
            "offset": slopes.sum(),
        }


def _bend(sums: Array) -> tuple[Array, Array]:
    """A hidden layer's outputs, and their slopes."""
    root = np.sqrt(sums * sums + 1)
    bent = sums + root
    return bent, bent / root


def first_weights(rng: np.random.Generator) -> Weights:
    weights = {
        "rating": rng.normal(0, 0.05, (CLICK_FEATURE_COUNT, RATINGS)),
        "rating_bias": np.zeros(RATINGS),
        "direct": np.zeros(INPUTS),
        "inward": rng.normal(0, 0.5 * INPUTS**-0.5, (INPUTS, HIDDEN)),
        "bias": np.full(HIDDEN, -0.5),
        "onward": rng.normal(0, 0.5 * HIDDEN**-0.5, (HIDDEN, SECOND_HIDDEN)),
        "onward_bias": np.full(SECOND_HIDDEN, -0.5),
        "outward": np.zeros(SECOND_HIDDEN),
        "offset": np.array(FIRST_OFFSET),
    }
    return {name: weight.astype(np.float32) for name, weight in weights.items()}


def load(path: Path) -> Weights:
    return {name: np.array(weight, np.float32) for name, weight in json.loads(path.read_bytes()).items()}


def save(weights: Weights, path: Path) -> None:
    rounded = {name: np.round(np.float64(weight), 7).tolist() for name, weight in weights.items()}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in rounded.items())
    path.write_text("{\n" + lines.replace("], [", "],\n  [") + "\n}\n", encoding="utf-8")
