"""Draws 64 layouts at once. Each spot gets a word, whose bit k tells whether sample k has a mine there.

The samples walk each component's graph together, and part at every node by the weights of its edges.
Components and interior cells are drawn independently, so a sample may miss the mine total. That is
good enough to choose between safe clicks, and nothing is ever proven from it.
"""

from typing import Annotated

import numpy as np

from bot.solver.count.enumeration import Count
from bot.solver.count.frontier import FIRST_GROUP, INTERIOR, MINE_GROUP, CellGroup
from bot.solver.count.sweep import CHOOSE, MAX_NODES
from bot.solver.field import MAX_SPOTS, Field
from bot.support.compiling.kernels import Array, Record, as_int, kernel

SAMPLES = 64
EVERY_SAMPLE = -1
_SHUFFLE_BITS = 9


def _random_subsets() -> Array:
    """For each size from 0 to 64, words with so many bits set."""
    order = np.random.RandomState(0).rand(1 << _SHUFFLE_BITS, SAMPLES).argsort()
    return np.pad(np.cumsum(np.int64(1) << order.T, axis=0), ((1, 0), (0, 0))).copy()


_SUBSETS = _random_subsets()


class Samples(Record):
    dice: int
    mined: Annotated[Array, int, MAX_SPOTS]
    at_node: Annotated[Array, int, MAX_NODES]  # the samples that have reached each node
    owing: Annotated[Array, int, 9]  # the samples that have so many mines to put into the current group


@kernel
def draw_samples(field: Field, count: Count, samples: Samples) -> None:
    """Fill in `samples.mined`. The count must be the field's."""
    frontier = count.frontier
    for spot in range(field.spots):
        group = frontier.group_of[spot]
        if group == INTERIOR:
            samples.mined[spot] = some_samples(samples, count.risk[INTERIOR])
        else:
            samples.mined[spot] = EVERY_SAMPLE if group == MINE_GROUP else 0
    for node in range(count.graph.node_count):
        samples.at_node[node] = 0
    for component in range(frontier.component_count):
        samples.at_node[count.graph.spans[component].first_node] = EVERY_SAMPLE
    for index in range(FIRST_GROUP, frontier.stop_group):
        _follow_edges(count, samples, index)
        _fill_group(samples, frontier.groups[index])


@kernel
def some_samples(samples: Samples, share: float) -> int:
    """A random share of the samples."""
    samples.dice = samples.dice * 6364136223846793005 + 1442695040888963407  # Knuth's generator
    shuffle = samples.dice >> 64 - _SHUFFLE_BITS & (1 << _SHUFFLE_BITS) - 1
    return as_int(_SUBSETS[int(share * SAMPLES + 0.5), shuffle])


@kernel
def _follow_edges(count: Count, samples: Samples, group: int) -> None:
    """Move each sample along one of the group's edges. Those that leave a node lie together."""
    graph, cells = count.graph, count.frontier.groups[group].cell_count
    for mines in range(cells + 1):
        samples.owing[mines] = 0
    source, weight_left = -1, 0.0
    for place in range(graph.first_edge[group], graph.stop_edge[group]):
        edge = graph.edges[place]
        if edge.source != source:
            source, weight_left = as_int(edge.source), graph.nodes[edge.source].ways_out
        weight = CHOOSE[cells, edge.mines] * graph.nodes[edge.target].ways_out
        if weight > 0 and samples.at_node[source]:
            moving = samples.at_node[source] & some_samples(samples, weight / max(weight_left, weight))
            samples.at_node[source] ^= moving
            samples.at_node[edge.target] |= moving
            samples.owing[edge.mines] |= moving
            weight_left -= weight


@kernel
def _fill_group(samples: Samples, group: CellGroup) -> None:
    for member in range(group.cell_count):
        room = group.cell_count - member
        for mines in range(1, room + 1):
            if samples.owing[mines]:
                placing = samples.owing[mines] & some_samples(samples, mines / room)
                samples.mined[group.spots[member]] |= placing
                samples.owing[mines] ^= placing
                samples.owing[mines - 1] |= placing
