"""The frontier sweep: counts a component's layouts without listing them.

Groups are filled one after another. Two part-filled layouts have the same future if they have used
as many mines and leave each begun clue the same need, so they merge into one *node*. An *edge*
leads from node to node by putting some mines into the next group. The cost follows the width of the
frontier and not the number of layouts.

A node's key packs those facts into one integer: the mines used in the low bits, and above them a
few bits for each begun clue. After the last group only the mines remain; those nodes are the *ends*.
"""

from math import comb
from typing import Annotated

import numpy as np

from bot.solver.count.frontier import CellGroup, Frontier
from bot.solver.field import MAX_SPOTS, Field
from bot.support.compiling.kernels import Array, Record, as_int, count_bits, kernel

# The work limit. Past any of these, a sweep gives up.
MAX_NODES = 2_000_000
MAX_EDGES = 4_000_000
MAX_LAYOUTS = 1e250
KEY_BITS = 63

_LOOKUP_SLOTS = 1 << 22
_HASH_FACTOR = 0x2545F4914F6CDD1D
CHOOSE = np.array([[comb(cells, mines) for mines in range(9)] for cells in range(9)], np.float64)


class Node(Record):
    key: int
    ways_in: float  # the ways to fill the groups before it
    ways_out: float  # the weight of all that can follow it; counting fills this in


class Edge(Record):
    source: np.int32
    target: np.int32
    mines: np.int32


class Span(Record):
    """Where one component's nodes lie."""

    first_node: int
    first_end: int
    stop_node: int
    layouts: float


class ClueUpdate(Record):
    """What the group being filled means for each of its clues."""

    bits_in_use: int
    opening: int  # added to a key: the needs of the clues that begin here
    per_mine: int  # added to a key for each mine put in
    shifts: Annotated[Array, int, 8]
    masks: Annotated[Array, int, 8]


class Graph(Record):
    node_count: int
    edge_count: int
    step: ClueUpdate
    shift_of: Annotated[Array, np.int8, MAX_SPOTS]  # where each begun clue's need lies in a key
    first_edge: Annotated[Array, np.int32, MAX_SPOTS]  # by group
    stop_edge: Annotated[Array, np.int32, MAX_SPOTS]
    spans: Annotated[Array, Span, MAX_SPOTS]  # by component
    lookup: Annotated[Array, np.int32, _LOOKUP_SLOTS]  # finds a new node by its key
    nodes: Annotated[Array, Node, MAX_NODES]
    edges: Annotated[Array, Edge, MAX_EDGES]


@kernel
def sweep(field: Field, frontier: Frontier, graph: Graph, index: int) -> bool:
    """Add component `index` to the graph. False past the work limit; no ends if nothing fits."""
    component, span = frontier.components[index], graph.spans[index]
    if graph.node_count == MAX_NODES:
        return False
    span.first_node = layer = graph.node_count
    graph.nodes[layer].key, graph.nodes[layer].ways_in = 0, 1.0
    graph.node_count += 1
    graph.step.bits_in_use = _mask_for(component.cell_count)
    for group_index in range(component.first_group, component.stop_group):
        group, next_layer = frontier.groups[group_index], graph.node_count
        graph.first_edge[group_index] = graph.edge_count
        if not (_plan_step(field, graph, group) and _fill_group(graph, group, layer)):
            return False
        graph.stop_edge[group_index] = graph.edge_count
        layer = next_layer
    span.first_end, span.stop_node, span.layouts = layer, graph.node_count, 0.0
    for end in range(layer, graph.node_count):
        span.layouts += graph.nodes[end].ways_in
    return bool(span.layouts < MAX_LAYOUTS)


@kernel
def _mask_for(largest: int) -> int:
    """Enough low bits to hold any number up to `largest`, which is below 65,536."""
    for shift in (1, 2, 4, 8):
        largest |= largest >> shift
    return largest


@kernel
def _plan_step(field: Field, graph: Graph, group: CellGroup) -> bool:
    """Find bits for the clues that begin at this group, and free those of the clues that it finishes."""
    step = graph.step
    opening, per_mine, freed = 0, 1, 0
    for index in range(group.clue_count):
        clue, room_after = group.clues[index], group.room_after[index]
        mask = _mask_for(as_int(field.need[clue])) | 1
        if room_after + group.cell_count == count_bits(field.unknown_around[clue]):
            shift = 0
            while step.bits_in_use >> shift & mask:
                shift += 1
            if shift + count_bits(mask) > KEY_BITS:
                return False
            graph.shift_of[clue] = shift
            step.bits_in_use |= mask << shift
            opening += as_int(field.need[clue]) << shift
        shift = as_int(graph.shift_of[clue])
        step.shifts[index], step.masks[index] = shift, mask
        per_mine -= 1 << shift
        freed |= (mask << shift) * (room_after == 0)
    step.opening, step.per_mine = opening, per_mine
    step.bits_in_use &= ~freed
    return True


@kernel
def _fill_group(graph: Graph, group: CellGroup, layer: int) -> bool:
    """From each node of the newest layer, put every number of mines that the clues allow into the group."""
    step, next_layer = graph.step, graph.node_count
    most_new = (next_layer - layer) * (group.cell_count + 1)
    if next_layer + most_new > MAX_NODES or graph.edge_count + most_new > MAX_EDGES:
        return False
    slots = 16
    while slots < 2 * most_new:
        slots *= 2
    for slot in range(slots):
        graph.lookup[slot] = 0
    for source in range(layer, next_layer):
        key = graph.nodes[source].key + step.opening
        fewest, most = 0, group.cell_count
        for index in range(group.clue_count):
            need = key >> step.shifts[index] & step.masks[index]
            fewest, most = max(fewest, need - group.room_after[index]), min(most, need)
        for mines in range(fewest, most + 1):
            target = _node_for(graph, key + mines * step.per_mine, slots)
            ways = graph.nodes[target].ways_in + graph.nodes[source].ways_in * CHOOSE[group.cell_count, mines]
            # A node held at the limit either leads to no end, and weighs nothing, or makes the sweep give up.
            graph.nodes[target].ways_in = min(ways, MAX_LAYOUTS)
            edge = graph.edges[graph.edge_count]
            edge.source, edge.target, edge.mines = source, target, mines
            graph.edge_count += 1
    return True


@kernel
def _node_for(graph: Graph, key: int, slots: int) -> int:
    """The node of the layer being built that has this key, made if need be."""
    slot = ((key ^ key >> 29) * _HASH_FACTOR) >> 40 & (slots - 1)
    while graph.lookup[slot]:
        if graph.nodes[graph.lookup[slot]].key == key:
            return as_int(graph.lookup[slot])
        slot = (slot + 1) & (slots - 1)
    graph.lookup[slot] = node = graph.node_count
    graph.nodes[node].key, graph.nodes[node].ways_in = key, 0.0
    graph.node_count += 1
    return node
