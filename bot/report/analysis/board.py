"""An examined position for the eye: in the terminal, and drawn on its picture."""

from collections.abc import Mapping

from rich.text import Text

from bot.board.position import Tile, cells_of
from bot.board.rules import Cell
from bot.report.analysis.why import Why
from bot.report.drawing import board_text as text
from bot.report.drawing import marks
from bot.report.drawing.board_picture import draw_marks, paint
from bot.report.drawing.marks import BLUE, GREEN, RED, YELLOW, Mark, Symbol, overlaid
from bot.solver.examination import Examination
from bot.support.geometry import CellMap
from bot.support.images import Pixels
from bot.support.language import _

_RISK_PLATES = (0.15, (255, 255, 255)), (0.35, (255, 243, 205)), (0.65, (255, 214, 140)), (1, (255, 170, 125))
_MOVE = marks.MOVE._replace(plate=BLUE)
_SAFE_IF_ASSUMED = Mark(frame=GREEN, dashed=True, badge=marks.SAFE)
_MINED_IF_ASSUMED = Mark(frame=RED, dashed=True, badge=marks.MINED)


def examined_board(examination: Examination) -> Text:
    position, analysis, advice = examination.position, examination.analysis, examination.advice
    labels = {cell: text.risk_label(analysis.probability.item(cell)) for cell in _covered(examination)}
    labels |= dict.fromkeys(analysis.safe, text.SAFE) | dict.fromkeys(analysis.wrong_flags, text.WRONG_FLAG)
    labels |= dict.fromkeys(analysis.mined & labels.keys(), text.MINED)
    if analysis.taken_as_whole:  # or the assumption is a long shot, and must not hide the chance
        labels |= dict.fromkeys(analysis.safe_if_assumed, text.SAFE_IF_ASSUMED)
        labels |= dict.fromkeys(analysis.mined_if_assumed, text.MINED_IF_ASSUMED)
    labels |= dict.fromkeys(examination.doubtful, text.DOUBTFUL)
    return text.board_text(position, labels, advice.cell if advice else None)


def examined_picture(
    examination: Examination,
    letters: Mapping[Cell, str] | None = None,
    screenshot: tuple[Pixels, CellMap] | None = None,
    why: Why | None = None,
    pitch: int | None = None,
) -> Pixels:
    """The findings drawn on the screenshot, or else on the cells alone, each `pitch` pixels square."""
    drawn = examined_marks(examination, letters, why)
    position = examination.as_read or examination.position
    return draw_marks(*screenshot, position, drawn) if screenshot else paint(position, drawn, pitch)


def examined_marks(
    examination: Examination, letters: Mapping[Cell, str] | None = None, why: Why | None = None
) -> dict[Cell, Mark]:
    """`letters` take the place of the chances, and `why` lights up what one cell rests on."""
    analysis, flags = examination.analysis, set(cells_of(examination.position.tiles == Tile.FLAG))
    drawn = {
        cell: _risk_mark(analysis.probability.item(cell), cell in flags) for cell in _covered(examination)
    }
    if letters:
        drawn = {cell: mark._replace(text=letters.get(cell, "")) for cell, mark in drawn.items()}
    drawn |= dict.fromkeys(examination.doubtful, marks.DOUBTFUL)
    layers = [(analysis.safe_if_assumed, _SAFE_IF_ASSUMED), (analysis.mined_if_assumed, _MINED_IF_ASSUMED)]
    if why:
        layers += [(why.cells, Mark(frame=YELLOW)), (why.clues, marks.LIT)]
    if examination.advice:
        layers.append(({examination.advice.cell}, _MOVE))
    if why:
        layers.append(({why.cell}, marks.SELECTED))
    for cells, mark in layers:
        drawn |= {cell: overlaid(drawn.get(cell), mark) for cell in cells}
    return drawn


def picture_key() -> list[tuple[Mark, str]]:
    """Each mark with its meaning. `mark_image` draws one."""
    return [
        (marks.SAFE, _("Safe")),
        (marks.MINED, _("Mine")),
        (_risk_mark(0.25, flagged=False), _("Chance of a mine, in %")),
        (overlaid(marks.SAFE, _MOVE), _("Best move")),
        (marks.WRONG_FLAG, _("Wrong flag")),
        (_SAFE_IF_ASSUMED, _("Safe only if an assumption is right")),
        (_MINED_IF_ASSUMED, _("Mine only if an assumption is right")),
        (marks.DOUBTFUL, _("Not read clearly")),
    ]


def _risk_mark(risk: float, flagged: bool) -> Mark:
    if risk == 0:
        return marks.WRONG_FLAG if flagged else marks.SAFE
    if risk == 1:
        return Mark() if flagged else marks.MINED  # a right flag says it already
    plate = next(colour for limit, colour in _RISK_PLATES if risk < limit)
    return Mark(
        plate=plate, text=text.risk_label(risk).text, badge=Mark(symbol=Symbol.FLAG) if flagged else None
    )


def _covered(examination: Examination) -> list[Cell]:
    return cells_of(~examination.position.opened & ~examination.position.shown_mines)
