"""What a player sees: the tiles and the mine total, never the hidden mines."""

from collections.abc import Iterable
from enum import IntEnum
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.board.rules import Cell, Status, check_size
from bot.errors import BadInputError

Mask = NDArray[np.bool_]
Tiles = NDArray[np.int8]


class Tile(IntEnum):
    """What a cell shows. The values 0 to 8 are the opened numbers themselves."""

    COVERED = 9
    FLAG = 10
    QUESTION = 11
    MINE = 12
    EXPLODED = 13
    WRONG_FLAG = 14


LARGEST_NUMBER = 8
SYMBOLS = "012345678.F?*!X"  # indexed by tile
_TILE_OF = {symbol: tile for tile, symbol in enumerate(SYMBOLS)} | {"H": Tile.COVERED.value}
_TILE_OF |= {symbol.lower(): tile for symbol, tile in _TILE_OF.items()}


class Position:
    """An immutable board as seen. `mines` is the whole total, flagged or not, or None if unknown.

    >>> position = Position.from_rows(["1F.", "11."], mines=1)
    >>> position.width, position.height, cells_of(position.flagged)
    (3, 2, [(0, 1)])
    """

    __slots__ = ("mines", "tiles")

    def __init__(self, tiles: ArrayLike, mines: int | None = None) -> None:
        self.tiles: Tiles = np.array(tiles, np.int8, order="C")
        self.tiles.flags.writeable = False
        if self.tiles.ndim != 2 or (self.tiles.view(np.uint8) >= len(SYMBOLS)).any():
            raise BadInputError("A position is a 2-D array of tiles. For text, use Position.from_rows.")
        check_size(self.width, self.height)
        if mines is not None and not (isinstance(mines, Integral) and 0 <= mines <= self.tiles.size):
            raise BadInputError(
                f"A {self.width}x{self.height} board cannot hold {mines!r} mines. "
                f"Give a whole number from 0 to {self.tiles.size}."
            )
        self.mines = None if mines is None else int(mines)

    @classmethod
    def from_rows(cls, rows: Iterable[str], mines: int | None = None) -> "Position":
        """Build from one string a row, one of `SYMBOLS` a cell."""
        lines = rows.split() if isinstance(rows, str) else list(rows)
        if not lines or not all(isinstance(line, str) for line in lines):
            raise BadInputError('A position needs one string for each row, such as ["1..", "..."].')
        check_size(len(lines[0]), len(lines))
        return cls([_parse_row(line, row, len(lines[0])) for row, line in enumerate(lines)], mines)

    @classmethod
    def covered(cls, width: int, height: int, mines: int | None = None) -> "Position":
        """A board before its first click."""
        return cls(np.full((height, width), Tile.COVERED), mines)

    @property
    def height(self) -> int:
        return int(self.tiles.shape[0])

    @property
    def width(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def rows(self) -> list[str]:
        return ["".join(SYMBOLS[tile] for tile in row) for row in self.tiles.tolist()]

    @property
    def opened(self) -> Mask:
        return self.tiles <= LARGEST_NUMBER

    @property
    def flagged(self) -> Mask:
        """Where the player put a flag, including those that a lost game crossed out."""
        return np.isin(self.tiles, (Tile.FLAG, Tile.WRONG_FLAG))

    @property
    def shown_mines(self) -> Mask:
        return np.isin(self.tiles, (Tile.MINE, Tile.EXPLODED))

    @property
    def status(self) -> Status:
        """The state of the game as far as the tiles and the total tell it."""
        opened = int(np.count_nonzero(self.opened))
        if (self.tiles >= Tile.EXPLODED.value).any():
            return Status.LOST
        if opened == self.tiles.size - (self.mines or 0) and opened:
            return Status.WON
        if (self.tiles == Tile.MINE.value).any():
            # Some games show the mines after a win too, but then no covered cell is left.
            return Status.LOST if (self.tiles == Tile.COVERED.value).any() else Status.WON
        return Status.PLAYING if opened else Status.READY

    def with_mines(self, mines: int | None) -> "Position":
        return Position(self.tiles, mines)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self.mines == other.mines and np.array_equal(self.tiles, other.tiles)

    def __hash__(self) -> int:
        return hash((self.tiles.shape, self.tiles.tobytes(), self.mines))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"Position.from_rows({self.rows}, mines={self.mines})"


def cells_of(mask: Mask) -> list[Cell]:
    """The cells where `mask` is true, in reading order."""
    rows, cols = np.nonzero(mask)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def count_around(mask: Mask) -> Tiles:
    """For each cell, how many of its neighbours are in `mask`."""
    padded = np.pad(mask.astype(np.int8), 1)
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    around: Tiles = across[:-2] + across[1:-1] + across[2:] - padded[1:-1, 1:-1]
    return around


def _parse_row(line: str, row: int, width: int) -> list[int]:
    if len(line) != width:
        raise BadInputError(f"Row {row} has {len(line)} cells, but row 0 has {width}. Make them equal.")
    for col, symbol in enumerate(line):
        if symbol not in _TILE_OF:
            raise BadInputError(f"Cell ({row}, {col}) holds {symbol!r}. Use one of {SYMBOLS}")
    return [_TILE_OF[symbol] for symbol in line]
