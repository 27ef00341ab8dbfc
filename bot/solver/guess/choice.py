"""Chooses a guess. Live play, analysis and simulation all come through `choose_guess`."""

from bot.compiled import as_bool, as_int, kernel
from bot.solver.count.enumeration import Count, count_layouts, risk_at
from bot.solver.endgame.regions import solve_region, solve_whole
from bot.solver.field import MINE, NO_SPOT, UNKNOWN, Field
from bot.solver.guess.coin_tosses import find_coin_tosses
from bot.solver.guess.dead_groups import blind_pair_guess, dead_group_guess
from bot.solver.guess.guesser import Guesser, GuessMethod, doubled_spot
from bot.solver.guess.lookahead import look_ahead
from bot.solver.guess.risk_snapshot import RiskSnapshot, note_risks, suppose

# The positions that the learned value serves. Beyond them the rule of thumb wins more.
_LEARNED_SIDE = 7
_THINNEST, _DENSEST = 0.1, 0.25
_LEARNED_INTERIOR_RISK = 0.27
_FEW_CELLS = 100  # so few that their density varies widely from game to game

_LEARNED_CELLS = 480  # an expert board's; the value knows little of more
_LOOKAHEAD_NODES = 2_000_000  # for all the counts of one guess together, roughly


@kernel
def choose_guess(field: Field, count: Count, guesser: Guesser) -> None:
    """Fill in `guesser.guess`. The count must be the field's, with nothing certain left; it is used up."""
    snapshot, guess = guesser.snapshot, guesser.guess
    note_risks(field, count, snapshot)
    find_coin_tosses(field, snapshot.tosses)
    _allow_for_xp(count, guesser)
    guesser.search.shortlists[0].count = 0
    if not (snapshot.exact and _think(field, count, guesser)):
        _take_safest(guesser)
    guess.safety = snapshot.safety[guess.spot]


@kernel
def _think(field: Field, count: Count, guesser: Guesser) -> bool:
    """The ways to choose, the surest first."""
    snapshot = guesser.snapshot
    if _take_free(guesser, blind_pair_guess(snapshot, count)):
        return True
    count_layouts(field, count)
    return (
        solve_whole(field, count, guesser)
        or solve_region(field, count, guesser)
        or _take_free(guesser, dead_group_guess(snapshot, count, guesser.dead))
        or _look_ahead(count, guesser)
    )


@kernel
def _allow_for_xp(count: Count, guesser: Guesser) -> None:
    snapshot = guesser.snapshot
    doubled = doubled_spot(snapshot.field, guesser)
    if snapshot.field.state[doubled] == UNKNOWN and suppose(snapshot, count, doubled, as_bool(True)):
        extra = snapshot.risk[doubled]
        for spot in range(snapshot.field.spots):
            snapshot.safety[spot] = 1 - (snapshot.risk[spot] + extra * risk_at(count, spot)) / (1 + extra)


@kernel
def _take_free(guesser: Guesser, spot: int) -> bool:
    guesser.guess.spot, guesser.guess.method = spot, GuessMethod.FREE
    return spot != NO_SPOT and guesser.free_guesses


@kernel
def _look_ahead(count: Count, guesser: Guesser) -> bool:
    snapshot, search = guesser.snapshot, guesser.search
    search.learned = guesser.learned_value and _is_familiar(snapshot)
    search.summary.left_out = max(snapshot.field.unknown_count - _LEARNED_CELLS, 0) if search.learned else 0
    search.width = min(guesser.width, _LOOKAHEAD_NODES // (5 * count.graph.node_count + 1))
    best = look_ahead(snapshot, count, search, as_int(0), 1.0 if search.learned else 0.0)
    guesser.guess.spot = search.shortlists[0].items[max(best, 0)].spot
    guesser.guess.method = GuessMethod.LOOKAHEAD
    return best >= 0


@kernel
def _is_familiar(snapshot: RiskSnapshot) -> bool:
    field = snapshot.field
    mines = field.mines_left
    for spot in range(field.spots):
        mines += field.state[spot] == MINE
    return (
        field.has_total
        and min(field.width, field.height) >= _LEARNED_SIDE
        and _THINNEST <= mines / (field.width * field.height) <= _DENSEST
        and (field.unknown_count < _FEW_CELLS or snapshot.interior_risk < _LEARNED_INTERIOR_RISK)
    )


@kernel
def _take_safest(guesser: Guesser) -> None:
    field, safety, best = guesser.snapshot.field, guesser.snapshot.safety, NO_SPOT
    for spot in range(field.spots):
        if field.state[spot] == UNKNOWN and (not best or safety[spot] > safety[best]):
            best = spot
    guesser.guess.spot, guesser.guess.method = best, GuessMethod.SAFEST
