"""A board that compiled code plays moves on."""

from collections.abc import Callable
from typing import Annotated, cast

import numpy as np

from bot.board import playback
from bot.board.position import Tile, Tiles
from bot.board.rules import MAX_SIDE
from bot.support.compiling.kernels import Array, Record, kernel

COVERED, FLAG, QUESTION = Tile.COVERED.value, Tile.FLAG.value, Tile.QUESTION.value


class PlayedBoard(Record):
    """`BoardInPlay`, as a record."""

    height: int
    width: int
    tiles: Annotated[Array, np.int8, MAX_SIDE, MAX_SIDE]
    later: Annotated[Array, np.int8, MAX_SIDE, MAX_SIDE]
    held: Annotated[Array, np.int32, MAX_SIDE, MAX_SIDE]
    opened_count: int
    opened: Annotated[Array, np.int64, MAX_SIDE**2, 2]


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


open_cell = cast(Callable[[PlayedBoard, int, int], None], kernel(playback.open_cell))
