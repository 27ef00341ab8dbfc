"""Scores guesses by looking ahead.

A candidate's score is its safety times the mean value of the positions that it can lead to, one for
each number that it could show. A position's value comes from the clicks that it offers, so that is
two clicks ahead. Where the leaders are close, their likelier positions are searched in turn.
"""

from math import exp
from typing import Annotated

from bot.solver.count.enumeration import Count, count_layouts, plan_ranges, sweep_from, weigh
from bot.solver.count.frontier import map_frontier
from bot.solver.count.sweep import sweep
from bot.solver.field import copy_field, reveal, settle
from bot.solver.guess.click_features import describe_clicks
from bot.solver.guess.coin_tosses import find_coin_tosses
from bot.solver.guess.feature_values import describe
from bot.solver.guess.position_features import PositionFeatures, measure_geometry
from bot.solver.guess.risk_snapshot import RiskSnapshot, note_risks
from bot.solver.guess.shortlist import TIE, ScoredSpot, Shortlist, best_candidate, make_shortlist
from bot.solver.guess.value import Model, value_of
from bot.support.compiling.kernels import Array, Record, as_bool, as_int, count_bits, kernel

MAX_DEPTH = 3
TRUST = 0.7  # in a search, against the value that it replaces: both err, and a blend errs least
_NEGLIGIBLE = 0.01  # the share of a cell's outcomes that is not worth another count
_SLACK = 0.2  # by this share, a cell's higher numbers may yet be worth more than its lower ones


class Search(Record):
    window: float  # the settings are explained in `Effort`
    deeper_width: int
    margin: float
    least_chance: float
    width: int
    learned: bool  # which of the two models to use
    model: Model
    rule_of_thumb: Model
    summary: PositionFeatures
    shortlists: Annotated[Array, Shortlist, MAX_DEPTH + 1]
    deeper: Annotated[Array, RiskSnapshot, MAX_DEPTH]


@kernel
def look_ahead(snapshot: RiskSnapshot, count: Count, search: Search, depth: int, chance: float) -> int:
    """Score `shortlists[depth]` for a position that comes about with `chance`. Returns the best, or -1."""
    shortlist = search.shortlists[depth]
    make_shortlist(snapshot, shortlist, search.window, search.deeper_width if depth else search.width)
    _score_shortlist(snapshot, shortlist, count, search, 0.0 if depth else search.margin)
    best = best_candidate(shortlist)
    if best < 0 or depth == MAX_DEPTH or chance < search.least_chance:
        return best
    bar, leaders = shortlist.items[best].score * (1 if depth else 1 - search.margin), 0
    for candidate in shortlist.items[: shortlist.count]:
        leaders += candidate.score >= bar
    if depth == 0 and leaders == 1:
        return best
    following = search.deeper[depth]
    for candidate in shortlist.items[: shortlist.count]:
        if candidate.score < bar:
            continue
        for mines in range(9):
            onward = chance * candidate.chances[mines]
            if onward >= search.least_chance and step_into(snapshot, candidate.spot, mines, count, following):
                choice = look_ahead(following, count, search, depth + 1, onward)
                if choice >= 0:
                    found = search.shortlists[depth + 1].items[choice].score
                    candidate.values[mines] += TRUST * (found - candidate.values[mines])
        _add_up(snapshot, candidate)
    return best_candidate(shortlist)


@kernel
def step_into(snapshot: RiskSnapshot, spot: int, mines: int, count: Count, following: RiskSnapshot) -> bool:
    """Set up the position in which `spot` is opened. Proven cells stay unknown, so as to be candidates."""
    _open_on_trial(snapshot, spot)
    snapshot.trial.need[spot] = mines
    if not (count_layouts(snapshot.trial, count) and count.exact):
        return False
    note_risks(snapshot.trial, count, following)
    find_coin_tosses(snapshot.trial, following.tosses)
    return True


@kernel
def _open_on_trial(snapshot: RiskSnapshot, spot: int) -> None:
    copy_field(snapshot.field, snapshot.trial)
    settle(snapshot.trial, spot, as_bool(False))
    reveal(snapshot.trial, spot, as_int(0))


@kernel
def _score_shortlist(
    snapshot: RiskSnapshot, shortlist: Shortlist, count: Count, search: Search, margin: float
) -> None:
    """A proven cell that teaches something is as good as any move, so it ends the list."""
    bar = 0.0
    for index in range(shortlist.count):
        candidate = shortlist.items[index]
        candidate.score = 0.0
        if _value_outcomes(snapshot, candidate, count, search, bar):
            _add_up(snapshot, candidate)
            bar = max(bar, candidate.score * (1 - margin) * search.learned)
            if snapshot.risk[candidate.spot] == 0:
                shortlist.count = index + 1
                return


@kernel
def _add_up(snapshot: RiskSnapshot, candidate: ScoredSpot) -> None:
    seen = total = 0.0
    for mines in range(9):
        seen += candidate.chances[mines]
        total += candidate.chances[mines] * candidate.values[mines]
    candidate.score = snapshot.safety[candidate.spot] * total / seen


@kernel
def _value_outcomes(
    snapshot: RiskSnapshot, candidate: ScoredSpot, count: Count, search: Search, bar: float
) -> bool:
    """Fill in the chances and values. False if the cell is dead, or the counts pass the work limit.

    Low numbers go first and are mostly worth most, so it stops once the score seems unable to reach `bar`.
    """
    trial, spot, graph = snapshot.trial, candidate.spot, count.graph
    _open_on_trial(snapshot, spot)
    map_frontier(trial, count.frontier, spot)
    if not sweep_from(trial, count, as_int(1)):
        return False
    measure_geometry(trial, count, snapshot.tosses, search.summary)
    nodes, edges, seen, total = graph.node_count, graph.edge_count, 0.0, 0.0
    candidate.chances[:] = 0
    for mines in range(count_bits(trial.unknown_around[spot]) + 1):
        # Only the cell's own component differs from one number to the next.
        trial.need[spot], graph.node_count, graph.edge_count = mines, nodes, edges
        if not (sweep(trial, count.frontier, graph, as_int(0)) and plan_ranges(count)):
            return False
        if not weigh(trial, count):
            continue
        chance = exp(count.log_layouts - snapshot.log_layouts) / (1 - snapshot.risk[spot])
        if chance > 1 - TIE:
            return False
        describe(trial, count, snapshot.tosses, search.summary)
        if search.learned:
            describe_clicks(trial, count, search.summary)
        model = search.model if search.learned else search.rule_of_thumb
        candidate.chances[mines], candidate.values[mines] = chance, value_of(model, search.summary)
        seen, total = seen + chance, total + chance * candidate.values[mines]
        hope = snapshot.safety[spot] * total / seen * (1 + _SLACK * (1 - seen))
        if seen > 1 - _NEGLIGIBLE or hope < bar:
            break
    return seen > 0
