"""Takes the mine out of one spot, and moves as few others as it can.

The result is as likely to be any layout with that spot safe as any other. A fresh draw would be so too,
but then two ways of playing one board would share nothing after it, and comparing them would be noisy.
"""

from math import exp, lgamma
from typing import Annotated

import numpy as np

from bot.solver.count.enumeration import Count
from bot.solver.count.sampling import Dice, draw_layout, roll
from bot.solver.field import MAX_SPOTS, OPEN, UNKNOWN
from bot.solver.guess.risk_snapshot import RiskSnapshot, suppose
from bot.support.compiling.kernels import Array, Record, as_bool, as_int, kernel


class Mover(Record):
    drawn: Annotated[Array, np.uint8, MAX_SPOTS]  # a fresh layout in which the spot is safe
    differs: Annotated[Array, np.uint8, MAX_SPOTS]  # on the frontier, and in no cluster yet
    size: int
    cluster: Annotated[Array, np.int32, MAX_SPOTS]


@kernel
def move_mine(
    snapshot: RiskSnapshot, count: Count, dice: Dice, mover: Mover, mined: Array, spot: int
) -> None:
    """Draw a fresh layout, and take from it only what must change.

    The two differ in clusters of cells that share no clue, so they can trade any cluster and both still
    fit. Trading by Metropolis' rule keeps every layout as likely as it was.
    """
    field = snapshot.field
    suppose(snapshot, count, spot, as_bool(False))
    draw_layout(snapshot.trial, count, dice, mover.drawn)
    room = held = wanted = 0
    for other in range(field.spots):
        inside = as_int(snapshot.interior[other] and other != spot)
        room, held, wanted = room + inside, held + inside * mined[other], wanted + inside * mover.drawn[other]
        unlike = mined[other] != mover.drawn[other]
        mover.differs[other] = unlike and field.state[other] == UNKNOWN and not snapshot.interior[other]
    kept = held
    _gather_cluster(snapshot, mover, mined, spot)
    _take_cluster(mover, mined)
    for other in range(field.spots):
        if mover.differs[other]:
            gain = _gather_cluster(snapshot, mover, mined, other)
            before = _log_ways(room, held) + _log_ways(room, wanted)
            if roll(dice) < exp(_log_ways(room, held - gain) + _log_ways(room, wanted + gain) - before):
                held, wanted = held - gain, wanted + gain
            else:
                _take_cluster(mover, mined)
    while kept != wanted:
        other = int(roll(dice) * field.spots)
        if snapshot.interior[other] and other != spot and mined[other] == (kept > wanted):
            mined[other] = kept < wanted
            kept += 1 if kept < wanted else -1


@kernel
def _gather_cluster(snapshot: RiskSnapshot, mover: Mover, mined: Array, first: int) -> int:
    """List the differing spots that clues join to `first`. Returns how many more mines the draw has there."""
    field, done, gain = snapshot.field, 0, 0
    mover.cluster[0], mover.size, mover.differs[first] = first, 1, False
    while done < mover.size:
        spot, done = as_int(mover.cluster[done]), done + 1
        gain += as_int(mover.drawn[spot]) - as_int(mined[spot])
        for to_clue in field.steps:
            for onward in field.steps:
                other = spot + to_clue + onward
                if field.state[spot + to_clue] == OPEN and mover.differs[other]:
                    mover.cluster[mover.size], mover.differs[other] = other, False
                    mover.size += 1
    return gain


@kernel
def _take_cluster(mover: Mover, mined: Array) -> None:
    for spot in mover.cluster[: mover.size]:
        mined[spot] = mover.drawn[spot]


@kernel
def _log_ways(cells: int, mines: int) -> float:
    """To lay the mines in the cells, less a term that depends on the cells alone."""
    return -lgamma(mines + 1.0) - lgamma(cells - mines + 1.0) if 0 <= mines <= cells else -np.inf
