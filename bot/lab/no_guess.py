"""The kernels that deal boards, clear them by deduction, and repair those that get stuck.

The deduction stages see the field alone. The mines only supply the number of each opened cell.
Limits count work and not time, so that a seed gives the same boards on any machine.
"""

from typing import Annotated

import numpy as np

from bot.solver.count.enumeration import Count, count_layouts, settle_certain
from bot.solver.deduce.rref import Matrix, apply_rref
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.deduce.subtraction import apply_subtraction
from bot.solver.field import (
    MAX_SPOTS,
    MINE,
    NO_SPOT,
    OPEN,
    SAFE,
    UNKNOWN,
    Field,
    clear,
    copy_field,
    reveal,
    settle,
    spot_at,
)
from bot.support.compiling.kernels import Array, Record, as_bool, as_int, count_bits, kernel, scramble

SINGLE, SUBTRACTION, RREF, COMPLETE = (np.int64(stage) for stage in range(4))  # as in `Deduction`
NOT_FOUND = -1

_WORK_PER_STEP = 100  # besides one for each spot
_WORK_PER_CELL, _WORK_PER_NODE = 15, 10
_CROWDED_BY = 0.03  # of density
_PASSES = 60  # of repair, before a board is given up for a new one


class Dealer(Record):
    mines: int
    start: int
    least: int  # the stage that a board must need
    most: int  # the stage that must clear it
    random: int
    work_left: int
    left_to_open: int
    fewest_left: int  # of any board so far, where it first got stuck
    mined: Annotated[Array, np.int8, MAX_SPOTS]
    free_count: int
    free: Annotated[Array, np.int32, MAX_SPOTS]  # where mines may lie: not at the start or beside it
    covered: Field
    field: Field


@kernel
def set_up(dealer: Dealer, width: int, height: int, total: int, start_row: int, start_col: int) -> None:
    """`total` is what deduction may know of the mine total."""
    clear(dealer.covered, width, height, total)
    dealer.start, dealer.free_count = spot_at(dealer.covered, start_row, start_col), 0
    for row in range(height):
        for col in range(width):
            if abs(row - start_row) > 1 or abs(col - start_col) > 1:
                dealer.free[dealer.free_count] = spot_at(dealer.covered, row, col)
                dealer.free_count += 1


@kernel
def find_board(dealer: Dealer, matrix: Matrix, count: Count, repair: bool) -> int:
    """Leaves a board in `mined`, and returns the first stage that clears it. Or else NOT_FOUND."""
    while dealer.work_left > 0:
        _deal(dealer)
        is_cleared = False
        for _ in range(_PASSES if repair else 1):
            _begin(dealer)
            _play_on(dealer, matrix, count, dealer.most)
            is_cleared = dealer.left_to_open == 0
            dealer.fewest_left = min(dealer.fewest_left, dealer.left_to_open)
            if is_cleared or not repair:
                break
            # A move may spoil a proof that came before it, so only a pass without one counts.
            while dealer.left_to_open and dealer.work_left > 0 and _move_mines(dealer):
                _play_on(dealer, matrix, count, dealer.most)
            if dealer.left_to_open:
                break
        if is_cleared:
            stage = as_int(SINGLE)
            while stage < dealer.most:
                _begin(dealer)
                _play_on(dealer, matrix, count, stage)
                if dealer.left_to_open == 0:
                    break
                stage += 1
            if stage >= dealer.least:
                return stage
    return NOT_FOUND


@kernel
def _below(dealer: Dealer, limit: int) -> int:
    dealer.random = scramble(dealer.random)
    return ((dealer.random & 0xFFFFFFFFFFF) * limit) >> 44


@kernel
def _deal(dealer: Dealer) -> None:
    for spot in range(dealer.covered.spots):
        dealer.mined[spot] = 0
    for index in range(dealer.mines):
        other = index + _below(dealer, dealer.free_count - index)
        spot = dealer.free[other]
        dealer.free[other], dealer.free[index] = dealer.free[index], spot
        dealer.mined[spot] = 1


@kernel
def _begin(dealer: Dealer) -> None:
    copy_field(dealer.covered, dealer.field)
    dealer.left_to_open = dealer.field.unknown_count - dealer.mines
    settle(dealer.field, dealer.start, as_bool(False))


@kernel
def _number_at(dealer: Dealer, spot: int) -> int:
    number = as_int(0)
    for direction in range(8):
        number += dealer.mined[spot + dealer.field.steps[direction]]
    return number


