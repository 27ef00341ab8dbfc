"""Plans the chords around the safe cells as if the mines were known, on 64 sampled layouts at once.

Each plan is annealed, with a bit of every word for each layout. Two things keep it to what a player could do.
A chord with unknown neighbours is allowed in only some of the layouts, since it may not be proven in time.
And chains lead away from the open cells: a chord opens another for free only if it comes *earlier*.
"""

from typing import Annotated

import numpy as np

from bot.solver.clicks.outcomes import Outcomes
from bot.solver.clicks.prospects import ROUNDS_A_PLAN, Prospects
from bot.solver.clicks.samples import EVERY_SAMPLE, SAMPLES, Samples, some_samples
from bot.solver.field import MAX_SPOTS, MINE, MUTED, OPEN, SAFE, UNKNOWN, WALL, Field
from bot.support.compiling.kernels import Array, Record, as_int, as_unsigned, count_bits, kernel

_WRONG_WAY = np.array([0.25, 0.14, 0.09, 0.06, 0.04, 0.02])  # by sweep, the chance to accept one press more
_COUNTED_SWEEPS = 3  # the last
_CHORD_REACH = 2  # from a safe cell
_FAR = _CHORD_REACH + 2
# Between equally early cells, a quarter of the layouts each go by rows or columns, forwards or backwards.
_HALF, _OTHER_HALF = 0x5555555555555555, 0x6666666666666666
_TIES = np.array([_HALF, _HALF, _OTHER_HALF, _HALF, ~_HALF, ~_OTHER_HALF, ~_HALF, ~_HALF], np.int64)


class PlanShares(Record):
    """Means over the plans."""

    chorded: float
    margin: float  # what a chord on it saves given the others, held between -2 and 2, plus 2
    served: float  # it is lone and a chord opens it, or a mine and flagged
    clicked: float


class PlanCell(Record):
    distance: int  # from a safe cell
    lateness: int
    # A bit for each layout:
    allowed: int
    unflagged: int
    lone: int
    first_zero: int  # it stands for its opening
    earlier: Annotated[Array, int, 8]  # by direction


class SampledPlans(Record):
    cells: Annotated[Array, PlanShares, MAX_SPOTS]
    near_count: int
    near: Annotated[Array, np.int32, MAX_SPOTS]  # the cells that a planned chord may touch, nearest first
    centre_count: int
    centres: Annotated[Array, np.int32, MAX_SPOTS]
    chords: Annotated[Array, int, MAX_SPOTS]
    on: Annotated[Array, PlanCell, MAX_SPOTS]


@kernel
def plan_on_samples(field: Field, prospects: Prospects, outcomes: Outcomes, plans: SampledPlans) -> None:
    """Fill in `plans.cells`, from the samples that `prospects` has kept."""
    _list_near(field, plans)
    _order_cells(field, plans)
    weight = ROUNDS_A_PLAN / (SAMPLES * prospects.rounds * _COUNTED_SWEEPS)
    for turn in range(0, prospects.rounds, ROUNDS_A_PLAN):
        _load_layouts(field, prospects, outcomes, plans, turn)
        for sweep in range(len(_WRONG_WAY)):
            counted = weight * (sweep >= len(_WRONG_WAY) - _COUNTED_SWEEPS)
            for index in range(plans.centre_count):
                spot = as_int(plans.centres[index])
                _reconsider(field, prospects.samples, plans, spot, _WRONG_WAY[sweep], counted)
        _tally_plans(field, plans, weight * _COUNTED_SWEEPS)


@kernel
def _list_near(field: Field, plans: SampledPlans) -> None:
    plans.near_count = 0
    for spot in range(field.spots):
        shares, cell, state = plans.cells[spot], plans.on[spot], field.state[spot]
        shares.chorded = shares.margin = shares.served = shares.clicked = 0.0
        plans.chords[spot] = cell.unflagged = cell.lone = cell.first_zero = 0
        cell.distance = 0 if state in (SAFE, WALL) else _FAR
        cell.lateness = 0 if state in (OPEN, MUTED) else 4
        plans.near[plans.near_count] = spot
        plans.near_count += state == SAFE
    index = 0
    while index < plans.near_count and plans.on[plans.near[index]].distance <= _CHORD_REACH:
        spot = as_int(plans.near[index])
        for direction in range(8):
            cell = plans.on[spot + field.steps[direction]]
            plans.near[plans.near_count] = spot + field.steps[direction]
            plans.near_count += cell.distance == _FAR
            cell.distance = min(cell.distance, plans.on[spot].distance + 1)
        index += 1


@kernel
def _order_cells(field: Field, plans: SampledPlans) -> None:
    for index in range(plans.near_count):
        spot = as_int(plans.near[index])
        cell, by_open = plans.on[spot], False
        if cell.lateness:
            for direction in range(8):
                by_open |= field.state[spot + field.steps[direction]] == OPEN
            cell.lateness = 2 - by_open if field.state[spot] == SAFE else 4 - (by_open or cell.distance == 1)
    for index in range(plans.near_count):
        spot = as_int(plans.near[index])
        cell = plans.on[spot]
        if cell.lateness:
            for direction in range(8):
                lead = cell.lateness - plans.on[spot + field.steps[direction]].lateness
                cell.earlier[direction] = -as_int(lead > 0) | _TIES[direction] & -as_int(lead == 0)


