"""What each cell is likely to be worth, as averages over sampled layouts."""

from typing import Annotated

import numpy as np

from bot.solver.clicks.samples import EVERY_SAMPLE, SAMPLES, Samples, draw_samples
from bot.solver.count.enumeration import Count, risk_at
from bot.solver.field import MAX_SPOTS, SAFE, UNKNOWN, WALL, Field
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
    # A bit for each sample:
    mined: Annotated[Array, int, MOST_ROUNDS, MAX_SPOTS]
    zeros: Annotated[Array, int, MOST_ROUNDS, MAX_SPOTS]
    lones: Annotated[Array, int, MOST_ROUNDS, MAX_SPOTS]
    by_zeros: Annotated[Array, int, MOST_ROUNDS, MAX_SPOTS]
    # Working room, in plain arrays, so that the processor takes several spots at once:
    covered: Annotated[Array, int, MAX_SPOTS]
    in_row: Annotated[Array, int, MAX_SPOTS]
    in_block: Annotated[Array, int, MAX_SPOTS]
    tallies: Annotated[Array, int, 3, MAX_SPOTS]  # of zeros, lones and by_zeros
    samples: Samples


@kernel
def estimate_prospects(field: Field, count: Count, prospects: Prospects) -> None:
    """Fill in `prospects.cells`. The dice always start alike, so the same position gives the same figures."""
    tallies, weight = prospects.tallies, 1 / (SAMPLES * prospects.rounds)
    for spot in range(field.spots):
        prospects.covered[spot] = -as_int((field.state[spot] == UNKNOWN) | (field.state[spot] == SAFE))
        tallies[0, spot] = tallies[1, spot] = tallies[2, spot] = 0
    prospects.samples.dice = 0
    for turn in range(prospects.rounds):
        draw_samples(field, count, prospects.samples)
        _tally(field, prospects, turn)
    for spot in range(field.spots):
        cell = prospects.cells[spot]
        cell.zero, cell.lone = weight * tallies[0, spot], weight * tallies[1, spot]
        cell.asset = cell.lone - (0.0 if prospects.flagged[spot] else risk_at(count, spot))
        cell.clears = cell.fills = cell.cleared_gain = 0.0
        if field.state[spot] == SAFE and field.unknown_around[spot]:
            for turn in range(prospects.rounds):
                _tally_number(field, prospects, turn, spot, weight)
    for spot in range(field.spots):
        if field.state[spot] != WALL:
            cell = prospects.cells[spot]
            cell.by_zero = weight * tallies[2, spot]
            premium = cell.by_zero - 1
            for direction in range(8):
                premium += prospects.cells[as_unsigned(spot + field.steps[direction])].asset
            cell.premium = premium


@kernel
def _join_blocks(field: Field, words: Array, prospects: Prospects) -> None:
    """Fill `in_block` with the bits that are set in each spot's 3x3 block. On the wall it means nothing."""
    row, stride = prospects.in_row, field.width + 2
    for spot in range(field.spots - 2):  # unsigned: numba need not test for < 0
        row[as_unsigned(spot + 1)] = words[spot] | words[as_unsigned(spot + 1)] | words[as_unsigned(spot + 2)]
    for spot in range(field.spots - 2 * stride):
        middle = as_unsigned(spot + stride)
        prospects.in_block[middle] = row[spot] | row[middle] | row[as_unsigned(spot + 2 * stride)]


@kernel
def _tally(field: Field, prospects: Prospects, turn: int) -> None:
    mined, zeros = prospects.mined[turn], prospects.zeros[turn]
    lones, by_zeros = prospects.lones[turn], prospects.by_zeros[turn]
    _join_blocks(field, prospects.samples.mined, prospects)
    for spot in range(field.spots):
        mined[spot] = prospects.samples.mined[spot]
        zeros[spot] = prospects.covered[spot] & ~prospects.in_block[spot]
        prospects.tallies[0, spot] += count_bits(zeros[spot])
    _join_blocks(field, zeros, prospects)
    for spot in range(field.spots):
        lones[spot] = prospects.covered[spot] & ~(mined[spot] | zeros[spot] | prospects.in_block[spot])
        prospects.tallies[1, spot] += count_bits(lones[spot])
    for spot in range(field.spots):
        by_zeros[spot] = prospects.in_block[spot] & ~(mined[spot] | zeros[spot])
        prospects.tallies[2, spot] += count_bits(by_zeros[spot])


@kernel
def _tally_number(field: Field, prospects: Prospects, turn: int, spot: int, weight: float) -> None:
    """How often the number of a safe cell decides all its neighbours."""
    cell, around = prospects.cells[spot], as_int(field.unknown_around[spot])
    clears = fills = EVERY_SAMPLE
    while around:
        mined = prospects.samples.mined[spot + field.steps[lowest_bit(around)]]
        clears, fills, around = clears & ~mined, fills & mined, around & around - 1
    clears &= ~prospects.zeros[turn, spot]
    gain = count_bits(clears & prospects.by_zeros[turn, spot])
    for direction in range(8):
        gain += count_bits(clears & prospects.lones[turn, spot + field.steps[direction]])
    cell.clears += weight * count_bits(clears)
    cell.fills += weight * count_bits(fills)
    cell.cleared_gain += weight * gain
