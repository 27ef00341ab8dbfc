"""The value of a position: an estimate of its chance of being won, from its features.

A small layer rates each promising click, and its largest and summed ratings join the position's own features.
The log of the value is a weighted sum of those, plus two hidden layers. A rule of thumb is the weighted
sum alone; it serves `fast`, and boards with very few mines.
"""

import json
from functools import cache
from math import exp
from pathlib import Path
from typing import Annotated

import numpy as np

from bot.solver.guess.position_features import CLICK_FEATURE_COUNT, FEATURE_COUNT, Feature, PositionFeatures
from bot.support.compiling.kernels import Array, Weights, each_of, kernel

RATINGS, HIDDEN, SECOND_HIDDEN = 16, 48, 24
INPUTS = FEATURE_COUNT + 2 * RATINGS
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


class Model(Weights):
    learned: bool
    offset: float
    rating: Annotated[Array, np.float32, CLICK_FEATURE_COUNT, RATINGS]
    rating_bias: Annotated[Array, np.float32, RATINGS]
    direct: Annotated[Array, np.float32, INPUTS]
    inward: Annotated[Array, np.float32, INPUTS, HIDDEN]
    bias: Annotated[Array, np.float32, HIDDEN]
    onward: Annotated[Array, np.float32, HIDDEN, SECOND_HIDDEN]
    onward_bias: Annotated[Array, np.float32, SECOND_HIDDEN]
    outward: Annotated[Array, np.float32, SECOND_HIDDEN]
    # Working room. In the same record as the weights, the compiler can see that they do not overlap.
    click: Annotated[Array, np.float32, CLICK_FEATURE_COUNT]
    ratings: Annotated[Array, np.float32, RATINGS]
    inputs: Annotated[Array, np.float32, INPUTS]
    sums: Annotated[Array, np.float32, HIDDEN]
    second_sums: Annotated[Array, np.float32, SECOND_HIDDEN]


@cache
def rule_of_thumb() -> Model:
    model = Model.new()
    for feature, weight in _RULE_OF_THUMB.items():
        model.direct[feature] = weight
    return model


@cache
def learned_model(path: Path = WEIGHTS_FILE) -> Model:
    model = Model.new()
    model.learned = True
    for name, weights in json.loads(path.read_text(encoding="utf-8")).items():
        setattr(model, name, weights)
    return model


@kernel
def value_of(model: Model, summary: PositionFeatures) -> float:
    total = model.offset
    if not model.learned:
        for feature in range(FEATURE_COUNT):
            total += float(model.direct[feature] * np.float32(summary.features[feature]))
        return exp(max(total, -500))
    if summary.features[Feature.UNDECIDED] == 0:
        return 1.0
    _gather_inputs(model, summary)
    sums, second_sums = model.sums, model.second_sums
    for unit in each_of(HIDDEN):
        sums[unit] = model.bias[unit]
    for place in range(INPUTS):
        amount = model.inputs[place]
        total += float(amount * model.direct[place])
        for unit in each_of(HIDDEN):
            sums[unit] += amount * model.inward[place, unit]
    for unit in each_of(HIDDEN):
        sums[unit] = _bend(sums[unit])
    for unit in each_of(SECOND_HIDDEN):
        second_sums[unit] = model.onward_bias[unit]
    for place in range(HIDDEN):
        amount = sums[place]
        for unit in each_of(SECOND_HIDDEN):
            second_sums[unit] += amount * model.onward[place, unit]
    for unit in each_of(SECOND_HIDDEN):
        second_sums[unit] = model.outward[unit] * _bend(second_sums[unit])
    for unit in range(SECOND_HIDDEN):
        total += float(second_sums[unit])
    return exp(min(max(total, -500), 0))


@kernel
def _bend(amount: np.float32) -> np.float32:
    """A smooth 2 * max(amount, 0), so that like positions get like values."""
    return np.float32(amount + np.sqrt(amount * amount + np.float32(1)))


@kernel
def _gather_inputs(model: Model, summary: PositionFeatures) -> None:
    inputs, ratings = model.inputs, model.ratings
    for place in range(FEATURE_COUNT):
        inputs[place] = summary.features[place]
    for place in range(FEATURE_COUNT, INPUTS):
        inputs[place] = 0
    for index in range(summary.click_count):
        for feature in range(CLICK_FEATURE_COUNT):
            model.click[feature] = summary.clicks[index, feature]
        for unit in each_of(RATINGS):
            ratings[unit] = model.rating_bias[unit]
        for feature in range(CLICK_FEATURE_COUNT):
            amount = model.click[feature]
            for unit in each_of(RATINGS):
                ratings[unit] += amount * model.rating[feature, unit]
        for unit in range(RATINGS):
            rating = max(ratings[unit], np.float32(0))
            inputs[FEATURE_COUNT + unit] = max(inputs[FEATURE_COUNT + unit], rating)
            inputs[FEATURE_COUNT + RATINGS + unit] += rating
