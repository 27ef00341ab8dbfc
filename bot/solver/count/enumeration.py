"""Enumeration: every cell's exact risk, from the sweeps of all components and the mine total.

The components and the interior share one stock of mines. Going forwards, we find how likely the
components so far are to hold each number of mines. Going backwards, we find the weight of all
that can follow each number, and pass it down each component's graph to its groups.

Rounding never makes anything certain. A weight is 0 only if no layout has it: sums and the ways
to fill a group cannot shrink a weight, and each product that could is kept above `TINY`.
Nor can one overflow: the sweep holds its ways to `MAX_LAYOUTS`, and all other factors are shares.
"""

from math import exp, lgamma, log
from typing import Annotated

import numpy as np

from bot.solver.count.frontier import FIRST_GROUP, INTERIOR, MINE_GROUP, SAFE_GROUP, Frontier, map_frontier
from bot.solver.count.sweep import CHOOSE, Graph, sweep
from bot.solver.field import MAX_SPOTS, MUTED, NO_SPOT, OPEN, Field, cell_at, settle
from bot.support.compiling.kernels import Array, Record, as_int, kernel

ASSUMED_DENSITY = 0.2  # without a total, each cell is taken to be a mine with this chance

TINY = 1e-300
_TRUSTED_WEIGHT = 1e-250  # below this, weights that were held at TINY may show in a probability
NEARLY_ONE = 1 - 2**-53
_MAX_TOTALS = 2_000_000
_BLOCK_SIDES = (14, 8, 5, 3)


class MineRange(Record):
    """The numbers of mines that the components before one can hold together."""

    fewest: int
    start: int  # the place of `fewest` in `Count.before` and `Count.after`
    length: int


class Count(Record):
    exact: bool
    log_layouts: float
    risk: Annotated[Array, float, MAX_SPOTS]  # by group
    ranges: Annotated[Array, MineRange, MAX_SPOTS]  # one for each component, and one for the interior
    before: Annotated[Array, float, _MAX_TOTALS]  # the chance of each number of mines so far
    after: Annotated[Array, float, _MAX_TOTALS]  # the weight of all that can follow it
    frontier: Frontier
    graph: Graph


@kernel
def risk_at(count: Count, spot: int) -> float:
    return float(count.risk[count.frontier.group_of[spot]])


@kernel
def count_layouts(field: Field, count: Count) -> bool:
    """Fill in every risk, after single clues have been applied. False if no layout fits.

    Past the work limit, clues are left out until the rest can be counted. That only adds
    layouts, so whatever is certain in all of them is still proven.
    """
    count.exact, attempt = True, 0
    map_frontier(field, count.frontier, as_int(NO_SPOT))
    while not (sweep_from(field, count, as_int(0)) and plan_ranges(count)):
        _mute_block_borders(field, count.frontier, _BLOCK_SIDES[attempt])
        map_frontier(field, count.frontier, as_int(NO_SPOT))
        count.exact, attempt = False, attempt + 1
    for spot in range(field.spots if attempt else 0):
        if field.state[spot] == MUTED:
            field.state[spot] = OPEN
    return weigh(field, count)


@kernel
def _mute_block_borders(field: Field, frontier: Frontier, side: int) -> None:
    """Cut the large components into square blocks. A side of 3 leaves only clues that share no cell."""
    for index in range(FIRST_GROUP, frontier.stop_group):
        group = frontier.groups[index]
        if side > _BLOCK_SIDES[-1] and frontier.components[group.component].cell_count < side * side // 4:
            continue
        for clue in group.clues[: group.clue_count]:
            row, col = cell_at(field, as_int(clue))
            if not (0 < row % side < side - 1 and 0 < col % side < side - 1):
                field.state[clue] = MUTED


@kernel
def sweep_from(field: Field, count: Count, first: int) -> bool:
    """Sweep the components from `first` on, in reverse, so that 0 is last and can be swept anew."""
    count.graph.node_count = count.graph.edge_count = 0
    index = count.frontier.component_count - 1
    while index >= first and sweep(field, count.frontier, count.graph, index):
        index -= 1
    return index < first


@kernel
def plan_ranges(count: Count) -> bool:
    """Give each mine range its room. False past the work limit."""
    held = count.ranges[0]
    held.fewest, held.start, held.length = 0, 0, 1
    for index in range(count.frontier.component_count):
        span, previous, held = count.graph.spans[index], held, count.ranges[index + 1]
        fewest, most = MAX_SPOTS, 0
        for end in range(span.first_end, span.stop_node):
            fewest, most = min(fewest, count.graph.nodes[end].key), max(most, count.graph.nodes[end].key)
        held.fewest, held.start = previous.fewest + fewest, previous.start + previous.length
        held.length = previous.length + max(most - fewest, 0)
    return bool(held.start + held.length <= _MAX_TOTALS)


@kernel
def weigh(field: Field, count: Count) -> bool:
    """Turn the swept graph into risks. False if no layout fits."""
    components = count.frontier.component_count
    count.before[0], count.log_layouts = 1.0, 0.0
    for index in range(components):
        if count.graph.spans[index].layouts == 0:
            return False
        _carry_forward(count, index)
    if not _weigh_interior(field, count, count.ranges[components]):
        return False
    for index in range(components - 1, -1, -1):
        _carry_back(count, index)
        _weigh_groups(count, index)
    count.risk[SAFE_GROUP], count.risk[MINE_GROUP] = 0.0, 1.0
    return True


