"""What a guess's cell would have come to, had the player opened every provably safe cell instead."""

import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Position, Tiles
from bot.board.rules import Cell
from bot.solver.count.enumeration import Count
from bot.solver.deduce.order import deduce
from bot.solver.deduce.rref import Matrix
from bot.solver.field import UNKNOWN, Field, cell_at, load, reveal, spot_at
from bot.support.compiling.kernels import Array, as_bool, as_int, kernel

OUT_OF_REACH = 2**30


def play_on(position: Position, truth: Tiles, cells: list[Cell]) -> tuple[list[Cell], Tiles]:
    """Those of `cells` that it proves safe or mined, and how far it got, which is all the way if any is left.

    A safe cell whose number `truth` lacks stays covered, so the player has the benefit of the doubt.
    """
    field, tiles = load(Field.scratch(), position), position.tiles.copy()
    matrix, count = Matrix.scratch(), Count.scratch()
    return [cell for cell in cells if _settles(field, matrix, count, tiles, truth, *cell)], tiles


@kernel
def _settles(
    field: Field, matrix: Matrix, count: Count, tiles: Tiles, truth: Tiles, row: int, col: int
) -> bool:
    while field.state[spot_at(field, row, col)] == UNKNOWN:
        if not deduce(field, matrix, count, as_bool(True)):
            return False  # a misread number proves nothing
        if not field.safe_count:
            break
        while field.safe_count:
            field.safe_count -= 1
            spot = as_int(field.safe[field.safe_count])
            safe_row, safe_col = cell_at(field, spot)
            if truth[safe_row, safe_col] <= LARGEST_NUMBER:
                tiles[safe_row, safe_col] = truth[safe_row, safe_col]
                reveal(field, spot, as_int(truth[safe_row, safe_col]))
    return bool(field.state[spot_at(field, row, col)] != UNKNOWN)


def steps_from(cell: Cell, risks: NDArray[np.float64]) -> NDArray[np.int64]:
    """How far each cell is, by way of cells that may be safe and the numbers between them.

    What lies `OUT_OF_REACH` can tell nothing about `cell`, unless it is through the mine total.
    """
    steps = np.full(risks.shape, OUT_OF_REACH, np.int64)
    _spread(risks, steps, np.empty((risks.size, 2), np.int64), *cell)
    return steps


@kernel
def _spread(risks: Array, steps: Array, queue: Array, row: int, col: int) -> None:
    height, width = risks.shape
    steps[row, col], queue[0, 0], queue[0, 1], done, queued = 0, row, col, 0, 1
    while done < queued:
        row, col, done = queue[done, 0], queue[done, 1], done + 1
        for near_row in range(max(row - 1, 0), min(row + 2, height)):
            for near_col in range(max(col - 1, 0), min(col + 2, width)):
                risk = risks[near_row, near_col]  # nan for a number
                leads_on = risk < 1 or (np.isnan(risk) and not np.isnan(risks[row, col]))
                if leads_on and steps[near_row, near_col] == OUT_OF_REACH:
                    steps[near_row, near_col] = steps[row, col] + 1
                    queue[queued, 0], queue[queued, 1], queued = near_row, near_col, queued + 1
