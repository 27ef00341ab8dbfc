"""Chooses a guess. Live play, analysis and simulation all come through `choose_guess`."""

from bot.solver.count.enumeration import Count, count_layouts, risk_at
from bot.solver.endgame.regions import solve_region, solve_whole
from bot.solver.field import MINE, NO_SPOT, UNKNOWN, Field
from bot.solver.guess.coin_tosses import find_coin_tosses
from bot.solver.guess.dead_groups import blind_pair_guess, dead_group_guess
from bot.solver.guess.guesser import Guesser, GuessMethod, doubled_spot
from bot.solver.guess.lookahead import look_ahead
from bot.solver.guess.risk_snapshot import note_risks, suppose
from bot.support.compiling.kernels import as_bool, as_int, kernel

_THINNEST = 0.1  # with a smaller share of mines, the rule of thumb wins a little more
_LEARNED_CELLS = 480  # an expert board's; the value knows little of more
_LOOKAHEAD_NODES = 2_000_000  # for all the counts of one guess together, roughly
_DEEP_NODES = 2000  # in one count; a deeper search repeats it up to thousands of times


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
    search.learned = guesser.learned_value and not _is_thin(snapshot.field)
    search.summary.left_out = max(snapshot.field.unknown_count - _LEARNED_CELLS, 0) if search.learned else 0
    search.width = min(guesser.width, _LOOKAHEAD_NODES // (5 * count.graph.node_count + 1))
    deep = search.learned and count.graph.node_count <= _DEEP_NODES
    best = look_ahead(snapshot, count, search, as_int(0), 1.0 if deep else 0.0)
    guesser.guess.spot = search.shortlists[0].items[max(best, 0)].spot
    guesser.guess.method = GuessMethod.LOOKAHEAD
    return best >= 0


@kernel
def _is_thin(field: Field) -> bool:
    mines = field.mines_left
    for spot in range(field.spots):
        mines += field.state[spot] == MINE
    return field.has_total and mines / (field.width * field.height) < _THINNEST


@kernel
def _take_safest(guesser: Guesser) -> None:
    field, safety, best = guesser.snapshot.field, guesser.snapshot.safety, NO_SPOT
    for spot in range(field.spots):
        if field.state[spot] == UNKNOWN and (not best or safety[spot] > safety[best]):
            best = spot
    guesser.guess.spot, guesser.guess.method = best, GuessMethod.SAFEST