@kernel
def _play_on(dealer: Dealer, matrix: Matrix, count: Count, stage: int) -> None:
    """As in the study: single clues until stuck, then the stage, and after any progress from the top."""
    field = dealer.field
    while True:
        dealer.work_left -= field.spots + _WORK_PER_STEP
        while apply_single_clues(field) and field.safe_count:
            field.safe_count -= 1
            spot = as_int(field.safe[field.safe_count])
            reveal(field, spot, _number_at(dealer, spot))
            dealer.left_to_open -= 1
            dealer.work_left -= _WORK_PER_CELL
        if dealer.left_to_open == 0:
            return
        unknown = field.unknown_count
        if stage == RREF:
            apply_rref(field, matrix)
            dealer.work_left -= matrix.work
        elif stage != SINGLE:
            apply_subtraction(field)
        if stage == COMPLETE and field.unknown_count == unknown:
            count_layouts(field, count)
            settle_certain(field, count)
            nodes = count.graph.node_count if count.exact else len(count.graph.nodes)
            dealer.work_left -= field.spots + _WORK_PER_NODE * nodes
        if field.has_total and field.mines_left == 0:
            for spot in range(field.spots):
                if field.state[spot] == UNKNOWN:
                    settle(field, spot, as_bool(False))
        if field.unknown_count == unknown:
            return


@kernel
def _move_mines(dealer: Dealer) -> bool:
    """Make one stuck number decisive, or open a wall of mines. False if no mine can be moved.

    The number's unknown cells all become mines, or all safe, at odds that keep their mines on average.
    Play itself leaves more and more mines ahead, so they are filled while it is too crowded there.
    """
    field = dealer.field
    clue = _beside_unknown(dealer, as_int(OPEN))
    if clue:
        fill = _below(dealer, as_int(count_bits(field.unknown_around[clue]))) < field.need[clue]
        ahead = 1 - dealer.left_to_open / field.unknown_count
        fill |= ahead > dealer.mines / dealer.free_count + _CROWDED_BY and _below(dealer, as_int(8)) > 0
        for direction in range(8):
            spot = clue + field.steps[direction]
            if field.state[spot] == UNKNOWN and dealer.mined[spot] != fill and not _swap(dealer, spot, clue):
                return False
    else:
        wall = _beside_unknown(dealer, as_int(MINE))
        if not (wall and _swap(dealer, wall, as_int(NO_SPOT))):
            return False
    for spot in range(field.spots):
        if field.state[spot] == OPEN and field.unknown_around[spot]:
            reveal(field, spot, as_int(0))  # lists it, if it has become decisive
    return True


@kernel
def _beside_unknown(dealer: Dealer, state: int) -> int:
    """A random spot in this state that touches unknown cells: a stuck clue, or a mine that shuts them in."""
    field, chosen, seen = dealer.field, as_int(NO_SPOT), as_int(0)
    for spot in range(field.spots):
        if field.state[spot] == state and field.unknown_around[spot]:
            seen += 1
            if _below(dealer, seen) == 0:
                chosen = spot
    return chosen


@kernel
def _swap(dealer: Dealer, spot: int, clue: int) -> bool:
    """Trade with a cell of the other kind that `clue` does not touch: an unknown one, if there is any."""
    field, chosen = dealer.field, as_int(NO_SPOT)
    first = _below(dealer, dealer.free_count)
    for index in range(dealer.free_count):
        other = as_int(dealer.free[(first + index) % dealer.free_count])
        dealer.work_left -= 1
        if dealer.mined[other] == dealer.mined[spot]:
            continue
        gap = abs(other - clue)
        if clue and (gap == 1 or abs(gap - field.steps[6]) <= 1 or gap == 0):
            continue
        if field.state[other] == UNKNOWN:
            chosen = other
            break
        if not chosen and field.state[other] != SAFE:
            chosen = other
    if chosen:
        _flip(dealer, spot)
        _flip(dealer, chosen)
    return chosen != NO_SPOT


@kernel
def _flip(dealer: Dealer, spot: int) -> None:
    """Put a mine down or take it up, and keep all that the field knows true."""
    field, state = dealer.field, dealer.field.state[spot]
    change = 1 - 2 * as_int(dealer.mined[spot])
    dealer.mined[spot] += change
    for direction in range(8):
        near = spot + field.steps[direction]
        field.need[near] += change * (as_int(field.state[near] == OPEN) - as_int(state != UNKNOWN))
    if state == MINE:
        field.state[spot], field.safe[field.safe_count] = SAFE, spot
        field.safe_count += 1
        field.mines_left += 1
    elif state == OPEN:
        field.state[spot] = MINE
        field.need[spot] -= _number_at(dealer, spot)
        field.mines_left -= 1
        dealer.left_to_open += 1
