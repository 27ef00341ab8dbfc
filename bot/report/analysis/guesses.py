"""The best guesses side by side, and the numbers that a cell may show."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.table import Table

from bot.board.position import cells_of
from bot.board.rules import Cell
from bot.report.analysis.board import shared_interior
from bot.report.base import table
from bot.report.words import percent
from bot.solver.examination import Examination
from bot.solver.explain.numbers_under import HiddenNumber, numbers_under
from bot.solver.moves import Advice
from bot.support.language import _, cell_name, joined

_NOTICEABLE = 5e-4  # a difference in a chance that shows when printed
_TIE = 1e-9
_COMPARED = 5


class ComparedGuess(NamedTuple):
    cell: Cell
    safety: float
    score: float | None  # None if the solver did not weigh it
    progress: float | None  # the chance that it is safe and proves another cell safe
    reason: str = ""


def compared_guesses(examination: Examination) -> list[ComparedGuess]:
    """The solver's choice, its rivals, and then the safest cells, which a player would think of."""
    advice, risk = examination.advice, examination.analysis.probability
    if advice is None or not advice.guess or examination.analysis.safe_if_assumed:
        return []
    scores = {each.cell: each.score for each in advice.candidates}
    others = set(cells_of(risk < 1)) - examination.doubtful - set(shared_interior(examination))
    cells = list(dict.fromkeys([advice.cell, *scores, *sorted(sorted(others), key=risk.item)]))[:_COMPARED]
    guesses = [
        ComparedGuess(
            cell, 1 - risk.item(cell), scores.get(cell), _progress(numbers_under(examination, cell))
        )
        for cell in cells
    ]
    rivals = (each._replace(reason=_against(advice, each, guesses[0])) for each in guesses[1:])
    return [guesses[0]._replace(reason=_in_favour(advice, guesses)), *rivals]


def _progress(numbers: Sequence[HiddenNumber]) -> float | None:
    return sum(each.chance for each in numbers if each.proves) if numbers else None


def _in_favour(advice: Advice, guesses: Sequence[ComparedGuess]) -> str:
    if advice.win_chance is not None:
        return _("No cell wins more often.")
    if advice.unavoidable:
        return _("This risk must be run some time.")
    if all(each.safety < advice.safety + _NOTICEABLE for each in guesses):
        return _("None of these is safer.")
    return _("What it may reveal is worth the extra risk.")


def _against(advice: Advice, guess: ComparedGuess, best: ComparedGuess) -> str:
    safer, opens_more = guess.safety - best.safety, (guess.progress or 0) - (best.progress or 0)
    if guess.score is not None and best.score is not None:
        if abs(guess.score - best.score) < _TIE:
            return _("Just as good.")
        if advice.win_chance is not None:
            return _("Safer, but wins less often.") if safer > _NOTICEABLE else _("Wins less often.")
    if advice.unavoidable:
        return _("The chosen risk would still have to be run after it.")
    if safer > _NOTICEABLE:
        if opens_more < -_NOTICEABLE:
            return _("Safer, but less likely to prove another cell.")
        return _("Safer, but leaves worse guesses for later.")
    if safer < -_NOTICEABLE:
        if opens_more > _NOTICEABLE:
            return _("Likelier to prove another cell, but riskier.")
        return _("Riskier, and no likelier to prove another cell.")
    if opens_more < -_NOTICEABLE:
        return _("As safe, but less likely to prove another cell.")
    if guess.score is None:
        return _("As safe.")
    if best.score is not None and best.score - guess.score < _NOTICEABLE:
        return _("Just as good.")
    return _("As safe, but leaves worse guesses for later.")


def guesses_table(guesses: Sequence[ComparedGuess], solved: bool) -> Table:
    """Once the endgame is `solved`, a score is the chance of winning."""
    compared = table(
        _("Best guesses"), _("Safe"), _("Proves more"), _("Chance to win") if solved else _("Score")
    )
    compared.add_column(_("Reason"), overflow="fold")
    for guess in guesses:
        progress = "" if guess.progress is None else percent(guess.progress)
        score = "" if guess.score is None else percent(guess.score, 2) if solved else f"{guess.score:.4f}"
        compared.add_row(cell_name(guess.cell), percent(guess.safety, 2), progress, score, guess.reason)
    return compared


def numbers_text(numbers: Sequence[HiddenNumber]) -> str:
    chances = joined(f"{each.number} ({percent(each.chance)})" for each in numbers)
    return _("It may show {numbers}.").format(numbers=chances)
