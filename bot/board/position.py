"""What a player sees: the tiles and the mine total, never the hidden mines."""

from collections.abc import Iterable
from enum import IntEnum
from numbers import Integral
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.board.rules import Cell, Side, Status, check_size
from bot.board.total import MineTotal, TotalSource
from bot.support.errors import BadInputError
from bot.support.language import _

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

    A `doubtful` cell holds its best reading, and proves nothing. Beyond `open_sides` the board may go on,
    and the total then proves nothing either. All of this counts for equality.

    >>> position = Position.from_rows(["1F.", "11."], mines=1)
    >>> position.width, position.height, cells_of(position.flagged)
    (3, 2, [(0, 1)])
    """

    __slots__ = ("doubtful", "open_sides", "tiles", "total")
    tiles: Tiles
    total: MineTotal
    doubtful: frozenset[Cell]
    open_sides: tuple[Side, ...]

    def __init__(
        self,
        tiles: ArrayLike,
        mines: int | MineTotal | None = None,
        doubtful: Iterable[Cell] = (),
        open_sides: Iterable[str] = (),
    ) -> None:
        object.__setattr__(self, "tiles", _frozen_tiles(tiles))
        object.__setattr__(self, "total", _checked_total(mines, self.width, self.height))
        object.__setattr__(self, "doubtful", frozenset(doubtful))
        if not all(0 <= row < self.height and 0 <= col < self.width for row, col in self.doubtful):
            raise BadInputError(
                _("A cell listed as doubtful is not on the board. Correct that line, or delete it.")
            )
        sides = set(map(Side, open_sides))
        object.__setattr__(self, "open_sides", tuple(side for side in Side if side in sides) if sides else ())

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[str],
        mines: int | MineTotal | None = None,
        source: str | None = None,
        doubtful: Iterable[Cell] = (),
        open_sides: Iterable[str] = (),
    ) -> "Position":
        """Build from one string a row, one of `SYMBOLS` a cell. A total with no `source` is a given one."""
        lines = rows.split() if isinstance(rows, str) else list(rows) if isinstance(rows, Iterable) else []
        if not lines or not all(isinstance(line, str) for line in lines):
            raise BadInputError(_('A position needs one string for each row, such as ["1..", "..."].'))
        check_size(len(lines[0]), len(lines))
        if source is not None and isinstance(mines, int):
            known = TotalSource(source)
            mines = MineTotal(mines, TotalSource.ASSUMED if known is TotalSource.UNKNOWN else known)
        tiles = [_parse_row(line, row, len(lines[0])) for row, line in enumerate(lines)]
        return cls(tiles, mines, doubtful, open_sides)

    @classmethod
    def covered(cls, width: int, height: int, mines: int | MineTotal | None = None) -> "Position":
        """A board before its first click."""
        check_size(width, height)
        return cls(np.full((height, width), Tile.COVERED), mines)

    @property
    def mines(self) -> int | None:
        return self.total.count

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
        return np.asarray((self.tiles == Tile.FLAG.value) | (self.tiles == Tile.WRONG_FLAG.value))

    @property
    def shown_mines(self) -> Mask:
        return np.asarray((self.tiles == Tile.MINE.value) | (self.tiles == Tile.EXPLODED.value))

    @property
    def status(self) -> Status:
        """The state of the game as far as the tiles and the total tell it."""
        return game_status(self)

    def with_mines(self, mines: int | MineTotal | None) -> "Position":
        if isinstance(mines, MineTotal) and mines == self.total:
            return self
        return Position(self.tiles, mines, self.doubtful, self.open_sides)

    def with_open_sides(self, sides: Iterable[str]) -> "Position":
        return Position(self.tiles, self.total, self.doubtful, sides)

    def with_doubts(self, cells: Iterable[Cell]) -> "Position":
        return Position(self.tiles, self.total, cells, self.open_sides)

    def with_doubts_covered(self) -> "Position":
        """What may be built on: a doubtful cell can be anything, so it counts as covered."""
        if not self.doubtful:
            return self
        tiles = self.tiles.copy()
        tiles[tuple(zip(*self.doubtful, strict=True))] = Tile.COVERED
        return Position(tiles, self.total, self.doubtful, self.open_sides)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A position cannot be changed. Make a new one, as with_mines does.")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[object, ...]:
        return Position, (self.tiles, self.total, self.doubtful, self.open_sides)

    def __eq__(self, other: object) -> bool:
        return self._facts() == other._facts() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._facts())

    def _facts(self) -> tuple[object, ...]:
        return self.tiles.shape, self.tiles.tobytes(), self.total, self.doubtful, self.open_sides

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        trust = {
            "source": self.mines is not None
            and self.total.source is not TotalSource.GIVEN
            and self.total.source.value,
            "doubtful": sorted(self.doubtful),
            "open_sides": [side.value for side in self.open_sides],
        }
        more = "".join(f", {name}={value!r}" for name, value in trust.items() if value)
        return f"Position.from_rows({self.rows}, mines={self.mines}{more})"


def game_status(position: Position, on_screen: bool = False) -> Status:
    """When a game is won, or lost. A win needs every number to be content with the cells left around it.

    A game `on_screen` flags the last mines itself as it is won, and its counter may have gone wrong.
    """
    tiles, total = position.tiles, position.total
    closed, worst = tiles > LARGEST_NUMBER, position.with_doubts_covered().tiles.max()
    if worst > Tile.MINE.value:
        return Status.LOST
    left = np.count_nonzero(closed)
    may_be_won = left < tiles.size and (left == total.count or on_screen or worst == Tile.MINE.value)
    if may_be_won and not position.open_sides and ((count_around(closed) == tiles) | closed).all():
        marked = (tiles == Tile.MINE) | (position.flagged & (on_screen and not total.is_seen))
        unproven = closed & ~marked & (count_around(~closed) == 0)
        if left == total.count or not unproven.any():
            return Status.WON
    if worst == Tile.MINE.value:
        return Status.LOST
    return Status.PLAYING if left < tiles.size else Status.READY


def unfinished_zeros(tiles: Tiles, covered: Mask | None = None) -> Mask:
    """Zeros that touch a covered cell. A true 0 opens its neighbours, so they are pressed or half drawn."""
    zeros = tiles == 0
    if zeros.any():
        zeros &= count_around(tiles == Tile.COVERED.value if covered is None else covered) > 0
    return np.asarray(zeros)


def cells_of(mask: Mask) -> list[Cell]:
    """The cells where `mask` is true, in reading order."""
    rows, cols = np.nonzero(mask)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def count_around(mask: Mask) -> Tiles:
    """For each cell, how many of its neighbours are in `mask`."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = mask
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    around: Tiles = across[:-2] + across[1:-1] + across[2:] - padded[1:-1, 1:-1]
    return around


