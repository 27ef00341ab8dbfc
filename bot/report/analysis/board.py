"""An examined position for the eye: in the terminal, and drawn on its picture."""

from collections.abc import Mapping

import numpy as np
from rich.text import Text

from bot.board.position import cells_of, count_around
from bot.board.rules import Cell
from bot.report.analysis.why import Why
from bot.report.drawing import board_text as text
from bot.report.drawing import marks
from bot.report.drawing.marks import BLUE, GREEN, RED, YELLOW, Mark, Symbol, overlaid
from bot.report.words import percent
from bot.solver.examination import Examination
from bot.support.language import _

_RISK_PLATES = (0.15, (255, 255, 255)), (0.35, (255, 243, 205)), (0.65, (255, 214, 140)), (1, (255, 170, 125))
_MOVE = marks.MOVE._replace(plate=BLUE)
_SAFE_IF_ASSUMED = Mark(frame=GREEN, dashed=True, badge=marks.SAFE)
_MINED_IF_ASSUMED = Mark(frame=RED, dashed=True, badge=marks.MINED)
_INTERIOR = Mark(tint=(205, 228, 255))
_INTERIOR_CHANCE = Mark(plate=_INTERIOR.tint)
_FEW_CELLS = 4


def shared_interior(examination: Examination) -> list[Cell]:
    """The cells that no number touches, if there are many. Their one chance is written on the first."""
    position, analysis = examination.position, examination.analysis
    inside = (count_around(position.opened) == 0) & (analysis.probability > 0) & (analysis.probability < 1)
    for cell in examination.doubtful | analysis.safe_if_assumed | analysis.mined_if_assumed:
        inside[cell] = False
    if inside.sum() <= _FEW_CELLS:
        return []
    core = inside
    while (inner := core & (count_around(core) == 8)).any():
        core = inner
    places = np.argwhere(core)
    row, col = places[np.square(places - places.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return sorted(cells_of(inside), key=lambda cell: cell != (row, col))


def examined_board(examination: Examination) -> Text:
    position, analysis, advice = examination.position, examination.analysis, examination.advice
    labels = {cell: text.risk_label(analysis.probability.item(cell)) for cell in _covered(examination)}
    for cell in shared_interior(examination)[1:]:
        del labels[cell]
    labels |= dict.fromkeys(analysis.safe, text.SAFE) | dict.fromkeys(analysis.wrong_flags, text.WRONG_FLAG)
    labels |= dict.fromkeys(analysis.mined & labels.keys(), text.MINED)
    if analysis.taken_as_whole:  # or the assumption is a long shot, and must not hide the chance
        labels |= dict.fromkeys(analysis.safe_if_assumed, text.SAFE_IF_ASSUMED)
        labels |= dict.fromkeys(analysis.mined_if_assumed, text.MINED_IF_ASSUMED)
    labels |= dict.fromkeys(examination.doubtful, text.DOUBTFUL)
    return text.board_text(position, labels, advice.cell if advice else None)


def examined_marks(examination: Examination, letters: Mapping[Cell, str] | None = None) -> dict[Cell, Mark]:
    """`letters` take the place of the chances."""
    analysis, flags = examination.analysis, set(cells_of(examination.position.flagged))
    drawn = {
        cell: risk_mark(analysis.probability.item(cell), cell in flags) for cell in _covered(examination)
    }
    if interior := shared_interior(examination):
        written = overlaid(drawn[interior[0]], _INTERIOR_CHANCE)
        drawn |= dict.fromkeys(interior, _INTERIOR) | {interior[0]: written}
    if letters:
        drawn = {cell: mark._replace(text=letters.get(cell, "")) for cell, mark in drawn.items()}
    drawn |= dict.fromkeys(examination.doubtful, marks.DOUBTFUL)
    layers = [(analysis.safe_if_assumed, _SAFE_IF_ASSUMED), (analysis.mined_if_assumed, _MINED_IF_ASSUMED)]
    for cells, mark in layers:
        drawn |= {cell: overlaid(drawn.get(cell), mark) for cell in cells}
    if advice := examination.advice:
        if advice.cell in interior and not letters:
            drawn[advice.cell] = risk_mark(analysis.probability.item(advice.cell), advice.cell in flags)
        drawn[advice.cell] = overlaid(drawn.get(advice.cell), _MOVE)
    return drawn


def with_reasons(drawn: Mapping[Cell, Mark], why: Why | None) -> dict[Cell, Mark]:
    """Light up what one cell rests on."""
    if why is None:
        return dict(drawn)
    lights = dict.fromkeys(why.cells, Mark(frame=YELLOW)) | dict.fromkeys(why.clues, marks.LIT)
    lights[why.cell] = marks.SELECTED
    return dict(drawn) | {cell: overlaid(drawn.get(cell), mark) for cell, mark in lights.items()}


def picture_key(examination: Examination) -> list[tuple[Mark, str]]:
    """Each mark with its meaning, the rare ones only if they are in use. `mark_image` draws one."""
    analysis, interior = examination.analysis, shared_interior(examination)
    key: list[tuple[Mark, str]] = [
        (marks.SAFE, _("Safe")),
        (marks.MINED, _("Mine")),
        (risk_mark(0.25, flagged=False), _("Chance of a mine, in %")),
        (_MOVE, _("Best move")),
    ]
    if interior:
        chance = percent(analysis.probability.item(interior[0]))
        key.append((_INTERIOR, _("Away from numbers: {chance} each").format(chance=chance)))
    rare = [
        (analysis.wrong_flags, marks.WRONG_FLAG, _("Wrong flag")),
        (analysis.safe_if_assumed, _SAFE_IF_ASSUMED, _("Safe only if an assumption is right")),
        (analysis.mined_if_assumed, _MINED_IF_ASSUMED, _("Mine only if an assumption is right")),
        (examination.doubtful, marks.DOUBTFUL, _("Not read clearly")),
    ]
    return key + [(mark, meaning) for cells, mark, meaning in rare if cells]


def risk_mark(risk: float, flagged: bool) -> Mark:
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
