"""The best guesses side by side, and the numbers that a cell may show."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.table import Table

from bot.board.rules import Cell
from bot.report.base import table
from bot.report.words import percent
from bot.solver.examination import Examination
from bot.solver.explain.numbers_under import HiddenNumber, numbers_under
from bot.solver.moves import Advice, Candidate
from bot.support.language import _, cell_name, joined

_NOTICEABLE = 5e-4  # a difference in a chance that shows when printed
_TIE = 1e-9


class ComparedGuess(NamedTuple):
    cell: Cell
    safety: float
    score: float
    progress: float | None  # the chance that it is safe and proves another cell safe
    reason: str


def compared_guesses(examination: Examination) -> list[ComparedGuess]:
    """The solver's choice first."""
    advice = examination.advice
    if advice is None or not advice.candidates:
        return []
    progress = [_progress(numbers_under(examination, each.cell)) for each in advice.candidates]
    return [
        ComparedGuess(each.cell, each.safety, each.score, own, _reason(advice, each, own, progress[0]))
        for each, own in zip(advice.candidates, progress, strict=True)
    ]


def _progress(numbers: Sequence[HiddenNumber]) -> float | None:
    return sum(each.chance for each in numbers if each.proves) if numbers else None


def _reason(advice: Advice, guess: Candidate, progress: float | None, best_progress: float | None) -> str:
    best = advice.candidates[0]
    safer, opens_more = guess.safety - best.safety, (progress or 0) - (best_progress or 0)
    if guess is best:
        if advice.win_chance is not None:
            return _("Wins most often.")
        is_safest = all(each.safety < best.safety + _NOTICEABLE for each in advice.candidates)
        return _("None of these is safer or leads on better.") if is_safest else _("Worth its extra risk.")
    if abs(guess.score - best.score) < _TIE:
        return _("Just as good.")
    if advice.win_chance is not None:
        return _("Safer, but wins less often.") if safer > _NOTICEABLE else _("Wins less often.")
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
    return _("As safe, but leaves worse guesses for later.")


def guesses_table(guesses: Sequence[ComparedGuess], solved: bool) -> Table:
    """Once the endgame is `solved`, a score is the chance of winning."""
    compared = table(_("Best guesses"), _("Safe"), _("Proves more"), _("Wins") if solved else _("Score"))
    compared.add_column(_("Reason"), overflow="fold")
    for guess in guesses:
        progress = "" if guess.progress is None else percent(guess.progress)
        score = percent(guess.score, 2) if solved else f"{guess.score:.4f}"
        compared.add_row(cell_name(guess.cell), percent(guess.safety, 2), progress, score, guess.reason)
    return compared


def numbers_text(numbers: Sequence[HiddenNumber]) -> str:
    chances = joined(f"{each.number} ({percent(each.chance)})" for each in numbers)
    return _("It may show {numbers}.").format(numbers=chances)
