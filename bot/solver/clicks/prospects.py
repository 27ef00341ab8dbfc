"""What each cell is likely to be worth, as averages over sampled layouts."""

from typing import Annotated

import numpy as np

from bot.solver.clicks.samples import EVERY_SAMPLE, SAMPLES, Samples, draw_samples
from bot.solver.count.enumeration import Count, risk_at
from bot.solver.field import MAX_SPOTS, MINE, SAFE, UNKNOWN, WALL, Field
from bot.support.compiling.kernels import Array, Record, as_int, as_unsigned, count_bits, kernel, lowest_bit

ROUNDS_A_PLAN = 4  # a plan costs more than a sample, so only some rounds get one
MOST_ROUNDS = 64


class Prospect(Record):
    zero: float  # the chance that it is a covered 0
    lone: float  # that it is covered and lone
    by_zero: float  # that it is a number beside a covered 0
    asset: float  # what it adds to the premium of a chord beside it: `lone`, less the flag that it may need
    premium: float
    # For a proven safe cell with unknown neighbours:
    clears: float  # the chance that its number proves them all safe
    fills: float  # that it proves them all mines
    cleared_gain: float  # what a chord on it would then uncover, times `clears`


class Prospects(Record):
    rounds: int  # of sampling
    flagged: Annotated[Array, np.uint8, MAX_SPOTS]
    cells: Annotated[Array, Prospect, MAX_SPOTS]
    mined: Annotated[Array, int, MOST_ROUNDS, MAX_SPOTS]  # a bit for each sample
    zeros: Annotated[Array, int, MOST_ROUNDS, MAX_SPOTS]
    lones: Annotated[Array, int, MOST_ROUNDS, MAX_SPOTS]
    samples: Samples


@kernel
def estimate_prospects(field: Field, count: Count, prospects: Prospects) -> None:
    """Fill in `prospects.cells`. The dice always start alike, so the same position gives the same figures."""
    for spot in range(field.spots):
        cell = prospects.cells[spot]
        cell.zero = cell.lone = cell.by_zero = cell.clears = cell.fills = cell.cleared_gain = 0.0
    prospects.samples.dice = 0
    for turn in range(prospects.rounds):
        draw_samples(field, count, prospects.samples)
        _tally(field, prospects, turn, 1 / (SAMPLES * prospects.rounds))
    for spot in range(field.spots):
        cell = prospects.cells[spot]
        cell.asset = cell.lone - (0.0 if prospects.flagged[spot] else risk_at(count, spot))
    for spot in range(field.spots):
        if field.state[spot] != WALL:
            premium = prospects.cells[spot].by_zero - 1
            for direction in range(8):
                premium += prospects.cells[spot + field.steps[direction]].asset
            prospects.cells[spot].premium = premium


@kernel
def _any_around(field: Field, words: Array, spot: int) -> int:
    found = 0
    for direction in range(8):
        found |= words[as_unsigned(spot + field.steps[direction])]  # unsigned: numba need not test for < 0
    return found


@kernel
def _tally(field: Field, prospects: Prospects, turn: int, weight: float) -> None:
    mined, zeros, lones = prospects.samples.mined, prospects.zeros[turn], prospects.lones[turn]
    for spot in range(field.spots):
        prospects.mined[turn, spot], zeros[spot], lones[spot] = mined[spot], 0, 0
        if field.state[spot] == UNKNOWN or field.state[spot] == SAFE:
            zeros[spot] = ~(mined[spot] | _any_around(field, mined, spot))
    for spot in range(field.spots):
        state, cell = field.state[spot], prospects.cells[spot]
        if state in (WALL, MINE):
            continue
        numbered, near_zero = ~(mined[spot] | zeros[spot]), _any_around(field, zeros, spot)
        cell.by_zero += weight * count_bits(numbered & near_zero)
        if state in (UNKNOWN, SAFE):
            lones[spot] = numbered & ~near_zero
            cell.zero += weight * count_bits(zeros[spot])
            cell.lone += weight * count_bits(lones[spot])
    for spot in range(field.spots):
        if field.state[spot] == SAFE and field.unknown_around[spot]:
            _tally_number(field, prospects, turn, spot, weight)


@kernel
def _tally_number(field: Field, prospects: Prospects, turn: int, spot: int, weight: float) -> None:
    """How often the number of a safe cell decides all its neighbours."""
    cell, around = prospects.cells[spot], as_int(field.unknown_around[spot])
    clears = fills = EVERY_SAMPLE
    while around:
        mined = prospects.samples.mined[spot + field.steps[lowest_bit(around)]]
        clears, fills, around = clears & ~mined, fills & mined, around & around - 1
    clears &= ~prospects.zeros[turn, spot]
    gain = count_bits(clears & _any_around(field, prospects.zeros[turn], spot))
    for direction in range(8):
        gain += count_bits(clears & prospects.lones[turn, spot + field.steps[direction]])
    cell.clears += weight * count_bits(clears)
    cell.fills += weight * count_bits(fills)
    cell.cleared_gain += weight * gain
