"""Picks the few cells that are worth looking ahead from."""

from typing import Annotated

from bot.solver.field import UNKNOWN
from bot.solver.guess.risk_snapshot import RiskSnapshot
from bot.support.compiling.kernels import Array, Record, count_bits, kernel

MAX_CANDIDATES = 48
TIE = 1e-9  # closer than this, figures are equal but for rounding, and the earlier cell stands

OPENING_BONUS = 0.15  # for a cell whose interior neighbours are all clear
_CORNER = 3  # unknown neighbours


class ScoredSpot(Record):
    spot: int
    promise: float  # a quick guess at the score
    score: float  # 0 if the cell is dead
    chances: Annotated[Array, float, 9]  # by mines among its unknown neighbours, given that it is safe
    values: Annotated[Array, float, 9]


class Shortlist(Record):
    count: int
    items: Annotated[Array, ScoredSpot, MAX_CANDIDATES + 1]


@kernel
def make_shortlist(snapshot: RiskSnapshot, shortlist: Shortlist, window: float, width: int) -> None:
    """Up to `width` cells, best first, whose promise is at least `window` of the best one's.

    Proven cells go before all others. Of the like cells far from any clue, one stands for all.
    """
    field, remote_kinds, floor = snapshot.field, 0, 0.0
    shortlist.count = 0
    for spot in range(field.spots):
        worth = snapshot.safety[spot] + (snapshot.risk[spot] == 0)
        if field.state[spot] != UNKNOWN or worth * (1 + OPENING_BONUS) < floor:
            continue
        neighbours, reach, has_news = count_bits(field.unknown_around[spot]), 0, False
        for step in field.steps:
            reach += snapshot.interior[spot + step]
            has_news |= 0 < snapshot.risk[spot + step] < 1
        if snapshot.interior[spot] and reach == neighbours > _CORNER:
            if remote_kinds >> neighbours & 1:
                continue
            remote_kinds |= 1 << neighbours
        promise = worth * (1 + OPENING_BONUS * (1 - snapshot.interior_risk) ** reach)
        if has_news and promise > floor:
            _insert(shortlist, spot, promise, width)
            floor = window * shortlist.items[0].promise
    while shortlist.count and shortlist.items[shortlist.count - 1].promise < floor:
        shortlist.count -= 1


@kernel
def _insert(shortlist: Shortlist, spot: int, promise: float, width: int) -> None:
    items, place = shortlist.items, shortlist.count
    while place and items[place - 1].promise < promise - TIE:
        items[place].spot, items[place].promise = items[place - 1].spot, items[place - 1].promise
        place -= 1
    items[place].spot, items[place].promise = spot, promise
    shortlist.count = min(shortlist.count + 1, width)


@kernel
def best_candidate(shortlist: Shortlist) -> int:
    """The index of the best score, or -1 if all the cells are dead."""
    best, bar = -1, 0.0
    for index in range(shortlist.count):
        if shortlist.items[index].score > bar:
            best, bar = index, shortlist.items[index].score * (1 + TIE)
    return best
