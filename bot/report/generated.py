"""A generated board, as text and as a link."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bot.formats.llamasweeper import to_board_link
from bot.lab.generator import DealMethod, GeneratedBoard
from bot.report.base import Fields, Report
from bot.support.language import _, counting_note, sentences

_METHODS = {
    DealMethod.EVEN: _("Drawn evenly from all that qualify."),
    DealMethod.REPAIRED: _("Made by repair, as drawing evenly would take too long."),
}


@dataclass(frozen=True)
class GeneratedReport(Report):
    board: GeneratedBoard
    number: int
    file: Path | None = None

    def json(self) -> Iterable[Fields]:
        board = self.board
        yield {
            "rows": board.rows,
            "start": board.start,
            "3bv": board.bbbv,
            "needs": board.needs,
            "method": board.method,
            "link": to_board_link(board.layout.mined),
            "file": self.file and str(self.file),
        }

    def text(self) -> Iterable[str]:
        board = self.board
        facts = _("Board {number}: {board}, 3BV {bbbv}, needs {needs}. Start at {cell}.").format(
            number=self.number, board=board.layout.spec, bbbv=board.bbbv, needs=board.needs, cell=board.start
        )
        heading = f"# {sentences(facts, _METHODS[board.method])}"
        yield "\n".join([heading, *board.rows, f"# {to_board_link(board.layout.mined)}", ""])

    def remarks(self) -> Iterable[str]:
        return [counting_note()] if self.number == 1 else []
