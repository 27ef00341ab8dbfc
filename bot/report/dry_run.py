"""The report of `play --dry-run`."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import RenderableType

from bot.board.position import Position
from bot.board.record import Action
from bot.board.rules import Status
from bot.formats.position_json import position_fields
from bot.live.found_board import FoundBoard
from bot.play.plan import Click
from bot.report.base import Fields, Report
from bot.report.drawing.board_text import MINED, SAFE, WRONG_FLAG, board_text
from bot.support.language import _, sentences
from bot.vision.reading import Reading

_LABELS = {Action.OPEN: SAFE, Action.FLAG: MINED}


@dataclass(frozen=True)
class DryRunReport(Report):
    board: FoundBoard
    reading: Reading
    clicks: list[Click]

    def json(self) -> Iterable[Fields]:
        position = self.reading.position
        moves = [
            {"cell": cell, "action": action, "guess": bool(guess), "point": self.board.cells.centre_of(cell)}
            for cell, action, guess in self.clicks
        ]
        size = {"width": position.width, "height": position.height}
        yield {
            "dry_run": True,
            "status": self.reading.status,
            **size,
            **position_fields(position),
            "moves": moves,
        }

    def text(self) -> Iterable[RenderableType]:
        position, status, clicks = self.reading.position, self.reading.status, self.clicks
        proven = [click for click in clicks if not click.guess and status is not Status.READY]
        labels = {click.cell: _LABELS[click.action] for click in proven if click.action in _LABELS}
        labels |= {cell: WRONG_FLAG for cell in labels if position.flagged[cell]}
        yield board_text(position, labels, clicks[0].cell if clicks else None)
        for click in clicks:
            x, y = self.board.cells.centre_of(click.cell)
            yield _would_do(click, position).format(cell=click.cell, x=x, y=y)
        if not clicks:
            ending = _("This game is lost.") if status is Status.LOST else _("This game is won.")
            yield sentences(ending, _("Would start a new one."))

    def remarks(self) -> Iterable[str]:
        yield _("A dry run: nothing was clicked.")


def _would_do(click: Click, position: Position) -> str:
    if click.action is Action.CHORD:
        return _("Would chord on {cell} at {x},{y}.")
    if click.action is Action.OPEN:
        return (
            _("Would open {cell} at {x},{y}, as a guess.")
            if click.guess
            else _("Would open {cell} at {x},{y}.")
        )
    if position.flagged[click.cell]:
        return _("Would lift the flag on {cell} at {x},{y}.")
    return _("Would flag {cell} at {x},{y}.")
