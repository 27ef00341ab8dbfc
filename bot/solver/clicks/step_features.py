"""Describes a step by numbers: what it gains now, what it may reveal, and what it does to its rivals."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from bot.solver.clicks.outcomes import Outcomes
from bot.solver.clicks.prospects import Prospects
from bot.solver.clicks.sampled_plans import SampledPlans
from bot.solver.count.enumeration import Count, risk_at
from bot.solver.count.frontier import INTERIOR
from bot.solver.field import MAX_SPOTS, MINE, OPEN, SAFE, UNKNOWN, WALL, Field, cell_at, spot_at
from bot.support.compiling.kernels import Array, Record, as_int, as_unsigned, count_bits, kernel


class StepFeature(IntEnum):
    CHORD = 0
    FLAGS = 1
    CELLS = 2  # that it opens; the next are sums over them
    LONE = 3
    ZEROS = 4
    SILENT = 5  # with no unknown neighbour to tell of
    CLEARS = 6
    FILLS = 7
    FEW_UNKNOWN = 8  # 1 / unknown neighbours
    FOLLOW_UP = 9  # the premium of a chord that its own number allows
    STRANDED = 10  # lone, with no rival that would open it at a profit
    COVETED = 11  # lone, times the best rival's premium
    BEST_FOLLOW_UP = 12
    OPENING = 13  # the chance that it uncovers one
    FLAG_REUSE = 14  # for each flag, the best premium among the rivals that need it too
    INTERIOR_TOUCHED = 15  # unknown cells beside those that it opens
    FRONTIER_TOUCHED = 16
    DOUBT_TOUCHED = 17  # risk times safety, over those on the frontier
    SAFE_LEFT = 18  # proven cells beside it that it leaves covered
    LONE_LEFT = 19
    PLANNED = 20  # from the sampled plans, for a chord on its own cell
    MARGIN = 21
    PLANNED_CHORD = 22  # the same again, if the step is that chord
    CHORD_MARGIN = 23
    FLAGS_PLANNED = 24
    CELLS_CHORDED = 25  # sums over the cells that it opens
    CELLS_SERVED = 26
    CELLS_CLICKED = 27
    PROVES_SAFE = 28  # from their outlooks
    PROVES_MINES = 29
    PROGRESS = 30
    OWN_CHORD = 31
    OPEN_CHORD = 32
    COVERED_CHORD = 33
    BEST_CHORD = 34
    BEST_PROGRESS = 35
    CHEAP_CHORD = 36
    PROVES_LONE = 37
    BEST_ZERO = 38
    BEST_CLICK = 39
    SAMENESS = 40
    AWAITED = 41  # lone, times the best chord over it that a click elsewhere may allow
    AWAITED_SUM = 42
    AWAITED_CENTRE = 43  # a chord on it that a click may allow
    NEAR_INTERIOR = 44  # of the cells up to two away
    NEAR_FRONTIER = 45
    NEAR_SAFE = 46
    NEAR_ZEROS = 47
    NEAR_PLANNED = 48
    NEAR_PROGRESS = 49  # the best among the safe ones that the step leaves
    NEAR_CHORD = 50
    NEAR_EDGE = 51
    UNKNOWN_SHARE = 52  # of the board
    RIVALS = 53  # from here on, each `RivalFeature` for each kind of rival


class RivalFeature(IntEnum):
    HARM = 0  # premium lost with the cells that the step opens
    HELP = 1  # premium won by its flags
    LEFT = 2
    BEST_BEFORE = 3
    BEST_AFTER = 4
    PLANNED_HARM = 5  # the chance that it is planned, times the lone cells that it loses
    PLANNED_HELP = 6  # or times the flags that it gets
    SOON_HARM = 7  # `HARM`, as far as one click may allow the rival


# A rival is opened by the step, open already, or proven safe: each with or without unknown neighbours.
_BEING_OPENED, _OPEN_RIVAL, _SAFE_RIVAL, _UNKNOWN_RIVAL = 0, 2, 4, 6
_PER_RIVAL = len(RivalFeature)
STEP_FEATURES = StepFeature.RIVALS + (_UNKNOWN_RIVAL + 1) * _PER_RIVAL
_HOPELESS = -2.0  # a premium so low that lower ones need not be told from it
_MOST_AWAITED = 3.0


class Effect(Record):
    """What the step being described does to one cell."""

    listed: bool
    opened: bool
    cells: int  # opened beside it
    flags: int  # planted beside it
    lone: float  # sums over the cells opened beside it
    zeros: float


class Effects(Record):
    count: int
    spots: Annotated[Array, np.int32, 25]
    on: Annotated[Array, Effect, MAX_SPOTS]  # all zeros between steps


class Forecast(Record):
    """All that the samples tell of a position."""

    prospects: Prospects
    outcomes: Outcomes
    plans: SampledPlans


@kernel
def describe_step(
    field: Field, count: Count, forecast: Forecast, effects: Effects, spot: int, features: Array
) -> None:
    """The step is a click if `spot` is covered, and a chord if it is open."""
    for feature in range(STEP_FEATURES):
        features[feature] = 0
    effects.count, prospects, plans = 0, forecast.prospects, forecast.plans
    is_chord = field.state[spot] == OPEN
    for direction in range(8 if is_chord else 1):
        near = spot + field.steps[direction] * is_chord
        if field.state[near] == SAFE:
            _add_opened(field, prospects, effects, near, _best_rival(field, prospects, near, spot), features)
            _add_foreseen(field, forecast, near, features)
        elif field.state[near] == MINE and not prospects.flagged[near]:
            features[StepFeature.FLAGS.value] += 1
            features[StepFeature.FLAGS_PLANNED.value] += plans.cells[near].served
            features[StepFeature.FLAG_REUSE.value] += _best_rival(field, prospects, near, spot) - _HOPELESS
            for onward in range(8):
                _effect_on(effects, near + field.steps[onward]).flags += 1
    features[StepFeature.CHORD.value] = is_chord
    cell, shares = prospects.cells[spot], plans.cells[spot]
    features[StepFeature.PLANNED.value], features[StepFeature.MARGIN.value] = shares.chorded, shares.margin
    features[StepFeature.PLANNED_CHORD.value] = shares.chorded * is_chord
    features[StepFeature.CHORD_MARGIN.value] = shares.margin * is_chord
    features[StepFeature.OPENING.value] = cell.by_zero if is_chord else cell.zero
    _add_surroundings(field, count, forecast, effects, spot, features)
    for index in range(effects.count):
        near = as_int(effects.spots[index])
        effect = effects.on[near]
        if field.state[near] not in (WALL, MINE) and not (is_chord and near == spot):
            _add_neighbour(field, count, forecast, near, effect, features)
        effect.listed = effect.opened = False
        effect.cells = effect.flags = 0
        effect.lone = effect.zeros = 0.0


@kernel
def _effect_on(effects: Effects, spot: int) -> Effect:
    effect: Effect = effects.on[spot]
    if not effect.listed:
        effect.listed, effects.spots[effects.count] = True, spot
        effects.count += 1
    return effect


@kernel
def _best_rival(field: Field, prospects: Prospects, spot: int, centre: int) -> float:
    best = _HOPELESS
    for direction in range(8):
        near = spot + field.steps[direction]
        if near != centre and field.state[near] not in (WALL, MINE):
            best = max(best, prospects.cells[near].premium)
    return best


@kernel
def _add_opened(
    field: Field, prospects: Prospects, effects: Effects, spot: int, best_rival: float, features: Array
) -> None:
    cell, unknown, flags_due = prospects.cells[spot], count_bits(field.unknown_around[spot]), 0
    _effect_on(effects, spot).opened = True
    for direction in range(8):
        near = spot + field.steps[direction]
        flags_due += field.state[near] == MINE and not prospects.flagged[near]
        effect = _effect_on(effects, near)
        effect.cells += 1
        effect.lone += cell.lone
        effect.zeros += cell.zero
    follow_up = max(cell.cleared_gain - cell.clears * (flags_due + 1), 0.0)
    features[StepFeature.CELLS.value] += 1
    features[StepFeature.LONE.value] += cell.lone
    features[StepFeature.ZEROS.value] += cell.zero
    features[StepFeature.SILENT.value] += unknown == 0
    features[StepFeature.CLEARS.value] += cell.clears
    features[StepFeature.FILLS.value] += cell.fills
    features[StepFeature.FEW_UNKNOWN.value] += 1 / unknown if unknown else 0.0
    features[StepFeature.FOLLOW_UP.value] += follow_up
    features[StepFeature.STRANDED.value] += cell.lone * min(max(0.5 - best_rival, 0.0), 1.0)
    features[StepFeature.COVETED.value] += cell.lone * max(best_rival, 0.0)
    _raise_to(features, StepFeature.BEST_FOLLOW_UP.value, follow_up)


@kernel
def _add_foreseen(field: Field, forecast: Forecast, spot: int, features: Array) -> None:
    shares, outlook = forecast.plans.cells[spot], forecast.outcomes.cells[spot]
    features[StepFeature.CELLS_CHORDED.value] += shares.chorded
    features[StepFeature.CELLS_SERVED.value] += shares.served
    features[StepFeature.CELLS_CLICKED.value] += shares.clicked
    features[StepFeature.PROVES_SAFE.value] += outlook.proves_safe
    features[StepFeature.PROVES_MINES.value] += outlook.proves_mines
    features[StepFeature.PROGRESS.value] += outlook.progress
    features[StepFeature.OWN_CHORD.value] += outlook.own_chord
    features[StepFeature.OPEN_CHORD.value] += outlook.open_chord
    features[StepFeature.COVERED_CHORD.value] += outlook.covered_chord
    _raise_to(features, StepFeature.BEST_CHORD.value, outlook.best_chord)
    _raise_to(features, StepFeature.BEST_PROGRESS.value, outlook.progress)
    _raise_to(features, StepFeature.CHEAP_CHORD.value, outlook.cheap_chord)
    _raise_to(features, StepFeature.BEST_ZERO.value, outlook.best_zero)
    _raise_to(features, StepFeature.BEST_CLICK.value, outlook.best_click)
    features[StepFeature.PROVES_LONE.value] += outlook.proves_lone
    features[StepFeature.SAMENESS.value] += outlook.sameness
    features[StepFeature.AWAITED_CENTRE.value] += min(outlook.awaited, _MOST_AWAITED)
    best = total = 0.0
    for direction in range(8):
        awaited = forecast.outcomes.cells[spot + field.steps[direction]].awaited - outlook.allows[direction]
        best, total = max(best, awaited), total + awaited
    lone = forecast.prospects.cells[spot].lone
    features[StepFeature.AWAITED.value] += lone * min(best, _MOST_AWAITED)
    features[StepFeature.AWAITED_SUM.value] += lone * min(total / 2, _MOST_AWAITED)


@kernel
def _add_surroundings(
    field: Field, count: Count, forecast: Forecast, effects: Effects, spot: int, features: Array
) -> None:
    """Whether the step can wait: play may get here some other way."""
    row, col = cell_at(field, spot)
    cells = interior = unknown = safe = 0
    zeros = planned = progress = chord = 0.0
    for near_row in range(max(row - 2, 0), min(row + 3, field.height)):
        first = spot_at(field, near_row, as_int(0))
        for near_col in range(max(col - 2, 0), min(col + 3, field.width)):
            near = as_unsigned(first + near_col)
            cells += 1
            unknown += field.state[near] == UNKNOWN
            interior += count.frontier.group_of[near] == INTERIOR
            zeros += forecast.prospects.cells[near].zero
            planned += forecast.plans.cells[near].chorded
            if field.state[near] == SAFE and not effects.on[near].opened:
                outlook = forecast.outcomes.cells[near]
                safe, progress, chord = (
                    safe + 1,
                    max(progress, outlook.progress),
                    max(chord, outlook.cheap_chord),
                )
    features[StepFeature.NEAR_INTERIOR.value] = interior / 4
    features[StepFeature.NEAR_FRONTIER.value] = (unknown - interior) / 4
    features[StepFeature.NEAR_SAFE.value] = safe / 2
    features[StepFeature.NEAR_ZEROS.value] = zeros
    features[StepFeature.NEAR_PLANNED.value] = planned
    features[StepFeature.NEAR_PROGRESS.value] = progress
    features[StepFeature.NEAR_CHORD.value] = chord
    features[StepFeature.NEAR_EDGE.value] = (25 - cells) / 10
    features[StepFeature.UNKNOWN_SHARE.value] = field.unknown_count / (field.width * field.height)


@kernel
def _add_neighbour(
    field: Field, count: Count, forecast: Forecast, spot: int, effect: Effect, features: Array
) -> None:
    cell, state, risk = forecast.prospects.cells[spot], field.state[spot], risk_at(count, spot)
    kind = as_int(field.unknown_around[spot] != 0)
    if state == UNKNOWN:
        kind = _UNKNOWN_RIVAL
        if effect.cells and count.frontier.group_of[spot] == INTERIOR:
            features[StepFeature.INTERIOR_TOUCHED.value] += 1
        elif effect.cells:
            features[StepFeature.FRONTIER_TOUCHED.value] += 1
            features[StepFeature.DOUBT_TOUCHED.value] += risk * (1 - risk)
    elif effect.opened:
        kind += _BEING_OPENED
    elif state == SAFE:
        kind += _SAFE_RIVAL
        features[StepFeature.SAFE_LEFT.value] += 1
        features[StepFeature.LONE_LEFT.value] += cell.lone
    else:
        kind += _OPEN_RIVAL
    # Counted from a loss of one press, since later flags may still make such a chord pay.
    before = cell.premium + 1
    robbed = before - effect.lone - min(effect.zeros, cell.by_zero)
    after, first, safety = robbed + effect.flags, StepFeature.RIVALS.value + kind * _PER_RIVAL, 1 - risk
    harm, planned = safety * (max(before, 0.0) - max(robbed, 0.0)), forecast.plans.cells[spot].chorded
    features[first + RivalFeature.HARM.value] += harm
    features[first + RivalFeature.PLANNED_HARM.value] += planned * effect.lone
    features[first + RivalFeature.PLANNED_HELP.value] += planned * effect.flags
    features[first + RivalFeature.SOON_HARM.value] += harm * min(forecast.outcomes.cells[spot].soon, 1.0)
    features[first + RivalFeature.HELP.value] += safety * (max(after, 0.0) - max(robbed, 0.0))
    features[first + RivalFeature.LEFT.value] += safety * max(after - 1, 0.0)
    if effect.cells:
        _raise_to(features, first + RivalFeature.BEST_BEFORE.value, safety * (before + 1))
    _raise_to(features, first + RivalFeature.BEST_AFTER.value, safety * (after + 1))


@kernel
def _raise_to(features: Array, feature: int, least: float) -> None:
    features[feature] = max(features[feature], least)
