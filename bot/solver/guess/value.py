"""The value of a position: an estimate of its chance of being won, from its features.

The log of the value is a weighted sum of the features plus one hidden layer. A rule of thumb fits
in the same form with no hidden layer; it serves `fast`, and boards unlike those learned from.
"""

import json
from functools import cache
from math import exp
from pathlib import Path
from typing import Annotated

import numpy as np

from bot.compiled import Array, Record, kernel
from bot.solver.guess.position_features import FEATURE_COUNT, Feature, PositionFeatures

HIDDEN = 32
WEIGHTS_FILE = Path(__file__).with_name("value.json")

_RULE_OF_THUMB = {
    Feature.NEXT_CLICK: 0.5,
    Feature.CLICK_AFTER: 0.15,
    Feature.PROGRESS: 0.02,
    Feature.SURE_TOSSES: -0.5,
    Feature.PAIR_TOSSES: -0.45,
    Feature.BLOCK_TOSSES: -0.3,
    Feature.INTERIOR_TOSSES: -0.45,
}


class Model(Record):
    learned: bool
    offset: float
    direct: Annotated[Array, np.float32, FEATURE_COUNT]
    inward: Annotated[Array, np.float32, FEATURE_COUNT, HIDDEN]
    bias: Annotated[Array, np.float32, HIDDEN]
    outward: Annotated[Array, np.float32, HIDDEN]
    sums: Annotated[Array, np.float32, HIDDEN]  # working room


@cache
def rule_of_thumb() -> Model:
    model = Model.new()
    for feature, weight in _RULE_OF_THUMB.items():
        model.direct[feature] = weight
    return model


@cache
def learned_model(path: Path = WEIGHTS_FILE) -> Model:
    weights, model = json.loads(path.read_text(encoding="utf-8")), Model.new()
    model.learned, model.offset = True, weights["offset"]
    for name in ("direct", "inward", "bias", "outward"):
        getattr(model, name)[:] = weights[name]
    return model


@kernel
def value_of(model: Model, summary: PositionFeatures) -> float:
    if model.learned and summary.features[Feature.UNDECIDED] == 0:
        return 1.0
    total = model.offset
    for feature in range(FEATURE_COUNT):
        total += model.direct[feature] * summary.features[feature]
    if not model.learned:
        return exp(max(total, -500))
    sums = model.sums
    for unit in range(HIDDEN):
        sums[unit] = model.bias[unit]
    for feature in range(FEATURE_COUNT):
        amount = summary.features[feature]
        for unit in range(HIDDEN):
            sums[unit] += amount * model.inward[feature, unit]
    for unit in range(HIDDEN):  # a smooth max(sum, 0), so that like positions get like values
        sums[unit] = model.outward[unit] * (sums[unit] + np.sqrt(sums[unit] * sums[unit] + np.float32(1)))
    for unit in range(HIDDEN):
        total += sums[unit]
    return exp(min(total, 0))
