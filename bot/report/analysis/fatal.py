"""The verdict on a lost game, in words and in marks."""

from typing import NamedTuple

import numpy as np

from bot.analysis.fatal_click import FatalClick, Fault
from bot.board.rules import Cell, neighbours
from bot.report.analysis.why import dead_group_text, last_steps, why
from bot.report.drawing import marks
from bot.report.drawing.board_text import SAFE, WRONG_FLAG, Label
from bot.report.drawing.marks import ORANGE, RED, Mark, Symbol
from bot.report.words import cells_text, percent
from bot.solver.explain.dead_guesses import dead_groups
from bot.support.language import _, sentences

_HIT = Mark(frame=RED, badge=Mark(plate=RED, text="!"))
_WRONG_FLAG = Mark(frame=ORANGE, badge=Mark(plate=ORANGE, symbol=Symbol.CROSS))
_NOTICEABLE = 5e-4  # a difference in safety that shows when printed


class LossReview(NamedTuple):
    click: FatalClick
    headline: str
    reasons: list[str]
    clues: set[Cell]  # the numbers that the reasons rest on

    def fields(self) -> dict[str, object]:
        click = self.click
        return {
            "cell": click.cell,
            "safety": click.safety,
            "verdict": click.verdict,
            "safe_before": self._safe(),
            "wrong_flags": click.wrong_flags,
            "text": sentences(self.headline, *self.reasons),
        }

    def marks(self) -> dict[Cell, Mark]:
        """`loss_key` explains them."""
        drawn = dict.fromkeys(self._safe(), marks.SAFE) | dict.fromkeys(self.clues, marks.LIT)
        drawn |= dict.fromkeys(self.click.wrong_flags, _WRONG_FLAG)
        drawn |= dict.fromkeys(self.click.before.doubtful, marks.DOUBTFUL)
        return drawn | ({self.click.cell: _HIT} if self.click.cell else {})

    def labels(self) -> dict[Cell, Label]:
        return dict.fromkeys(self._safe(), SAFE) | dict.fromkeys(self.click.wrong_flags, WRONG_FLAG)

    def _safe(self) -> list[Cell]:
        return [] if self.click.all_opened else sorted(self.click.before.analysis.safe)


def loss_key() -> list[tuple[Mark, str]]:
    return [
        (_HIT, _("The fatal click")),
        (marks.SAFE, _("Proven safe before it")),
        (_WRONG_FLAG, _("Wrong flag")),
        (marks.LIT, _("A number that the reason uses")),
    ]


def review_loss(click: FatalClick) -> LossReview:
    before, cell = click.before, click.cell
    if cell is None:
        headline = _("The game is lost, but no single mine is marked as the fatal click.")
        return LossReview(click, headline, _flag_lines(click.wrong_flags), set())
    reasons, clues, stray_flags = list[str](), set[Cell](), click.wrong_flags
    match click.verdict:
        case Fault.WRONG_FLAG:
            assert click.misleading
            headline = _("A wrong flag lost the game, at {cell}.")
            around = set(neighbours(click.misleading, *before.position.tiles.shape))
            reasons, clues = [_misled_text(click, click.misleading, around)], {click.misleading}
            stray_flags = [flag for flag in stray_flags if flag not in around]
        case Fault.PROVEN_MINE:
            headline = _("It could have been avoided: the fatal click, on {cell}, was on a proven mine.")
            proof = why(before, cell)
            reasons, clues = last_steps(proof.reasons), proof.clues
        case Fault.SAFE_CELL_EXISTED:
            headline = _("Safe cells were left, and the fatal click, on {cell}, was only {safety} safe.")
            proof = why(before, min(sorted(before.analysis.safe), key=lambda safe: _distance(safe, cell)))
            nearest = _("The nearest was {cell}.").format(cell=proof.cell)
            reasons, clues = [nearest, *last_steps(proof.reasons)], proof.clues
        case Fault.FORCED_GUESS:
            headline = _(
                "It had to be a guess, as no cell was safe. The fatal click, on {cell}, was {safety} safe."
            )
            reasons = [_other_guesses_text(click, cell)]
        case Fault.UNKNOWN:
            headline = _("It cannot be told whether the fatal click, on {cell}, had to be a guess.")
            reasons = [_unknown_text(click)]
    headline = headline.format(cell=cell, safety=percent(click.safety or 0))
    return LossReview(click, headline, reasons + _flag_lines(stray_flags), clues)


def _distance(cell: Cell, other: Cell) -> int:
    return (cell[0] - other[0]) ** 2 + (cell[1] - other[1]) ** 2


def _flag_lines(wrong: list[Cell]) -> list[str]:
    return [_("Flagged, but no mine: {cells}.").format(cells=cells_text(wrong))] if wrong else []


def _misled_text(click: FatalClick, clue: Cell, around: set[Cell]) -> str:
    wrong = [flag for flag in click.wrong_flags if flag in around]
    text = (
        _("The {number} at {clue} seemed to have all its mines, but there is none under {cells}.")
        if wrong
        else _("The {number} at {clue} seemed to have all its mines, but one of its flags is wrong.")
    )
    return text.format(number=click.before.position.tiles[clue], clue=clue, cells=cells_text(wrong))


def _other_guesses_text(click: FatalClick, cell: Cell) -> str:
    for group in dead_groups(click.before.position):
        if cell in group:
            return dead_group_text(sorted(group))
    risk = click.before.analysis.probability
    row, col = divmod(int(np.nanargmin(risk)), risk.shape[1])
    if risk[cell] - risk[row, col] < _NOTICEABLE:
        return _("No other cell was safer.")
    text = _("The safest guess was {cell}, {safety} safe.")
    return text.format(cell=(row, col), safety=percent(1 - risk.item(row, col)))


def _unknown_text(click: FatalClick) -> str:
    position = click.before.position
    if click.all_opened:
        return _("The game opened all its cells as it ended, which hides what was in view before.")
    if position.open_sides:
        gap = _("A safe cell may have lain beyond the picture.")
    elif position.doubtful:
        gap = _("The cells that were not read clearly may have proven one.")
    elif not click.before.analysis.exact:
        gap = _("The position is too tangled to count in full.")
    else:
        gap = _("Counting the mines may have proven one. Give the mine total to find out.")
    known = _("No cell is proven safe by what is known, and the click was about {safety} safe.")
    return sentences(known.format(safety=percent(click.safety or 0, 0)), gap)
