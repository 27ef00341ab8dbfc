"""A hint in steps: whether a safe cell exists, where to look, the numbers that matter, and the cell."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from bot.board.patterns import Pattern
from bot.board.position import Position
from bot.board.rules import Cell
from bot.practice.drill import easiest_safe_cell
from bot.report.analysis.why import why
from bot.report.drawing.marks import BLACK, LIT, MINED, MOVE, SAFE, WRONG_FLAG, Mark
from bot.report.game.summary import PATTERNS
from bot.report.words import cells_text, percent
from bot.solver.examination import Examination
from bot.support.language import _, sentences

_ELSEWHERE = Mark(tint=BLACK)  # a tint on the area itself would hide the numbers that she must read


class HintStep(NamedTuple):
    text: str
    marks: dict[Cell, Mark]
    cell: Cell | None = None  # the last step names one
    pattern: Pattern | None = None  # which proves it


def hint_steps(examination: Examination, near: Cell | None = None) -> Iterator[HintStep]:
    """For the easiest safe cell. The first step is there at once, and the others wait for the proof.

    >>> from bot.solver.examination import examine
    >>> [step.cell for step in hint_steps(examine(Position.from_rows(["121", "..."])))]
    [None, None, None, (1, 1)]
    """
    position, analysis, advice = examination.position, examination.analysis, examination.advice
    if not analysis.safe:
        yield HintStep(_("No safe cell is proven."), {})
        if advice:
            text = _("The best guess is {cell}, which is {safety} safe.")
            text = text.format(cell=advice.cell, safety=percent(advice.safety))
            yield HintStep(text, {advice.cell: MOVE}, advice.cell)
        return
    yield HintStep(_("There is a safe cell."), {})
    cell, pattern = easiest_safe_cell(position, analysis.safe, near)
    proof = why(examination, cell)
    clues = sorted(
        (row, col) for row, col in proof.clues if 0 <= row < position.height and 0 <= col < position.width
    )
    area = _area_around(position, [cell, *clues])
    text = _("Look between {first} and {last}.").format(first=area[0], last=area[-1])
    elsewhere = set(product(range(position.height), range(position.width))).difference(area)
    yield HintStep(text, dict.fromkeys(elsewhere, _ELSEWHERE))
    lit = dict.fromkeys(clues, LIT)
    text = sentences(
        _("The numbers that matter: {cells}.").format(cells=cells_text(clues)) if clues else None,
        _("Count the mines.")
        if pattern is Pattern.MINE_COUNT
        else _("Pattern: {pattern}.").format(pattern=PATTERNS[pattern]),
    )
    yield HintStep(text, lit)
    mines = {each: MINED for each in proof.cells & analysis.mined if not position.flagged[each]}
    safe = WRONG_FLAG if cell in analysis.wrong_flags else SAFE
    yield HintStep(sentences(proof.verdict, *proof.reasons), lit | mines | {cell: safe}, cell, pattern)


def _area_around(position: Position, cells: Collection[Cell]) -> list[Cell]:
    rows, cols = zip(*cells, strict=True)
    down = range(max(min(rows) - 1, 0), min(max(rows) + 2, position.height))
    return list(product(down, range(max(min(cols) - 1, 0), min(max(cols) + 2, position.width))))