def _frozen_tiles(tiles: ArrayLike) -> Tiles:
    try:
        given = np.asarray(tiles)
        plain = given.astype(np.int8, copy=False)
        are_tiles = given.ndim == 2 and (given is plain or (plain == given).all())
    except (TypeError, ValueError, OverflowError):
        are_tiles = False
    if not are_tiles or (plain.view(np.uint8) >= len(SYMBOLS)).any():
        raise BadInputError(_("A position is a 2-D array of tiles. For text, use Position.from_rows."))
    check_size(*plain.shape[::-1])
    # An array that rests on bytes can never be made writeable again.
    return np.frombuffer(plain.tobytes(), np.int8).reshape(plain.shape)


def _checked_total(mines: int | MineTotal | None, width: int, height: int) -> MineTotal:
    count = mines.count if isinstance(mines, MineTotal) else mines
    if count is not None and not (isinstance(count, Integral) and 0 <= count <= width * height):
        raise BadInputError(
            _(
                "A {width}x{height} board cannot hold {mines!r} mines. Give a whole number from 0 to {most}."
            ).format(width=width, height=height, mines=count, most=width * height)
        )
    if isinstance(mines, MineTotal):
        return mines
    return MineTotal() if mines is None else MineTotal(int(mines), TotalSource.GIVEN)


def _parse_row(line: str, row: int, width: int) -> list[int]:
    if len(line) != width:
        raise BadInputError(
            _("Row {row} has {length} cells, but row 0 has {width}. Make them equal.").format(
                row=row, length=len(line), width=width
            )
        )
    for col, symbol in enumerate(line):
        if symbol not in _TILE_OF:
            raise BadInputError(
                _("Cell {cell} holds {symbol!r}. Use one of {symbols}").format(
                    cell=(row, col), symbol=symbol, symbols=SYMBOLS
                )
            )
    return [_TILE_OF[symbol] for symbol in line]
