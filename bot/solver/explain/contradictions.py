"""Finds the few clues to blame when a position fits no layout."""

from collections.abc import Sequence

from bot.board.position import Position, cells_of
from bot.board.rules import Cell
from bot.solver.explain.some_clues import ClueTrials, fewest
from bot.solver.open_sides import Padded
from bot.support.errors import BadInputError
from bot.support.language import _, counting_note, joined, sentences

_MAX_WORK = 60_000_000  # past it the list of clues is right, but not the shortest
_MAX_NAMED = 12


class ImpossiblePositionError(BadInputError):
    """No layout fits. `clues` cannot all be right, alone or together with the mine total."""

    def __init__(self, message: str, clues: Sequence[Cell] = ()) -> None:
        super().__init__(message)
        self.clues = list(clues)


def diagnose(position: Position) -> ImpossiblePositionError:
    padded = Padded(position)
    clues, without_total = cells_of(padded.position.opened), ClueTrials(padded.position.with_mines(None))
    total_at_fault = padded.position.mines is not None and without_total.fits(clues)
    trials = ClueTrials(padded.position) if total_at_fault else without_total
    clashing = fewest(clues, lambda kept: not trials.fits(kept), give_up=lambda: trials.work > _MAX_WORK)
    clues = list(map(padded.original, clashing))
    return ImpossiblePositionError(_message(position, clues, total_at_fault), clues)


def clue_text(position: Position, clue: Cell) -> str:
    """A number as an item of a list."""
    return _("the {number} at {clue}").format(number=position.tiles[clue], clue=clue)


def _message(position: Position, clues: list[Cell], total_at_fault: bool) -> str:
    numbers = [clue_text(position, clue) for clue in clues[:_MAX_NAMED]]
    named = joined([*numbers, "..."] if len(clues) > _MAX_NAMED else numbers)
    if not total_at_fault:
        problem = _("No placing of mines fits {numbers}.")
    elif clues:
        problem = _("A mine total of {mines} does not fit {numbers}.")
    else:
        problem = _("A mine total of {mines} does not fit the covered cells.")
    return sentences(
        problem.format(mines=position.mines, numbers=named),
        _("Check the mine total and the numbers.") if total_at_fault else _("Check the board there."),
        counting_note() if clues else None,
    )
