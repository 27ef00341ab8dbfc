"""An examined position for the eye: in the terminal, and drawn on its picture."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from bot.board.position import cells_of
from bot.board.rules import Cell
from bot.geometry import Box
from bot.images import Pixels
from bot.render import text
from bot.render.board_picture import BLUE, GREEN, PURPLE, RED, WHITE, Mark, draw_marks, paint
from bot.render.words import cells_text, percent
from bot.solver.examination import Examination
from bot.solver.moves import Advice


def examined_board(examination: Examination) -> Text:
    position, analysis, advice = examination.position, examination.analysis, examination.advice
    labels = {cell: text.risk_label(analysis.probability.item(cell)) for cell in _covered(examination)}
    labels |= dict.fromkeys(analysis.safe, text.SAFE) | dict.fromkeys(analysis.wrong_flags, text.WRONG_FLAG)
    labels |= dict.fromkeys(analysis.mined & labels.keys(), text.MINED)
    labels |= dict.fromkeys(analysis.safe_if_assumed, text.SAFE_IF_ASSUMED)
    labels |= dict.fromkeys(analysis.mined_if_assumed, text.MINED_IF_ASSUMED)
    labels |= dict.fromkeys(examination.doubtful, text.DOUBTFUL)
    return text.board_text(position, labels, advice.cell if advice else None)


def findings_lines(examination: Examination) -> Iterator[str]:
    analysis = examination.analysis
    if not analysis.exact:
        yield "Inexact: too tangled to count in full. The chances are estimates; S and M are still proven."
    yield f"Safe: {cells_text(sorted(analysis.safe)) or 'none proven'}"
    if analysis.safe_if_assumed:
        yield f"Safe if the assumption is right (s): {cells_text(sorted(analysis.safe_if_assumed))}"
    if analysis.mined_if_assumed:
        yield f"Mines if the assumption is right (m): {cells_text(sorted(analysis.mined_if_assumed))}"
    if analysis.wrong_flags:
        yield f"Wrong flags: {cells_text(sorted(analysis.wrong_flags))}"
    yield from (
        _advice_lines(examination.advice) if examination.advice else ["No move: nothing is left to click."]
    )


def _advice_lines(advice: Advice) -> Iterator[str]:
    odds = f", a guess that is {percent(advice.safety, 2)} safe" if advice.guess else ""
    yield f"Move: {advice.cell}{odds}. {advice.reason}"
    if advice.win_chance is not None:
        yield f"Chance of winning with best play: {percent(advice.win_chance, 2)} (exact)"
    if advice.candidates:
        yield f"  {'Candidate':<12}{'Safety':>8}{'Score':>9}"
    for candidate in advice.candidates:
        yield f"  {candidate.cell!s:<12}{percent(candidate.safety, 2):>8}{candidate.score:>9.4f}"


def examined_picture(
    examination: Examination, letters: Mapping[Cell, str], screenshot: tuple[Pixels, Box] | None
) -> Pixels:
    """Green is safe, red a mine, purple doubtful, and the move has a blue frame. Letters replace chances."""
    position, analysis = examination.position, examination.analysis
    marks = {cell: _risk_mark(analysis.probability.item(cell)) for cell in _covered(examination)}
    marks |= dict.fromkeys(analysis.wrong_flags, Mark(GREEN, text="X"))
    marks |= dict.fromkeys(analysis.safe_if_assumed, Mark(WHITE, GREEN, "s"))
    marks |= dict.fromkeys(analysis.mined_if_assumed, Mark(WHITE, RED, "m"))
    if letters:
        marks = {cell: mark._replace(text=letters.get(cell, "")) for cell, mark in marks.items()}
    marks |= dict.fromkeys(examination.doubtful, Mark(PURPLE, PURPLE, "?"))
    if advice := examination.advice:
        marks[advice.cell] = marks[advice.cell]._replace(frame=BLUE)
    return draw_marks(*screenshot, position, marks) if screenshot else paint(position, marks)


def _risk_mark(risk: float) -> Mark:
    if risk in (0, 1):
        return Mark(RED if risk else GREEN)
    return Mark(WHITE, text=text.risk_label(risk).text)


def _covered(examination: Examination) -> list[Cell]:
    return cells_of(~examination.position.opened & ~examination.position.shown_mines)
