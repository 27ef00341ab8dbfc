"""What the vision says about a board, and the ways in which it can fail to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bot.board.position import Position
from bot.board.rules import Cell, Side, Status
from bot.support.errors import SweepbotError
from bot.support.geometry import Box, CellMap


class SideEvidence(StrEnum):
    """Why the board is known to end on a side."""

    EDGE_SEEN = "edge seen"  # the picture shows what lies beyond the last cells, and it is no more of them
    GIVEN = "given"  # the caller says that this is the whole board


ALL_SEEN: Mapping[Side, SideEvidence] = dict.fromkeys(Side, SideEvidence.EDGE_SEEN)


@dataclass(frozen=True)
class Reading:
    """A board as read from one picture. A doubtful cell holds its best reading.

    Each side is either in `position.open_sides` or in `closed_sides`.
    """

    position: Position
    cells: CellMap
    status: Status
    counter: int | None
    skin: str
    closed_sides: Mapping[Side, SideEvidence] = field(default_factory=lambda: ALL_SEEN, hash=False)
    counts_left: bool = True  # whether games of this look are known to show the mines left in `counter`

    @property
    def grid(self) -> Box:
        return self.cells.box

    @property
    def doubtful(self) -> tuple[Cell, ...]:
        return tuple(sorted(self.position.doubtful))


class VisionError(SweepbotError):
    """A picture that gives no reading."""


class NoBoardError(VisionError):
    """There is no board of a known look in the picture."""


class UnknownSkinError(NoBoardError):
    """There is a grid, but no skin reads it."""


class ObscuredError(VisionError):
    """Something hides part of the board, or the board is no longer where it was."""

    def __init__(self, message: str, grid: Box | None = None) -> None:
        super().__init__(message)
        self.grid = grid  # around the cells that are in view, if any are


class CutOffError(ObscuredError):
    """The board runs past the picture's edge."""
