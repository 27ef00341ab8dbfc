"""The move to make in a position, and why."""

from dataclasses import dataclass

import numpy as np

from bot.board.position import Position, cells_of
from bot.board.rules import Cell, Rule, Status, Strength
from bot.errors import BadInputError
from bot.solver.analysis import prove_all, safe_cells
from bot.solver.endgame.regions import solve_enlisted, solve_whole
from bot.solver.endgame.search import UNSOLVED
from bot.solver.field import SAFE, UNKNOWN, as_grid, cell_at, copy_field, settle
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.dead_groups import dead_groups
from bot.solver.guess.first_click import first_click
from bot.solver.guess.guesser import EFFORTS, Guesser, GuessMethod, guesser_for

_LISTED = 5
_NOTICEABLE = 5e-4  # a difference in safety that shows when printed

_WHY = {
    GuessMethod.SAFEST: "It is the safest cell.",
    GuessMethod.LOOKAHEAD: "It has the best score: its safety, times the value of what can follow.",
    GuessMethod.FREE: "No later click can remove this risk, so taking it now gains its information for free.",
    GuessMethod.REGION: "It is the best start in a sealed-off region, which must be guessed some time.",
    GuessMethod.ENDGAME: "The endgame is solved, and no cell wins more often.",
}
_WHY_NOT_SAFER = {
    GuessMethod.LOOKAHEAD: "but it tells less, and leaves worse guesses for later",
    GuessMethod.FREE: "but this guess would still have to be made after it",
    GuessMethod.REGION: "but this guess would still have to be made after it",
    GuessMethod.ENDGAME: "but it wins no more often in the end",
}


@dataclass(frozen=True)
class Candidate:
    cell: Cell
    safety: float
    score: float  # what the solver maximises; it compares cells within one position only


@dataclass(frozen=True)
class Advice:
    cell: Cell
    guess: bool  # false for a proven cell and for the first click
    safety: float
    reason: str
    candidates: tuple[Candidate, ...] = ()  # the choice first
    win_chance: float | None = None  # exact, once the endgame is solved


def best_move(position: Position, rule: str = Rule.SAFE, strength: str = Strength.STRONG) -> Cell:
    """The cell to click. The same position always gives the same cell.

    >>> best_move(Position.from_rows(["1..", "..."], mines=1))
    (0, 2)
    """
    advice = advise(position, rule, strength, compare=False)
    if advice is None:
        raise BadInputError("The game is over, so there is no move. Give a position that is still in play.")
    return advice.cell


def advise(
    position: Position, rule: str = Rule.SAFE, strength: str = Strength.STRONG, *, compare: bool = True
) -> Advice | None:
    """The move with its reasons, or None if the game is over.

    Without `compare` it is quicker, and leaves out the candidates and the chance of winning.
    """
    rule, effort = Rule(rule), EFFORTS[Strength(strength)]
    status = position.status
    if status is Status.READY and position.mines != position.tiles.size:
        cell = first_click(position.width, position.height, position.mines, rule, effort)
        return Advice(cell, False, 1.0, "It is the first click, which is never a mine.")
    if status is not Status.PLAYING:
        return None
    field, count = prove_all(position)
    guesser = guesser_for(rule, effort)
    safe = as_grid(field, field.state) == SAFE
    if safe.any():
        cell = (cells_of(safe & ~position.flagged) or cells_of(safe))[0]
        return Advice(cell, False, 1.0, "It is proven safe.")
    if not field.unknown_count:
        return None
    choose_guess(field, count, guesser)
    spot, method, safety = (
        int(guesser.guess.spot),
        GuessMethod(guesser.guess.method),
        float(guesser.guess.safety),
    )
    cell, reason = cell_at(field, spot), _reason(guesser, method, safety)
    if not compare:
        return Advice(cell, True, safety, reason)
    if solve_whole(*prove_all(position), guesser):
        chance = float(guesser.guess.win_chance)
        return Advice(
            cell, True, safety, reason, _candidates(guesser, _endgame_scores(guesser, spot, chance)), chance
        )
    shortlist = guesser.search.shortlists[0]
    scored = shortlist["items"][: shortlist["count"]]
    scores = {spot: safety} | {int(item["spot"]): float(item["score"]) for item in scored if item["score"]}
    return Advice(cell, True, safety, reason, _candidates(guesser, scores))


def _safest_spots(guesser: Guesser) -> list[int]:
    field = guesser.outlook.field
    unknown = np.flatnonzero(field.state[: field.spots] == UNKNOWN)
    return [
        int(spot) for spot in unknown[np.argsort(-guesser.outlook.safety[unknown], kind="stable")[:_LISTED]]
    ]


def _reason(guesser: Guesser, method: GuessMethod, safety: float) -> str:
    safest = _safest_spots(guesser)[0]
    most = guesser.outlook.safety[safest]
    if most < safety + _NOTICEABLE:
        return _WHY[method]
    cell = cell_at(guesser.outlook.field, safest)
    return f"{_WHY[method]} {cell} is safer, at {most:.1%}, {_WHY_NOT_SAFER[method]}."


def _endgame_scores(guesser: Guesser, chosen: int, chance: float) -> dict[int, float]:
    """The chance of winning after each of the safest cells, for those that the search has room for."""
    outlook, scores = guesser.outlook, {chosen: chance}
    for spot in _safest_spots(guesser):
        if spot != chosen:
            copy_field(outlook.field, outlook.trial)
            settle(outlook.trial, spot, False)
            guesser.listing.game.work_left = guesser.endgame_work
            if (after := solve_enlisted(outlook.trial, guesser, outlook.field.mines_left)) != UNSOLVED:
                scores[spot] = float(outlook.safety[spot] * after)
    return scores


def _candidates(guesser: Guesser, scores: dict[int, float]) -> tuple[Candidate, ...]:
    """`scores` is by spot, with the choice first."""
    chosen, *others = scores
    spots = [chosen, *sorted(others, key=lambda spot: -scores[spot])][:_LISTED]
    outlook = guesser.outlook
    return tuple(
        Candidate(cell_at(outlook.field, spot), float(outlook.safety[spot]), scores[spot]) for spot in spots
    )


def warm_up(strength: str = Strength.STRONG) -> None:
    """Compile, or load, all that play needs, so that no game waits for it."""
    position = Position.from_rows(["1..", "...", "..."], mines=3)
    safe_cells(position)
    dead_groups(position)
    advise(position, strength=strength)
