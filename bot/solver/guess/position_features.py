"""The features that a position's value is estimated from, and the part of them that is only geometry.

A `PositionFeatures` depends on which cells are opened and not on their numbers, so one serves every number
that a candidate could show. A cell's *reach* is the number of interior cells that it touches, and
its *doubt* is its risk times its safety.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from bot.solver.count.enumeration import Count
from bot.solver.count.frontier import FIRST_GROUP, INTERIOR
from bot.solver.field import MAX_SPOTS, UNKNOWN, Field
from bot.solver.guess.coin_tosses import MAX_WITNESSES, CoinTosses
from bot.support.compiling.kernels import Array, Record, as_unsigned, count_bits, kernel


class Feature(IntEnum):
    """Places in the list of features. One that comes in classes takes a place for each."""

    # The safe cells that can show more than one number.
    PROGRESS, PROGRESS_2, PROGRESS_4, PROGRESS_8 = range(4)  # how many, capped at 1, 2, 4 and 8
    STALL = 4  # the chance that none of them shows its lowest number
    SAFE_REACH, SAFE_SHUT, SAFE_DOUBT, DEAD_SAFE = range(5, 9)
    # The guesses on offer, as logs of safety.
    NEXT_CLICK, CLICK_AFTER = 9, 10  # the two safest clicks, proven cells and the interior included
    BEST_GUESS, SECOND_GUESS, INTERIOR_GUESS, BEST_PROMISE = range(11, 15)
    BEST_LOWEST, BEST_REACH, BEST_LINKED = range(15, 18)
    # Coin tosses to come.
    SURE_TOSSES, PAIR_TOSSES, BLOCK_TOSSES, TOSSES_SQUARED, INTERIOR_TOSSES = range(18, 23)
    # The undecided frontier, in three classes by reach: none, 1 or 2, more.
    CELLS, DOUBT, EVEN_CELLS = 23, 26, 29
    # Components with no living safe cell, in four classes by total reach.
    STUCK, STUCK_LOSS, STUCK_DOUBT = 32, 36, 40
    # The whole board.
    UNDECIDED, LOG_UNDECIDED, MINES, LOG_MINES, LOG_LAYOUTS, LOG_LOG_LAYOUTS = range(44, 50)
    LOG_INTERIOR, CORNERS, FEW_CORNERS, EDGES, DENTS, CROWDING = range(50, 56)
    FRONTIER_SPREAD, INTERIOR_1, INTERIOR_4, INTERIOR_12 = range(56, 60)
    # Doubt again: by a group's cells (1 to 4) and clues (1 to 3), and by a clue's cells (2 to 6).
    GROUP_DOUBT, CLUE_DOUBT = 60, 72


class ClickFeature(IntEnum):
    """Places in the list for one click. `bot.solver.guess.click_features` explains *free* and *tied*."""

    PROVEN, RISK, TWINS, OPPOSITES, GROUP_SHARE, CLUE_SHARE = range(6)
    LOWEST, HIGHEST = 6, 7  # the chances that no free neighbour is a mine, and that all are
    REACH, SHUT, FREE, TIED, FREE_DOUBT, WHOLE_MEAN = range(8, 14)
    OVERLAP, SHARED = 14, 15  # the most that one clue has around the click: of its cells, and of the free


FEATURE_COUNT = 77
CLICK_FEATURE_COUNT = 16
MAX_CLICKS = 6
WHOLE = 1e-7  # figures that are this close are equal but for rounding

_FRINGE = 3


class PositionFeatures(Record):
    reach: Annotated[Array, np.int8, MAX_SPOTS]
    left_out: int  # interior cells that are not counted, so that a large board looks like those learned from
    corners: int  # interior cells with up to 3 unknown neighbours
    edges: int  # with 4 or 5
    dents: int  # with 6 or 7
    interior_tosses: Annotated[Array, int, MAX_WITNESSES + 1]  # by number of witnesses
    toss_count: int
    tosses: Annotated[Array, np.int32, 3 * MAX_SPOTS]  # those that touch the frontier
    best: float  # the risks of the two safest living guesses, while they are being sought
    second: float
    clue_cells: Annotated[Array, np.int8, MAX_SPOTS]  # sums for the clues in hand; 0 between positions
    clue_doubt: Annotated[Array, np.float32, MAX_SPOTS]
    undecided_around: Annotated[Array, np.int8, MAX_SPOTS]  # by clue
    fringe_count: int
    fringe: Annotated[Array, np.int32, MAX_SPOTS]  # interior cells beside the frontier, least reach first
    touches: Annotated[Array, np.int8, MAX_SPOTS]  # their frontier neighbours; 0 between positions
    all_clear: Annotated[Array, float, 9]  # the chance that so many interior cells hold no mine
    all_mined: Annotated[Array, float, 9]
    near_groups: Annotated[Array, np.int32, 9]  # of the undecided cells around the click in hand
    click_count: int
    click_spots: Annotated[Array, np.int32, MAX_CLICKS + 1]
    promises: Annotated[Array, float, MAX_CLICKS + 1]
    clicks: Annotated[Array, np.float32, MAX_CLICKS, CLICK_FEATURE_COUNT]
    features: Annotated[Array, np.float32, FEATURE_COUNT]


@kernel
def measure_geometry(field: Field, count: Count, tosses: CoinTosses, summary: PositionFeatures) -> None:
    _measure_reach(field, count, summary)
    _keep_best_fringe(field, summary)
    group_of, corners, edges, dents = count.frontier.group_of, 0, 0, 0
    for spot in range(field.spots):
        inside, neighbours = group_of[spot] == INTERIOR, count_bits(field.unknown_around[spot])
        corners += inside & (neighbours <= 3)
        edges += inside & (neighbours <= 5)
        dents += inside & (neighbours <= 7)
    summary.corners, summary.edges, summary.dents = corners, edges - corners, dents - edges
    summary.toss_count, summary.interior_tosses[:] = 0, 0
    for index in range(tosses.count):
        toss, intact, inside = tosses.items[index], True, True
        for place in range(toss.spot_count):
            intact &= field.state[toss.spots[place]] == UNKNOWN
            inside &= group_of[toss.spots[place]] == INTERIOR
        summary.interior_tosses[toss.spot_count - toss.member_count] += inside & (toss.member_count == 2)
        summary.tosses[summary.toss_count] = index
        summary.toss_count += intact & (not inside)


@kernel
def _measure_reach(field: Field, count: Count, summary: PositionFeatures) -> None:
    """Of each frontier cell. The cells that they reach are the fringe."""
    frontier, listed = count.frontier, 0
    for index in range(FIRST_GROUP, frontier.stop_group):
        group = frontier.groups[index]
        for member in range(group.cell_count):
            spot, reach = group.spots[member], 0
            for direction in range(8):
                near = as_unsigned(spot + field.steps[direction])  # unsigned, which indexes faster
                inside, touches = frontier.group_of[near] == INTERIOR, summary.touches[near]
                summary.fringe[as_unsigned(listed)], summary.touches[near] = near, touches + inside
                listed, reach = listed + (inside & (touches == 0)), reach + inside
            summary.reach[spot] = reach
    summary.fringe_count = listed


@kernel
def _keep_best_fringe(field: Field, summary: PositionFeatures) -> None:
    fringe, reach, kept = summary.fringe, summary.reach, 0
    for index in range(summary.fringe_count):
        spot, place = fringe[index], kept
        reach[spot] = count_bits(field.unknown_around[spot]) - summary.touches[spot]
        summary.touches[spot] = 0
        while place and reach[fringe[place - 1]] > reach[spot]:
            fringe[place], place = fringe[place - 1], place - 1
        fringe[place], kept = spot, min(kept + 1, _FRINGE)
    summary.fringe_count = kept
