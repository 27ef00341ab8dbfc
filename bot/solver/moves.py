"""The move to make in a position, and why."""

from dataclasses import dataclass, replace

import numpy as np

from bot.board.position import Position, cells_of
from bot.board.rules import Cell, Rule, Status, Strength
from bot.solver.analysis import Analysis, Deduced, analyze, deduce_position, safe_cells, trusted
from bot.solver.count.enumeration import NEARLY_ONE, count_layouts
from bot.solver.endgame.regions import solve_listed, solve_whole
from bot.solver.endgame.search import UNSOLVED
from bot.solver.explain.dead_guesses import dead_groups
from bot.solver.field import UNKNOWN, cell_at, copy_field, settle, spot_at
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.first_click import first_click
from bot.solver.guess.guesser import EFFORTS, Guesser, GuessMethod, guesser_for
from bot.solver.open_sides import as_whole
from bot.support.compiling.kernels import compiled_if_slow
from bot.support.errors import BadInputError
from bot.support.language import _, sentences

_LISTED = 5
_NOTICEABLE = 5e-4  # a difference in safety that shows when printed

_PROVEN = _("It is proven safe.")
_WHY = {
    GuessMethod.SAFEST: _("It is the safest cell."),
    GuessMethod.LOOKAHEAD: _("It has the best mix of safety and of what it can reveal."),
    GuessMethod.FREE: _(
        "No later click can remove this risk, and taking it now may reveal something useful."
    ),
    GuessMethod.REGION: _(
        "It is the best start in an area that no other click can help with, so it must be guessed some time."
    ),
    GuessMethod.ENDGAME: _("Every way to finish was worked out, and no cell wins more often."),
}
_ONLY_PUTS_IT_OFF = _(
    "{cell} is safer, at {safety:.1%}, but this guess would still have to be made after it."
)
_WHY_NOT_SAFER = {
    GuessMethod.LOOKAHEAD: _("{cell} is safer, at {safety:.1%}, but it leaves worse guesses for later."),
    GuessMethod.FREE: _ONLY_PUTS_IT_OFF,
    GuessMethod.REGION: _ONLY_PUTS_IT_OFF,
    GuessMethod.ENDGAME: _("{cell} is safer, at {safety:.1%}, but it wins no more often in the end."),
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
    unavoidable: bool = False  # this risk must be run some time, whatever is clicked first


def best_move(position: Position, rule: str = Rule.SAFE, strength: str = Strength.STRONG) -> Cell:
    """The cell to click. The same position always gives the same cell.

    >>> best_move(Position.from_rows(["1..", "..."], mines=1))
    (0, 2)
    """
    advice = advise(position, rule, strength, compare=False)
    if advice is None:
        raise BadInputError(
            _("The game is over, so there is no move. Give a position that is still in play.")
        )
    return advice.cell


@compiled_if_slow
def advise(
    position: Position, rule: str = Rule.SAFE, strength: str = Strength.STRONG, *, compare: bool = True
) -> Advice | None:
    """The move with its reasons, or None if the game is over.

    Without `compare` it is quicker, and leaves out the candidates and the chance of winning.
    """
    position, rule, effort = trusted(position), Rule(str(rule)), EFFORTS[Strength(str(strength))]
    status = position.status
    if status in (Status.WON, Status.LOST):
        return None
    if position.open_sides:
        return _advise_part(position, rule, strength, compare)
    # A doubtful cell may have been opened.
    if status is Status.READY and not position.doubtful and position.mines != position.tiles.size:
        cell = first_click(position.width, position.height, position.mines, rule, effort)
        return Advice(cell, False, 1.0, _("It is the first click, which is never a mine."))
    found = deduce_position(position)
    if not (safe := found.safe()):
        return _guess(found, guesser_for(rule, effort), compare)
    flagged = position.flagged
    cell = min(safe, key=lambda cell: (cell in found.if_assumed, flagged.item(cell)))
    if cell in found.if_assumed:
        return Advice(cell, True, NEARLY_ONE, _("It is safe only if the assumed mine total is right."))
    return Advice(cell, False, 1.0, _PROVEN)


def _advise_part(part: Position, rule: str, strength: str, compare: bool) -> Advice | None:
    """All that is not proven is a guess, even the first click: the game may have begun out of view."""
    analysis, flagged = analyze(part), part.flagged
    if analysis.safe:
        return Advice(min(sorted(analysis.safe), key=flagged.item), False, 1.0, _PROVEN)
    advice = advise(as_whole(part), rule, strength, compare=compare) if analysis.taken_as_whole else None
    if advice is None:
        return _safest_in_view(part, analysis)
    if advice.safety >= NEARLY_ONE:
        reason = _("It is safe only if this is the whole board, with the usual number of mines.")
        return Advice(advice.cell, True, NEARLY_ONE, reason)
    return replace(advice, reason=sentences(advice.reason, _("That assumes that this is the whole board.")))


def _safest_in_view(part: Position, analysis: Analysis) -> Advice | None:
    risk, flagged = analysis.probability, part.flagged
    cells = [cell for cell in cells_of(risk < 1) if cell not in part.doubtful]
    if not cells:
        return None
    cell = min(cells, key=lambda cell: (risk[cell], cell not in analysis.safe_if_assumed, flagged[cell]))
    return Advice(cell, True, min(1 - risk.item(cell), NEARLY_ONE), _("It is the safest cell in view."))


def _guess(found: Deduced, guesser: Guesser, compare: bool) -> Advice | None:
    field, count, guess = found.field, found.counted, guesser.guess
    doubtful = [spot_at(field, *cell) for cell in found.position.doubtful]
    unknown = np.setdiff1d(np.flatnonzero(field.state[: field.spots] == UNKNOWN), np.array(doubtful, int))
    if not len(unknown):
        return None
    count_layouts(field, count)
    choose_guess(field, count, guesser)
    safeties = guesser.snapshot.safety
    safest = unknown[np.argsort(-safeties[unknown], kind="stable")[:_LISTED]].tolist()
    if guess.spot in doubtful:
        reason = _("It is the safest cell that was read clearly.")
        return Advice(cell_at(field, safest[0]), True, float(safeties[safest[0]]), reason)
    spot, method, safety = int(guess.spot), GuessMethod(guess.method), float(guess.safety)
    reason, most = _WHY[method], safeties[safest[0]]
    if most >= safety + _NOTICEABLE:
        reason = sentences(reason, _WHY_NOT_SAFER[method].format(cell=cell_at(field, safest[0]), safety=most))
    if not compare:
        return Advice(cell_at(field, spot), True, safety, reason)
    solved = guesser.snapshot.exact and count_layouts(field, count) and solve_whole(field, count, guesser)
    chance = float(guess.win_chance) if solved else None
    scores = _endgame_scores(guesser, safest, spot) if solved else {spot: safety} | _shortlist_scores(guesser)
    ranked = [spot, *sorted((s for s in scores if s not in (spot, *doubtful)), key=lambda s: -scores[s])]
    candidates = (Candidate(cell_at(field, each), float(safeties[each]), scores[each]) for each in ranked)
    unavoidable = method in (GuessMethod.FREE, GuessMethod.REGION)
    return Advice(
        cell_at(field, spot), True, safety, reason, tuple(candidates)[:_LISTED], chance, unavoidable
    )


def _shortlist_scores(guesser: Guesser) -> dict[int, float]:
    shortlist = guesser.search.shortlists[0]
    items = shortlist["items"][: shortlist["count"]]
    return {int(item["spot"]): float(item["score"]) for item in items if item["score"]}


def _endgame_scores(guesser: Guesser, spots: list[int], chosen: int) -> dict[int, float]:
    """The chance of winning after each of these cells, for those that the search has room for."""
    snapshot, scores = guesser.snapshot, {chosen: float(guesser.guess.win_chance)}
    for spot in (spot for spot in spots if spot != chosen):
        copy_field(snapshot.field, snapshot.trial)
        settle(snapshot.trial, spot, False)
        guesser.setup.game.work_left = guesser.endgame_work
        if (after := solve_listed(snapshot.trial, guesser, snapshot.field.mines_left)) != UNSOLVED:
            scores[spot] = float(snapshot.safety[spot] * after)
    return scores


def warm_up(strength: str = Strength.STRONG) -> None:
    """Compile, or load, all that play needs, so that no game waits for it."""
    position = Position.from_rows(["1..", "...", "..."], mines=3)
    safe_cells(position)
    dead_groups(position)
    advise(position, strength=strength)
