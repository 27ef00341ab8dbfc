"""A part of a board, made into a position that the solver can take as it is.

Beyond an open side lies a ring of covered cells, which may hold anything:

    ~ ~ ~ ~     open at the top and on the left
    ~ 1 . .
    ~ 1 . .

If the side is a true edge, that is the layout with no mine in the ring. So what holds in every layout of
the padded position holds whatever is out there.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.board.position import Mask, Position, Tile
from bot.board.rules import Cell, Side
from bot.board.total import MineTotal, TotalSource

_EDGE: dict[Side, Any] = {
    Side.TOP: np.s_[0],
    Side.BOTTOM: np.s_[-1],
    Side.LEFT: np.s_[:, 0],
    Side.RIGHT: np.s_[:, -1],
}


class Padded:
    """`position` has the ring, and no total. A board with no open side stays as it is.

    >>> padded = Padded(Position.from_rows(["1.", ".."], mines=1).with_open_sides(["top"]))
    >>> padded.position, padded.original((0, 1))
    (Position.from_rows(['..', '1.', '..'], mines=None), (-1, 1))
    """

    def __init__(self, part: Position) -> None:
        top, bottom, left, right = (int(side in part.open_sides) for side in Side)
        self._top, self._left = top, left
        self._in_view = slice(top, top + part.height), slice(left, left + part.width)
        self.position = part
        if part.open_sides:
            tiles = np.pad(part.tiles, ((top, bottom), (left, right)), constant_values=Tile.COVERED)
            self.position = Position(tiles, None, map(self.shifted, part.doubtful))

    def shifted(self, cell: Cell) -> Cell:
        return cell[0] + self._top, cell[1] + self._left

    def original(self, cell: Cell) -> Cell:
        """A cell of the ring gets a row or column of -1, or one past the last."""
        return cell[0] - self._top, cell[1] - self._left

    def in_view(self, grid: NDArray[np.float64]) -> NDArray[np.float64]:
        return grid[self._in_view]


def as_whole(part: Position) -> Position:
    """The position if its open sides are true edges. Its total is then a mere assumption too."""
    total = None if part.mines is None else MineTotal(part.mines, TotalSource.ASSUMED)
    return Position(part.tiles, total, part.doubtful)


def is_in_view(position: Position, cell: Cell) -> bool:
    return 0 <= cell[0] < position.height and 0 <= cell[1] < position.width


def at_open_side(position: Position) -> Mask:
    """The cells whose neighbours may lie out of view."""
    mask = np.zeros(position.tiles.shape, np.bool_)
    for side in position.open_sides:
        mask[_EDGE[side]] = True
    return mask
