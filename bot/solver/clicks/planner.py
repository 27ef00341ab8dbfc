"""Lists the steps that risk nothing, and scores each with a small network that self-play has taught."""

from typing import Annotated

import numpy as np

from bot.solver.clicks.outcomes import foresee_outcomes
from bot.solver.clicks.prospects import estimate_prospects
from bot.solver.clicks.sampled_plans import plan_on_samples
from bot.solver.clicks.step_features import STEP_FEATURES, Effects, Forecast, describe_step
from bot.solver.count.enumeration import Count
from bot.solver.field import MAX_SPOTS, MINE, NO_SPOT, OPEN, SAFE, Field
from bot.support.compiling.kernels import Array, Record, Weights, kernel

HIDDEN_UNITS = 64


class Policy(Weights):
    """A step's score is a weighted sum of its features, plus one hidden layer."""

    direct: Annotated[Array, np.float32, STEP_FEATURES]
    inward: Annotated[Array, np.float32, STEP_FEATURES, HIDDEN_UNITS]
    bias: Annotated[Array, np.float32, HIDDEN_UNITS]
    outward: Annotated[Array, np.float32, HIDDEN_UNITS]


class Planner(Record):
    chords: bool  # whether the game has them
    barred: Annotated[Array, np.uint8, MAX_SPOTS]  # cells not to click, and numbers not to chord
    step_count: int
    spots: Annotated[Array, np.int32, MAX_SPOTS]  # by step
    scores: Annotated[Array, np.float32, MAX_SPOTS]
    features: Annotated[Array, np.float32, MAX_SPOTS, STEP_FEATURES]
    sums: Annotated[Array, np.float32, HIDDEN_UNITS]  # working room
    policy: Policy
    effects: Effects
    forecast: Forecast


@kernel
def choose_step(field: Field, count: Count, planner: Planner) -> int:
    """The spot to click or chord, or NO_SPOT if none is proven. The count must be the field's."""
    planner.step_count = 0
    for spot in range(field.spots):
        if not planner.barred[spot] and (field.state[spot] == SAFE or _may_chord(field, planner, spot)):
            planner.spots[planner.step_count] = spot
            planner.step_count += 1
    if planner.step_count <= 1:
        return int(planner.spots[0]) if planner.step_count else NO_SPOT
    forecast = planner.forecast
    estimate_prospects(field, count, forecast.prospects)
    if planner.chords:  # the policy without them gives these no weight
        foresee_outcomes(field, count, forecast.prospects, forecast.outcomes)
        plan_on_samples(field, forecast.prospects, forecast.outcomes, forecast.plans)
    best = 0
    for step in range(planner.step_count):
        features = planner.features[step]
        describe_step(field, count, forecast, planner.effects, int(planner.spots[step]), features)
        planner.scores[step] = _score(planner, step)
        if planner.scores[step] > planner.scores[best]:
            best = step
    return int(planner.spots[best])


@kernel
def _may_chord(field: Field, planner: Planner, spot: int) -> bool:
    """Whether every neighbour of a number is proven, and a chord would open enough to be worth weighing."""
    if not planner.chords or field.state[spot] != OPEN or field.unknown_around[spot]:
        return False
    safe = mines = flags_due = 0
    for direction in range(8):
        near = spot + field.steps[direction]
        safe += field.state[near] == SAFE
        mines += field.state[near] == MINE
        flags_due += (field.state[near] == MINE) & (planner.forecast.prospects.flagged[near] == 0)
    return mines > 0 and safe >= max(flags_due, 2)


@kernel
def _score(planner: Planner, step: int) -> float:
    policy, sums, total = planner.policy, planner.sums, 0.0
    for unit in range(HIDDEN_UNITS):
        sums[unit] = policy.bias[unit]
    for feature in range(STEP_FEATURES):
        amount = planner.features[step, feature]
        if amount:
            total += float(amount * policy.direct[feature])
            for unit in range(HIDDEN_UNITS):
                sums[unit] += amount * policy.inward[feature, unit]
    for unit in range(HIDDEN_UNITS):
        total += float(policy.outward[unit]) * max(sums[unit], 0)
    return total
