"""Sizes, levels and the named choices. Free of numpy, so that the command line starts quickly."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from numbers import Integral
from typing import NoReturn

from bot.support.errors import BadInputError
from bot.support.language import _

Cell = tuple[int, int]  # (row, col), from 0

MAX_SIDE = 255


class Choice(StrEnum):
    """A set of names whose misspelling is a user's error."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise BadInputError(
            _("{value!r} is not one of the choices. Choose from {names}.").format(
                value=value, names=", ".join(cls)
            )
        )


class Rule(Choice):
    """What the game promises about the first click."""

    SAFE = "safe"  # mines are uniform over the other cells
    OPENING = "opening"  # its neighbours are safe too
    XP = "xp"  # a mine under it moves to the first free cell from the top left


class Strength(Choice):
    """How hard the solver thinks about a guess."""

    FAST = "fast"
    STRONG = "strong"
    MAX = "max"


class Style(Choice):
    """How proven cells are opened."""

    PLAIN = "plain"  # one click each
    EFFICIENT = "efficient"  # with flags and chords, in the fewest presses


class Side(Choice):
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


class Status(Choice):
    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class BoardSpec:
    """A board's size and mine total."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if not 0 <= self.mines < self.cells:
            raise BadInputError(
                _("A {width}x{height} board cannot hold {mines} mines. Give from 0 to {most}.").format(
                    width=self.width, height=self.height, mines=self.mines, most=self.cells - 1
                )
            )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def level(self) -> "Level | None":
        return _LEVEL_OF.get(self)


class Level(Choice):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"

    @property
    def spec(self) -> BoardSpec:
        return next(spec for spec, level in _LEVEL_OF.items() if level is self)


def check_size(width: int, height: int) -> None:
    if not all(isinstance(side, Integral) and 1 <= side <= MAX_SIDE for side in (width, height)):
        raise BadInputError(
            _("A {width}x{height} board is outside the limits. Each side takes 1 to {most} cells.").format(
                width=width, height=height, most=MAX_SIDE
            )
        )


_LEVEL_OF = {
    BoardSpec(9, 9, 10): Level.BEGINNER,
    BoardSpec(8, 8, 10): Level.BEGINNER,  # Arbiter's
    BoardSpec(16, 16, 40): Level.INTERMEDIATE,
    BoardSpec(30, 16, 99): Level.EXPERT,
}


def standard_total(width: int, height: int) -> int | None:
    """The mine total of the standard level of this size, if there is one."""
    return next((spec.mines for spec in _LEVEL_OF if (spec.width, spec.height) == (width, height)), None)


def neighbours(cell: Cell, height: int, width: int) -> Iterator[Cell]:
    """The up to eight cells around `cell`, in reading order.

    >>> list(neighbours((0, 0), 2, 2))
    [(0, 1), (1, 0), (1, 1)]
    """
    row, col = cell
    for near_row in range(max(row - 1, 0), min(row + 2, height)):
        for near_col in range(max(col - 1, 0), min(col + 2, width)):
            if (near_row, near_col) != cell:
                yield near_row, near_col
