"""An examined position in sentences, for any front: the move, the findings, and what they rest on."""

from collections.abc import Iterable, Iterator

from bot.board.rules import Cell, Side, standard_total
from bot.board.total import TotalSource
from bot.report.analysis.board import shared_interior
from bot.report.analysis.why import last_steps, why
from bot.report.words import cells_text, percent
from bot.solver.count.enumeration import ASSUMED_DENSITY
from bot.solver.examination import Examination
from bot.support.language import _, joined, pgettext, sentences

SIDE_NAMES = {
    Side.TOP: pgettext("side", "top"),
    Side.BOTTOM: pgettext("side", "bottom"),
    Side.LEFT: pgettext("side", "left"),
    Side.RIGHT: pgettext("side", "right"),
}


def move_text(examination: Examination) -> str:
    """The move and its reason."""
    advice = examination.advice
    if advice is None:
        return _("No move: nothing is left to click.")
    move = _("Move: {cell}, a guess that is {safety} safe.") if advice.guess else _("Move: {cell}.")
    text = sentences(move.format(cell=advice.cell, safety=percent(advice.safety, 2)), advice.reason)
    if advice.win_chance is None:
        return text
    winning = _("Chance of winning with best play: {chance}.")
    return sentences(text, winning.format(chance=percent(advice.win_chance, 2)))


def move_reasons(examination: Examination) -> list[str]:
    """The few numbers behind the move. A long proof is cut to its last steps."""
    if examination.advice is None or not examination.position.opened.any():
        return []
    return last_steps(why(examination, examination.advice.cell).reasons)


def findings_lines(examination: Examination) -> Iterator[str]:
    """The certain cells, by kind."""
    analysis = examination.analysis
    if not analysis.safe:
        yield _("No cell is proven safe.")
    if examination.position.open_sides:
        assumed = (
            _("Safe only if this is the whole board: {cells}"),
            _("Mines only if this is the whole board: {cells}"),
        )
    else:
        assumed = (
            _("Safe only if the assumed total is right: {cells}"),
            _("Mines only if the assumed total is right: {cells}"),
        )
    texts = _("Safe: {cells}"), _("Wrong flags: {cells}"), *assumed
    found = analysis.safe, analysis.wrong_flags, analysis.safe_if_assumed, analysis.mined_if_assumed
    yield from (
        text.format(cells=cells_text(sorted(cells)))
        for text, cells in zip(texts, found, strict=True)
        if cells
    )


def interior_text(examination: Examination) -> str | None:
    if not (cells := shared_interior(examination)):
        return None
    text = _("The {count} cells that no number touches share one chance of a mine: {chance} each.")
    return text.format(count=len(cells), chance=percent(examination.analysis.probability.item(cells[0])))


def total_text(examination: Examination) -> str:
    total = examination.analysis.total
    if total.count is None or not examination.analysis.taken_as_whole:
        text = _("The mine total is not known, so the chances take {share} of all cells to be mines.")
    elif total.source is TotalSource.COUNTER and not examination.position.open_sides:
        text = _("Mine total: {mines}, from the counter plus the flags.")
    elif total.source is TotalSource.SHOWN and not examination.position.open_sides:
        text = _("Mine total: {mines}, as the lost game shows them.")
    elif total.is_seen and not examination.position.open_sides:
        text = _("Mine total: {mines}.")
    elif total.count == standard_total(examination.position.width, examination.position.height):
        text = _("Mine total: {mines}, assumed because it is usual for this size. Nothing is proven from it.")
    else:
        text = _("Mine total: {mines}, assumed but not confirmed. Nothing is proven from it.")
    return text.format(mines=total.count, share=percent(ASSUMED_DENSITY, 0))


def caveats(examination: Examination) -> Iterator[str]:
    """What was left out, or could not be counted."""
    analysis = examination.analysis
    if (dropped := analysis.total.dropped_counter) is not None:
        yield _("The counter gives a total of {mines}, which cannot be trusted, so it is left out.").format(
            mines=dropped
        )
    if examination.doubtful:
        yield doubts_text(examination.doubtful)
    if not analysis.exact:
        yield _(
            "This is too tangled to count in full. The chances are estimates; certain cells are still proven."
        )


def doubts_text(cells: Iterable[Cell]) -> str:
    return _("Not read clearly, so nothing rests on them: {cells}").format(cells=cells_text(sorted(cells)))


def open_sides_lines(examination: Examination) -> Iterator[str]:
    analysis, sides = examination.analysis, examination.position.open_sides
    if not sides:
        return
    yield open_sides_text(sides)
    if not analysis.may_be_whole:
        yield _("The numbers need mines out of view, so this is not the whole board.")
    elif analysis.taken_as_whole:
        yield _("It has a usual size, so the chances and the move take it to be the whole board.")


def open_sides_text(sides: Iterable[Side]) -> str:
    return _("Open sides, where the board may go on: {sides}.").format(sides=sides_text(sides))


def sides_text(sides: Iterable[Side]) -> str:
    return joined(SIDE_NAMES[side] for side in sides)
