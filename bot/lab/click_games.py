"""Plays simulated games press by press, as on screen, to count the presses that each style needs."""

from typing import Annotated

import numpy as np

from bot.lab.simulation import HiddenBoard, next_guess, number_at
from bot.solver.clicks.plain_order import Batch, choose_batch
from bot.solver.clicks.planner import Planner, choose_step
from bot.solver.count.enumeration import Count, count_layouts, settle_certain
from bot.solver.deduce.order import deduce
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.field import MAX_SPOTS, MINE, SAFE, UNKNOWN, reveal, settle
from bot.solver.guess.guesser import Guesser
from bot.support.compiling.kernels import Array, Record, as_bool, as_int, kernel


class Presses(Record):
    covered: int  # safe cells that are still to be opened
    on: Annotated[Array, np.int32, MAX_SPOTS]  # how often each spot was pressed
    spreading: Annotated[Array, np.int32, 8 * MAX_SPOTS]  # working room
    batch: Batch


@kernel
def play_plainly(board: HiddenBoard, count: Count, guesser: Guesser, presses: Presses) -> bool:
    """Play the dealt game to its end. True if it is won."""
    begin(board, presses)
    while presses.covered:
        prove_all(board, count)
        choose_batch(board.field, presses.batch)
        for spot in presses.batch.spots[: presses.batch.count]:
            _click(board, presses, as_int(spot))
        if not (presses.batch.count or guess(board, count, guesser, presses)):
            return False
    return True


@kernel
def play_efficiently(
    board: HiddenBoard, count: Count, guesser: Guesser, presses: Presses, planner: Planner
) -> bool:
    begin(board, presses)
    planner.barred[: board.field.spots] = planner.forecast.prospects.flagged[: board.field.spots] = 0
    while presses.covered:
        prove_all(board, count)
        spot = choose_step(board.field, count, planner)
        if spot:
            take_step(board, presses, planner, spot)
        elif not guess(board, count, guesser, presses):
            return False
    return True


@kernel
def begin(board: HiddenBoard, presses: Presses) -> None:
    presses.covered = board.width * board.height - board.mines
    presses.on[: board.field.spots] = 0
    _click(board, presses, as_int(board.field.safe[0]))


@kernel
def prove_all(board: HiddenBoard, count: Count) -> None:
    """Settle all that can be proven without opening a cell, and leave the count the field's."""
    field = board.field
    apply_single_clues(field)
    unknown = field.unknown_count
    count_layouts(field, count)
    if count.exact:  # it proves all that RREF would
        settle_certain(field, count)
    else:
        deduce(field, board.matrix, count, as_bool(False))
    if field.unknown_count < unknown:
        count_layouts(field, count)


@kernel
def guess(board: HiddenBoard, count: Count, guesser: Guesser, presses: Presses) -> bool:
    """False if it hits a mine."""
    spot = as_int(next_guess(board, count, guesser).spot)
    if board.mined[spot]:
        return False
    _click(board, presses, spot)
    return True


@kernel
def take_step(board: HiddenBoard, presses: Presses, planner: Planner, spot: int) -> None:
    """Click a covered spot, or flag around an open one and chord it."""
    field, flagged = board.field, planner.forecast.prospects.flagged
    if field.state[spot] != SAFE:
        for step in field.steps:
            if field.state[spot + step] == MINE:
                presses.on[spot + step] = flagged[spot + step] = 1
            else:
                _uncover(board, presses, spot + step)
    _click(board, presses, spot)


@kernel
def _click(board: HiddenBoard, presses: Presses, spot: int) -> None:
    presses.on[spot] += 1
    _uncover(board, presses, spot)


@kernel
def _uncover(board: HiddenBoard, presses: Presses, spot: int) -> None:
    """As the game does: a 0 opens its neighbours too."""
    field, waiting = board.field, 1
    presses.spreading[0] = spot
    while waiting:
        waiting -= 1
        spot = as_int(presses.spreading[waiting])
        if field.state[spot] == UNKNOWN:
            settle(field, spot, as_bool(False))
        if field.state[spot] == SAFE:
            number = number_at(board, spot)
            reveal(field, spot, number)
            presses.covered -= 1
            for direction in range(8 * (number == 0)):
                presses.spreading[waiting] = spot + field.steps[direction]
                waiting += 1