@kernel
def _times(first: float, second: float) -> float:
    """A product that is 0 only if a factor is."""
    return max(first * second, min(first, second, TINY))


@kernel
def _risk(mined: float, clear: float) -> float:
    """The share `mined` of two weights, which is 0 or 1 only if one of them is 0."""
    if mined == 0 or clear == 0:
        return 1.0 if mined else 0.0
    return min(max(mined / (mined + clear), TINY), NEARLY_ONE)


@kernel
def _carry_forward(count: Count, index: int) -> None:
    span, held, following = count.graph.spans[index], count.ranges[index], count.ranges[index + 1]
    count.log_layouts += log(span.layouts)
    for place in range(following.start, following.start + following.length):
        count.before[place] = 0.0
    for end in range(span.first_end, span.stop_node):
        node = count.graph.nodes[end]
        landing = following.start + held.fewest + node.key - following.fewest
        share = node.ways_in / span.layouts
        for extra in range(held.length):
            count.before[landing + extra] += _times(count.before[held.start + extra], share)


@kernel
def _log_ways_inside(field: Field, cells: int, on_frontier: int) -> float:
    """The log of the ways to put the mines that the frontier leaves into the interior."""
    if not field.has_total:
        return on_frontier * log(ASSUMED_DENSITY / (1 - ASSUMED_DENSITY)) - cells * log(1 - ASSUMED_DENSITY)
    mines = field.mines_left - on_frontier
    if mines < 0 or mines > cells:
        return -np.inf
    return lgamma(cells + 1.0) - lgamma(mines + 1.0) - lgamma(cells - mines + 1.0)


@kernel
def _weigh_interior(field: Field, count: Count, held: MineRange) -> bool:
    cells, largest = count.frontier.interior_count, -np.inf
    for extra in range(held.length):
        count.after[held.start + extra] = _log_ways_inside(field, cells, held.fewest + extra)
        largest = max(largest, count.after[held.start + extra])
    total = mined = clear = 0.0
    for extra in range(held.length):
        place, mines = held.start + extra, field.mines_left - held.fewest - extra
        log_ways = count.after[place]
        count.after[place] = max(exp(log_ways - largest), TINY) if log_ways > -np.inf else 0.0
        weight = _times(count.before[place], count.after[place])
        total, mined, clear = total + weight, mined + weight * mines, clear + weight * (cells - mines)
    if total == 0:
        return False
    count.risk[INTERIOR] = _risk(mined, clear) if field.has_total else ASSUMED_DENSITY
    count.log_layouts += largest + log(total)
    count.exact &= total > _TRUSTED_WEIGHT
    return True


@kernel
def _carry_back(count: Count, index: int) -> None:
    span, held, following = count.graph.spans[index], count.ranges[index], count.ranges[index + 1]
    for place in range(held.start, held.start + held.length):
        count.after[place] = 0.0
    for end in range(span.first_end, span.stop_node):
        node, ways_out = count.graph.nodes[end], 0.0
        landing = following.start + held.fewest + node.key - following.fewest
        share = node.ways_in / span.layouts
        for extra in range(held.length):
            ways_out += _times(count.before[held.start + extra], count.after[landing + extra])
            count.after[held.start + extra] += _times(share, count.after[landing + extra])
        node.ways_out = ways_out


@kernel
def _weigh_groups(count: Count, index: int) -> None:
    graph, component = count.graph, count.frontier.components[index]
    for node in range(graph.spans[index].first_node, graph.spans[index].first_end):
        graph.nodes[node].ways_out = 0.0
    for group in range(component.stop_group - 1, component.first_group - 1, -1):
        cells, mined, clear = count.frontier.groups[group].cell_count, 0.0, 0.0
        for place in range(graph.first_edge[group], graph.stop_edge[group]):
            edge = graph.edges[place]
            onward = CHOOSE[cells, edge.mines] * graph.nodes[edge.target].ways_out
            graph.nodes[edge.source].ways_out += onward
            weight = graph.nodes[edge.source].ways_in * onward
            mined, clear = mined + weight * edge.mines, clear + weight * (cells - edge.mines)
        count.risk[group] = _risk(mined, clear)


@kernel
def settle_certain(field: Field, count: Count) -> int:
    """Settle every spot that the count proves. Returns how many."""
    unknown_before, frontier = field.unknown_count, count.frontier
    for index in range(FIRST_GROUP, frontier.stop_group):
        if count.risk[index] == 0 or count.risk[index] == 1:
            group = frontier.groups[index]
            for member in range(group.cell_count):
                settle(field, as_int(group.spots[member]), count.risk[index] == 1)
    if count.risk[INTERIOR] == 0 or count.risk[INTERIOR] == 1:
        for spot in range(field.spots):
            if frontier.group_of[spot] == INTERIOR:
                settle(field, spot, count.risk[INTERIOR] == 1)
    return unknown_before - field.unknown_count
