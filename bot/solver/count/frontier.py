"""Sorts the frontier into groups and components, in a good order for the sweep.

The sweep's cost grows with the number of clues that it has begun and not finished. So the next
groups always come from the begun clue that is closest to finished.
"""

from typing import Annotated

import numpy as np

from bot.solver.field import MAX_SPOTS, MINE, OPEN, UNKNOWN, Field
from bot.support.compiling.kernels import Array, Record, as_int, count_bits, kernel, lowest_bit

# Every spot has a group. Three stand-ins come first, for the spots that are off the frontier.
SAFE_GROUP, MINE_GROUP, INTERIOR, FIRST_GROUP = range(4)

# Where each direction lies in a window five cells wide, as a bit number.
_WINDOW_BIT = (0, 1, 2, 5, 7, 10, 11, 12)


class CellGroup(Record):
    cell_count: int
    clue_count: int
    spots: Annotated[Array, np.int32, 8]
    clues: Annotated[Array, np.int32, 8]
    room_after: Annotated[Array, np.int8, 8]  # for each clue, its cells in later groups
    signature: int  # its clues, as bits of a window around the clue that made the group
    component: int


class Component(Record):
    first_group: int
    stop_group: int
    cell_count: int


class Frontier(Record):
    stop_group: int
    component_count: int
    interior_count: int
    group_of: Annotated[Array, np.int32, MAX_SPOTS]
    unplaced: Annotated[Array, np.int8, MAX_SPOTS]  # for each clue, its cells not in a group yet
    begun_count: int
    begun: Annotated[Array, np.int32, MAX_SPOTS]
    groups: Annotated[Array, CellGroup, MAX_SPOTS]
    components: Annotated[Array, Component, MAX_SPOTS]


@kernel
def map_frontier(field: Field, frontier: Frontier, first_clue: int) -> None:
    """If `first_clue` is a clue with unknown neighbours, component 0 is its own."""
    for spot in range(field.spots):
        state = field.state[spot]
        frontier.group_of[spot] = INTERIOR * (state == UNKNOWN) + MINE_GROUP * (state == MINE)
        frontier.unplaced[spot] = count_bits(field.unknown_around[spot]) * (state == OPEN)
    frontier.stop_group, frontier.component_count = FIRST_GROUP, 0
    frontier.interior_count = field.unknown_count
    if frontier.unplaced[first_clue]:
        _add_component(field, frontier, first_clue)
    for spot in range(field.spots):
        if frontier.unplaced[spot]:
            _add_component(field, frontier, spot)


@kernel
def _add_component(field: Field, frontier: Frontier, clue: int) -> None:
    component = frontier.components[frontier.component_count]
    component.first_group, interior_before = frontier.stop_group, frontier.interior_count
    frontier.begun_count = 0
    while clue:
        first_new = frontier.stop_group
        _add_groups_around(field, frontier, clue)
        for index in range(first_new, frontier.stop_group):
            _link_to_clues(field, frontier, frontier.groups[index])
        clue = _closest_to_finished(frontier)
    component.stop_group = frontier.stop_group
    component.cell_count = interior_before - frontier.interior_count
    frontier.component_count += 1


@kernel
def _add_groups_around(field: Field, frontier: Frontier, clue: int) -> None:
    first_new, around = frontier.stop_group, as_int(field.unknown_around[clue])
    while around:
        direction = lowest_bit(around)
        around &= around - 1
        spot = clue + field.steps[direction]
        if frontier.group_of[spot] != INTERIOR:
            continue
        signature = 0
        for onward in range(8):
            signature |= (field.state[spot + field.steps[onward]] == OPEN) << _WINDOW_BIT[onward]
        signature <<= _WINDOW_BIT[direction]
        index = first_new
        while index < frontier.stop_group and frontier.groups[index].signature != signature:
            index += 1
        group = frontier.groups[index]
        if index == frontier.stop_group:
            frontier.stop_group += 1
            group.signature, group.cell_count, group.component = signature, 0, frontier.component_count
        group.spots[group.cell_count] = spot
        group.cell_count += 1
        frontier.group_of[spot] = index
        frontier.interior_count -= 1


@kernel
def _link_to_clues(field: Field, frontier: Frontier, group: CellGroup) -> None:
    clue_count = 0
    for direction in range(8):
        near = group.spots[0] + field.steps[direction]
        group.clues[clue_count] = near
        clue_count += field.state[near] == OPEN
    group.clue_count = clue_count
    for index in range(clue_count):
        clue = group.clues[index]
        frontier.begun[frontier.begun_count] = clue
        frontier.begun_count += frontier.unplaced[clue] == count_bits(field.unknown_around[clue])
        frontier.unplaced[clue] -= group.cell_count
        group.room_after[index] = frontier.unplaced[clue]


@kernel
def _closest_to_finished(frontier: Frontier) -> int:
    """Drops the finished clues from the list, and picks among the rest. Gives 0 if none is left."""
    kept, best, fewest = 0, 0, 9
    for index in range(frontier.begun_count):
        clue = frontier.begun[index]
        unplaced = frontier.unplaced[clue]
        frontier.begun[kept] = clue
        kept += unplaced > 0
        if 0 < unplaced < fewest:
            best, fewest = clue, unplaced
    frontier.begun_count = kept
    return best
