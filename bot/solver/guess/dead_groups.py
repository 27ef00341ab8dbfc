"""Dead guesses: coin tosses that no later click can settle.

A *dead group* is a set of covered cells that must lie in one of two opposite ways, such that every
cell outside it that is not a proven mine shows the same number either way:

    . .     the top row is a dead pair
    1 1
    0 0
"""

from typing import Annotated

import numpy as np

from bot.solver.count.enumeration import Count, risk_at
from bot.solver.field import MAX_SPOTS, MINE, NO_SPOT, WALL
from bot.solver.guess.risk_snapshot import RiskSnapshot, suppose
from bot.support.compiling.kernels import Array, Record, as_bool, as_int, kernel

_TOLERANCE = 1e-9


class DeadGroup(Record):
    size_found: int
    spots: Annotated[Array, np.int32, MAX_SPOTS]
    way: Annotated[Array, np.int8, MAX_SPOTS]  # by spot: 1 or -1 for the two halves, 0 outside
    tried: Annotated[Array, np.uint8, MAX_SPOTS]


@kernel
def next_dead_group(snapshot: RiskSnapshot, count: Count, dead: DeadGroup, after: int) -> int:
    """Fill `dead` with the next dead group past the spot `after`. Returns its first spot, or NO_SPOT."""
    field = snapshot.field
    if after == NO_SPOT:
        for spot in range(field.spots):
            dead.tried[spot], dead.way[spot] = False, 0
    for spot in range(after + 1, field.spots if snapshot.exact else 0):
        if not _is_even(snapshot, spot) or dead.tried[spot] or not _could_be_hidden(snapshot, spot):
            continue
        if suppose(snapshot, count, spot, as_bool(True)) and _is_dead(snapshot, count, dead):
            return spot
    return NO_SPOT


@kernel
def _is_even(snapshot: RiskSnapshot, spot: int) -> bool:
    return bool(abs(snapshot.risk[spot] - 0.5) < _TOLERANCE)


@kernel
def _could_be_hidden(snapshot: RiskSnapshot, spot: int) -> bool:
    """A quick test: each cell that sees this one must be in its group, or see another of the group."""
    field = snapshot.field
    for step in field.steps:
        near = spot + step
        if field.state[near] in (MINE, WALL) or _is_even(snapshot, near):
            continue
        evens = 0
        for onward in field.steps:
            evens += _is_even(snapshot, near + onward)
        if evens < 2:
            return False
    return True


@kernel
def _is_dead(snapshot: RiskSnapshot, count: Count, dead: DeadGroup) -> bool:
    """Whether the even cells that the count's supposition has decided are a dead group.

    A dead group flips without touching any other cell, so it is exactly the cells decided by one member.
    """
    field, size, balance = snapshot.field, 0, 0
    for spot in range(field.spots):
        dead.way[spot] = 0
        if _is_even(snapshot, spot) and not 0 < risk_at(count, spot) < 1:
            dead.way[spot], dead.tried[spot] = 1 if risk_at(count, spot) else -1, True
            dead.spots[size] = spot
            size, balance = size + 1, balance + dead.way[spot]
    dead.size_found = size
    for index in range(size):
        for step in field.steps:
            near, change = dead.spots[index] + step, 0
            if field.state[near] in (MINE, WALL) or dead.way[near]:
                continue
            for onward in field.steps:
                change += dead.way[near + onward]
            if change:
                return False
    return balance == 0


@kernel
def blind_pair_guess(snapshot: RiskSnapshot, count: Count) -> int:
    """A member of a pair that has no witness left and never holds two mines, or NO_SPOT.

    Nothing will ever tell the two apart, so one must be clicked blind some time, at the same odds
    as now. Doing it first buys its information for free.
    """
    best = NO_SPOT
    for toss in snapshot.tosses.items[: snapshot.tosses.count]:
        first, second = as_int(toss.spots[0]), as_int(toss.spots[1])
        if toss.spot_count > 2 or snapshot.risk[first] > 0.5 + _TOLERANCE:
            continue
        better = _safer(snapshot, _safer(snapshot, best, first), second)
        if better != best and suppose(snapshot, count, first, as_bool(True)) and risk_at(count, second) == 0:
            best = better
    return best


@kernel
def dead_group_guess(snapshot: RiskSnapshot, count: Count, dead: DeadGroup) -> int:
    """A member of any dead group, or NO_SPOT. Unlike a pair's, its two halves may teach different things."""
    best = as_int(NO_SPOT)
    if next_dead_group(snapshot, count, dead, best):
        for spot in dead.spots[: dead.size_found]:
            best = _safer(snapshot, best, as_int(spot))
    return best


@kernel
def _safer(snapshot: RiskSnapshot, best: int, spot: int) -> int:
    return spot if best == NO_SPOT or snapshot.safety[spot] > snapshot.safety[best] + _TOLERANCE else best
