"""The click that lost a game, judged by what the player could see before it."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from bot.analysis.subject import Subject
from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.rules import Cell, Status, neighbours
from bot.board.total import MineTotal, TotalSource
from bot.solver.examination import Examination, examine


class Fault(StrEnum):
    PROVEN_MINE = "proven_mine"
    WRONG_FLAG = "wrong_flag"
    SAFE_CELL_EXISTED = "safe_cell_existed"
    FORCED_GUESS = "forced_guess"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class FatalClick:
    verdict: Fault
    cell: Cell | None  # None if no one mine is marked as the one that was hit
    safety: float | None
    before: Examination  # with the mines covered again
    wrong_flags: list[Cell]
    misleading: Cell | None = None  # a number beside the cell that looked complete, thanks to a wrong flag
    all_opened: bool = False  # the game opened every cell as it ended, so what was in view is lost


def judge_loss(subject: Subject, examination: Examination) -> FatalClick | None:
    """None unless the game was lost. `examination` is of the subject as it stands.

    >>> subject = Subject(Position.from_rows(["!.", "11", "00"], mines=1))
    >>> fatal = judge_loss(subject, examine(subject.position))
    >>> print(fatal.verdict, fatal.cell, fatal.safety)
    forced_guess (0, 0) 0.5
    """
    end = examination.position
    hit = list(subject.mines_hit) or cells_of(end.tiles == Tile.EXPLODED)
    # In a text, a mine alone may be one that the writer worked out.
    if not (hit or Tile.WRONG_FLAG in end.tiles or (subject.screenshot and end.status is Status.LOST)):
        return None
    before = examine(_before(end), over=True)
    wrong_flags = sorted(examination.analysis.wrong_flags | set(cells_of(end.tiles == Tile.WRONG_FLAG)))
    for mine in hit:
        if number := _misleading(before.position, mine):
            return FatalClick(Fault.WRONG_FLAG, mine, _safety(before, mine), before, wrong_flags, number)
    cell = hit[0] if len(hit) == 1 else None
    # No game is lost once all its safe cells are open.
    all_opened = not subject.mines_hit and (end.opened | (examination.analysis.probability == 1)).all()
    if cell is None or (all_opened and not end.open_sides):
        return FatalClick(Fault.UNKNOWN, cell, None, before, wrong_flags, all_opened=cell is not None)
    return FatalClick(_fault(before, cell), cell, _safety(before, cell), before, wrong_flags)


def _before(end: Position) -> Position:
    tiles = np.where(end.shown_mines, Tile.COVERED, np.where(end.flagged, Tile.FLAG, end.tiles))
    return Position(tiles, _total(end), end.doubtful, end.open_sides)


def _total(end: Position) -> MineTotal:
    """A game that shows all its mines shows its total, which the player knew."""
    if end.total.is_seen or end.open_sides or end.doubtful or Tile.MINE not in end.tiles:
        return end.total
    mined = end.shown_mines | (end.tiles == Tile.FLAG)
    count = int(mined.sum())
    flags_checked = count == end.mines or Tile.FLAG not in end.tiles or Tile.WRONG_FLAG in end.tiles
    if flags_checked and (count_around(mined) == end.tiles)[end.opened].all():
        return MineTotal(count, TotalSource.SHOWN)
    return end.total


def _misleading(before: Position, mine: Cell) -> Cell | None:
    """A number that has all its flags and this mine too. One of those flags must be wrong."""
    complete = before.opened & (count_around(before.flagged) == before.tiles)
    return next((near for near in neighbours(mine, before.height, before.width) if complete[near]), None)


def _fault(before: Examination, cell: Cell) -> Fault:
    """A proof holds whatever is hidden, but that there was none takes the whole board and its total."""
    analysis, position = before.analysis, before.position
    if cell in analysis.mined:
        return Fault.PROVEN_MINE
    if analysis.safe:
        return Fault.SAFE_CELL_EXISTED
    if position.open_sides or position.doubtful or not analysis.exact or position.mines is None:
        return Fault.UNKNOWN
    rests_on_total = analysis.safe_if_assumed or cell in analysis.mined_if_assumed
    return Fault.UNKNOWN if rests_on_total else Fault.FORCED_GUESS


def _safety(before: Examination, cell: Cell) -> float:
    return float(1 - before.analysis.probability[cell])