@kernel
def _load_layouts(
    field: Field, prospects: Prospects, outcomes: Outcomes, plans: SampledPlans, turn: int
) -> None:
    for index in range(plans.near_count):
        spot = as_int(plans.near[index])
        cell, mined, zero = plans.on[spot], prospects.mined[turn, spot], prospects.zeros[turn, spot]
        cell.unflagged = 0 if prospects.flagged[spot] else mined
        cell.lone, cell.first_zero, cell.allowed = prospects.lones[turn, spot], zero, ~(mined | zero)
        for direction in range(8 * (zero != 0)):
            cell.first_zero &= ~(
                prospects.zeros[turn, spot + field.steps[direction]] & cell.earlier[direction]
            )
        plans.chords[spot] = 0
    plans.centre_count = 0
    for index in range(plans.near_count):
        spot = as_int(plans.near[index])
        cell, state = plans.on[spot], field.state[spot]
        if cell.distance > _CHORD_REACH or state == MINE:
            continue
        once = twice = 0
        for direction in range(8):
            near = plans.on[spot + field.steps[direction]]
            twice |= once & (near.lone | near.first_zero)
            once |= near.lone | near.first_zero
        cell.allowed &= twice  # a click does as well as a chord that gains only one
        unknown = count_bits(field.unknown_around[spot]) + (state == UNKNOWN)
        if unknown and cell.allowed:
            doubt = (0.25 + 0.055 * unknown) / (1 + 2 * outcomes.cells[spot].soon)
            cell.allowed &= some_samples(prospects.samples, 1 - doubt)
        plans.centres[plans.centre_count] = spot
        plans.centre_count += cell.allowed != 0


@kernel
def _chords_beside(field: Field, plans: SampledPlans, spot: int) -> tuple[int, int]:
    """The layouts with any chord beside a cell, and those with an earlier one."""
    cell, beside, earlier = plans.on[as_unsigned(spot)], 0, 0
    for direction in range(8):
        chords = plans.chords[as_unsigned(spot + field.steps[direction])]
        beside, earlier = beside | chords, earlier | chords & cell.earlier[direction]
    return beside, earlier


@kernel
def _reconsider(
    field: Field, samples: Samples, plans: SampledPlans, spot: int, wrong_way: float, weight: float
) -> None:
    """Take or drop one chord in every plan. What it saves is counted in four words, as a signed number."""
    cell, plans.chords[spot] = plans.on[spot], 0
    beside, earlier = _chords_beside(field, plans, spot)
    ones, twos, fours, sign = ~(cell.lone & beside & ~earlier), EVERY_SAMPLE, EVERY_SAMPLE, EVERY_SAMPLE
    allowed = cell.allowed
    for direction in range(8):
        near = spot + field.steps[direction]
        other = plans.on[as_unsigned(near)]
        if not (other.lone | other.unflagged | other.first_zero):
            continue
        beside, earlier = _chords_beside(field, plans, near)
        chorded, loss = plans.chords[as_unsigned(near)], other.unflagged & ~beside
        started = (other.lone & chorded | other.first_zero) & other.earlier[7 - direction] & ~earlier
        carry = other.lone & ~chorded & ~beside | started | loss
        ones, carry = ones ^ carry, carry & (ones ^ loss)
        twos, carry = twos ^ carry, carry & (twos ^ loss)
        fours, carry = fours ^ carry, carry & (fours ^ loss)
        sign ^= carry  # a chord that is allowed has at most six mines, so this cannot overflow
    much = ~sign & (twos | fours)
    one, none, less = ~sign & ~much & ones, ~(sign | much | ones), sign & fours & twos & ones
    against = some_samples(samples, wrong_way)
    plans.chords[spot] = allowed & (
        much | one & ~against | none & some_samples(samples, 0.4) | less & against
    )
    if weight:
        shares = plans.cells[spot]
        shares.chorded += weight * count_bits(plans.chords[spot])
        levels = count_bits(allowed & (less | ~sign)) + count_bits(allowed & ~sign)
        shares.margin += weight * (levels + count_bits(allowed & (one | much)) + count_bits(allowed & much))


@kernel
def _tally_plans(field: Field, plans: SampledPlans, weight: float) -> None:
    for index in range(plans.near_count):
        spot = as_int(plans.near[index])
        if field.state[spot] in (SAFE, MINE):
            cell, shares = plans.on[spot], plans.cells[spot]
            beside, earlier = _chords_beside(field, plans, spot)
            clicked = cell.lone & ~beside | (cell.lone & plans.chords[spot] | cell.first_zero) & ~earlier
            shares.clicked += weight * count_bits(clicked)
            shares.served += weight * count_bits(cell.unflagged & beside | cell.lone & ~clicked)
