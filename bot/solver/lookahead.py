"""Scores guesses by looking ahead: counts again for each number that a cell could show, and values it."""

from math import exp
from typing import Annotated

from bot.compiled import Array, Record, as_bool, as_int, count_bits, kernel
from bot.solver.counting import Count, plan_stages, sweep_from, weigh
from bot.solver.features import Survey, describe, take_survey
from bot.solver.field import UNKNOWN, copy_field, reveal, settle
from bot.solver.frontier import map_frontier
from bot.solver.outlook import Outlook
from bot.solver.sweep import sweep
from bot.solver.value import Model, value_of

MAX_CANDIDATES = 48

_OPENING_BONUS = 0.15  # how much the shortlist favours a cell whose interior neighbours may all be clear
_NEGLIGIBLE = 0.01  # the share of a cell's outcomes that is not worth another count
_TIE = 1e-9
_CORNER = 3  # unknown neighbours


class Candidate(Record):
    spot: int
    promise: float  # a quick guess at the score, for making the shortlist
    score: float  # 0 if the cell is dead or was not scored
    chances: Annotated[Array, float, 9]  # by mines among its unknown neighbours, given that it is safe
    values: Annotated[Array, float, 9]


class Shortlist(Record):
    window: float  # the least promise that is taken, as a share of the greatest
    capacity: int
    count: int
    items: Annotated[Array, Candidate, MAX_CANDIDATES + 1]


@kernel
def make_shortlist(outlook: Outlook, shortlist: Shortlist) -> None:
    """The most promising cells, best first. Of the like cells far from any clue, one stands for all."""
    field, remote_kinds, floor = outlook.field, 0, 0.0
    shortlist.count = 0
    for spot in range(field.spots):
        if field.state[spot] != UNKNOWN or outlook.safety[spot] * (1 + _OPENING_BONUS) < floor:
            continue
        neighbours, reach = count_bits(field.unknown_around[spot]), 0
        for step in field.steps:
            reach += outlook.interior[spot + step]
        if outlook.interior[spot] and reach == neighbours > _CORNER:
            if remote_kinds >> neighbours & 1:
                continue
            remote_kinds |= 1 << neighbours
        promise = outlook.safety[spot] * (1 + _OPENING_BONUS * (1 - outlook.interior_risk) ** reach)
        if neighbours and promise > floor:
            _insert(shortlist, spot, promise)
            floor = shortlist.window * shortlist.items[0].promise
    while shortlist.count and shortlist.items[shortlist.count - 1].promise < floor:
        shortlist.count -= 1


@kernel
def _insert(shortlist: Shortlist, spot: int, promise: float) -> None:
    items, place = shortlist.items, shortlist.count
    while place and items[place - 1].promise < promise - _TIE:
        items[place].spot, items[place].promise = items[place - 1].spot, items[place - 1].promise
        place -= 1
    items[place].spot, items[place].promise = spot, promise
    shortlist.count = min(shortlist.count + 1, shortlist.capacity)


@kernel
def score_shortlist(
    outlook: Outlook, shortlist: Shortlist, count: Count, survey: Survey, model: Model
) -> int:
    """Score every candidate. Returns the index of the best, or -1 if none can teach anything."""
    best = -1
    for index in range(shortlist.count):
        candidate = shortlist.items[index]
        candidate.score = _score(outlook, candidate, count, survey, model)
        if candidate.score > (shortlist.items[best].score * (1 + _TIE) if best >= 0 else 0):
            best = index
    return best


@kernel
def _score(outlook: Outlook, candidate: Candidate, count: Count, survey: Survey, model: Model) -> float:
    """Safety times the mean value of what follows. Only the cell's own component is swept for each number."""
    trial, spot, graph = outlook.trial, candidate.spot, count.graph
    copy_field(outlook.field, trial)
    settle(trial, spot, as_bool(False))
    reveal(trial, spot, as_int(0))
    map_frontier(trial, count.frontier, spot)
    candidate.chances[:] = 0
    if not sweep_from(trial, count, as_int(1)):
        return 0.0
    take_survey(trial, count, outlook.traps, survey)
    nodes, edges, seen, total = graph.node_count, graph.edge_count, 0.0, 0.0
    for mines in range(count_bits(trial.unknown_around[spot]) + 1):
        trial.need[spot], graph.node_count, graph.edge_count = mines, nodes, edges
        if not (sweep(trial, count.frontier, graph, as_int(0)) and plan_stages(count)):
            return 0.0
        if not weigh(trial, count):
            continue
        chance = exp(count.log_layouts - outlook.log_layouts) / (1 - outlook.risk[spot])
        if chance > 1 - _TIE:
            return 0.0  # a dead cell
        describe(trial, count, outlook.traps, survey)
        candidate.chances[mines], candidate.values[mines] = chance, value_of(model, survey)
        seen, total = seen + chance, total + chance * candidate.values[mines]
        if seen > 1 - _NEGLIGIBLE:
            break
    return float(outlook.safety[spot] * total / seen) if seen else 0.0
