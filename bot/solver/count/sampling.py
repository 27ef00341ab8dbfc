"""Draws one of a position's layouts, each as likely as any other, by walking its count backwards."""

from bot.solver.count.enumeration import Count
from bot.solver.count.frontier import INTERIOR
from bot.solver.count.sweep import CHOOSE
from bot.solver.field import MINE, Field
from bot.support.compiling.kernels import Array, Record, as_int, kernel, scramble


class Dice(Record):
    state: int


@kernel
def roll(dice: Dice) -> float:
    """Uniform from 0 up to 1."""
    dice.state = scramble(dice.state)
    return (dice.state & (2**53 - 1)) / 2**53


@kernel
def _is_drawn(dice: Dice, weight: float, total: float) -> bool:
    """Keeping the last item for which this holds, with `total` the weight so far, draws by weight."""
    return weight > 0 and roll(dice) * total < weight


@kernel
def draw_layout(field: Field, count: Count, dice: Dice, mined: Array) -> None:
    """Fill in `mined` by spot. The count must be exact, and the field must have a total."""
    components = count.frontier.component_count
    held, total, mines = count.ranges[components], 0.0, 0
    for extra in range(held.length):
        weight = count.before[held.start + extra] * count.after[held.start + extra]
        total += weight
        if _is_drawn(dice, weight, total):
            mines = held.fewest + extra
    inside, room = field.mines_left - mines, count.frontier.interior_count
    for spot in range(field.spots):
        mined[spot] = field.state[spot] == MINE
        if count.frontier.group_of[spot] == INTERIOR:
            mined[spot] = roll(dice) * room < inside
            inside, room = inside - mined[spot], room - 1
    for index in range(components - 1, -1, -1):
        end = _draw_end(count, dice, index, mines)
        mines -= count.graph.nodes[end].key
        _draw_path(count, dice, index, end, mined)


@kernel
def _draw_end(count: Count, dice: Dice, index: int, mines: int) -> int:
    """How component `index` ends, given that it and those before it hold `mines`."""
    span, held, total, drawn = count.graph.spans[index], count.ranges[index], 0.0, 0
    for end in range(span.first_end, span.stop_node):
        extra = mines - count.graph.nodes[end].key - held.fewest
        if 0 <= extra < held.length:
            weight = count.graph.nodes[end].ways_in * count.before[held.start + extra]
            total += weight
            if _is_drawn(dice, weight, total):
                drawn = end
    return drawn


@kernel
def _draw_path(count: Count, dice: Dice, index: int, node: int, mined: Array) -> None:
    graph, component = count.graph, count.frontier.components[index]
    for group_index in range(component.stop_group - 1, component.first_group - 1, -1):
        group, total, source, mines = count.frontier.groups[group_index], 0.0, 0, 0
        for edge in graph.edges[graph.first_edge[group_index] : graph.stop_edge[group_index]]:
            if edge.target == node:
                weight = graph.nodes[edge.source].ways_in * CHOOSE[group.cell_count, edge.mines]
                total += weight
                if _is_drawn(dice, weight, total):
                    source, mines = as_int(edge.source), as_int(edge.mines)
        for member in range(group.cell_count):
            mined[group.spots[member]] = roll(dice) * (group.cell_count - member) < mines
            mines -= as_int(mined[group.spots[member]])
        node = source
