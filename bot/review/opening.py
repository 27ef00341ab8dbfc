"""Opening cells in compiled code, as `journal/playback.py` does in plain Python."""

from typing import Annotated

import numpy as np

from bot.board.position import LARGEST_NUMBER, Tile, Tiles
from bot.board.rules import MAX_SIDE
from bot.compiled import Array, Record, kernel

COVERED, FLAG, QUESTION = Tile.COVERED.value, Tile.FLAG.value, Tile.QUESTION.value


class PlayedBoard(Record):
    height: int
    width: int
    tiles: Annotated[Array, np.int8, MAX_SIDE, MAX_SIDE]
    later: Annotated[Array, np.int8, MAX_SIDE, MAX_SIDE]  # a cell opens only if this has its number
    held: Annotated[Array, np.int32, MAX_SIDE, MAX_SIDE]  # where not 0, an opening goes round a flag
    opened_count: int
    opened: Annotated[Array, np.int64, MAX_SIDE**2, 2]  # the cells, in the order of their opening


def set_up(board: PlayedBoard, tiles: Tiles, later: Tiles, held: Array | int) -> Tiles:
    """Returns the board's tiles, which change as it is played."""
    height, width = tiles.shape
    board.height, board.width, board.opened_count = height, width, 0
    board.later[:height, :width], board.held[:height, :width] = later, held
    shown = board.tiles[:height, :width]
    shown[:] = tiles
    return shown


@kernel
def around(board: PlayedBoard, row: int, col: int) -> tuple[range, range]:
    """The rows and columns of a cell and its neighbours."""
    return range(max(row - 1, 0), min(row + 2, board.height)), range(
        max(col - 1, 0), min(col + 2, board.width)
    )


@kernel
def open_cell(board: PlayedBoard, row: int, col: int) -> None:
    """Open a cell, and the opening that spreads from it."""
    done = board.opened_count
    _show(board, row, col)
    while done < board.opened_count:
        row, col = board.opened[done, 0], board.opened[done, 1]
        done += 1
        if board.tiles[row, col] == 0:
            rows, cols = around(board, row, col)
            for near_row in rows:
                for near_col in cols:
                    if not (board.held[near_row, near_col] and board.tiles[near_row, near_col] == FLAG):
                        _show(board, near_row, near_col)


@kernel
def _show(board: PlayedBoard, row: int, col: int) -> None:
    if board.later[row, col] <= LARGEST_NUMBER < board.tiles[row, col]:
        board.tiles[row, col] = board.later[row, col]
        board.opened[board.opened_count, 0], board.opened[board.opened_count, 1] = row, col
        board.opened_count += 1
