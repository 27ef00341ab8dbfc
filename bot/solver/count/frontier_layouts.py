"""The frontier's layouts: their exact number, and any of them by its rank.

The sweep's graph is counted again, in Python's unbounded integers. Knowing how many layouts lie
behind each edge, one can walk back from the end straight to the layout of any rank.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb
from typing import TypeVar

from bot.board.position import Position, cells_of, count_around
from bot.board.rules import Cell
from bot.solver.analysis import prove_all
from bot.solver.count.enumeration import Count
from bot.solver.field import MINE, Field, as_grid, cell_at
from bot.solver.open_sides import Padded
from bot.support.errors import SweepbotError
from bot.support.language import _

MAX_STEPS = 1_000_000  # edges, or sums over components: a few seconds

Option = TypeVar("Option")


class TooManyLayoutsError(SweepbotError):
    def __init__(self) -> None:
        super().__init__(_("This position is too tangled to count the ways in which its mines can lie."))


class FrontierLayouts:
    """The ways to put mines on the covered cells that touch a number, such that the total can be met.

    Those cells may lie just beyond an open side. The whole board's count is then None.

    >>> layouts = FrontierLayouts(Position.from_rows([".1...."], mines=2))
    >>> layouts.count, layouts.board_count, sorted(layouts.first(5))
    (2, 6, [[(0, 0)], [(0, 2)]])
    """

    def __init__(self, position: Position) -> None:
        self._padded, is_whole = Padded(position.with_doubts_covered()), not position.open_sides
        field, count = prove_all(position := self._padded.position)
        if not count.exact or count.graph.edge_count > MAX_STEPS:
            raise TooManyLayoutsError
        on_frontier = (count_around(position.opened) > 0) & ~position.opened & ~position.shown_mines
        self.cells = list(map(self._padded.original, cells_of(on_frontier)))
        self._proven = cells_of(on_frontier & (as_grid(field, field.state) == MINE))
        indexes = range(count.frontier.component_count)
        self._components = [_Component(field, count, index) for index in indexes]
        self._ways_before = _ways_by_mines(self._components)
        inside = _ways_inside(field, int(count.frontier.interior_count), sorted(self._ways_before[-1]))
        self._ways = {mines: self._ways_before[-1][mines] for mines in inside}
        self.count = sum(self._ways.values())
        self.board_count = (
            sum(ways * inside[mines] for mines, ways in self._ways.items()) if is_whole else None
        )

    def first(self, most: int) -> Iterator[list[Cell]]:
        """Up to `most` layouts, those with the fewest mines first. Each is a list of its mines."""
        return map(self._at, range(min(most, self.count)))

    def _at(self, rank: int) -> list[Cell]:
        mined = list(self._proven)
        mines, rank = _pick(self._ways.items(), rank)
        for component, before in zip(self._components[::-1], self._ways_before[-2::-1], strict=True):
            options = ((here, ways * before[mines - here]) for here, ways in component.ways.items())
            here, rank = _pick(options, rank)
            rank, own_rank = divmod(rank, component.ways[here])
            mined += component.at(here, own_rank)
            mines -= here
        return sorted(map(self._padded.original, mined))


class _Component:
    def __init__(self, field: Field, count: Count, index: int) -> None:
        graph, component, span = count.graph, count.frontier.components[index], count.graph.spans[index]
        self._groups: list[list[Cell]] = []
        self._ways_to = Counter({int(span.first_node): 1})
        self._edges_to: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for number in range(component.first_group, component.stop_group):
            group = count.frontier.groups[number]
            cells = [cell_at(field, spot) for spot in group.spots[: group.cell_count].tolist()]
            self._groups.append(cells)
            edges = graph.edges[graph.first_edge[number] : graph.stop_edge[number]]
            for source, target, mines in edges.tolist():
                self._ways_to[target] += self._ways_to[source] * comb(len(cells), mines)
                self._edges_to[target].append((source, mines))
        self._end_of = {int(graph.nodes[end].key): end for end in range(span.first_end, span.stop_node)}
        self.ways = {mines: self._ways_to[end] for mines, end in self._end_of.items()}

    def at(self, mines: int, rank: int) -> list[Cell]:
        """The layout of this rank among those with so many mines."""
        node, mined = self._end_of[mines], list[Cell]()
        for cells in reversed(self._groups):
            edges = self._edges_to[node]
            ways = (self._ways_to[source] * comb(len(cells), mines) for source, mines in edges)
            (node, in_group), rank = _pick(zip(edges, ways, strict=True), rank)
            rank, choice = divmod(rank, comb(len(cells), in_group))
            mined += list(combinations(cells, in_group))[choice]
        return mined


def _pick(options: Iterable[tuple[Option, int]], rank: int) -> tuple[Option, int]:
    """Each option stands for so many layouts. Gives the one that holds `rank`, and the rank within it."""
    for option, layouts in options:
        if rank < layouts:
            return option, rank
        rank -= layouts
    raise IndexError(rank)


def _ways_by_mines(components: list[_Component]) -> list[Counter[int]]:
    """For the first 0, 1, 2... components, the ways in which they can hold each number of mines."""
    tallies, steps = [Counter({0: 1})], 0
    for component in components:
        if (steps := steps + len(tallies[-1]) * len(component.ways)) > MAX_STEPS:
            raise TooManyLayoutsError
        tallies.append(Counter())
        for before, ways_before in tallies[-2].items():
            for here, ways in component.ways.items():
                tallies[-1][before + here] += ways_before * ways
    return tallies


def _ways_inside(field: Field, cells: int, frontier_mines: list[int]) -> dict[int, int]:
    """The ways to fill the interior, for each of the frontier's rising mine counts that leaves any."""
    if not field.has_total:
        return dict.fromkeys(frontier_mines, 2**cells)
    left, inside = int(field.mines_left), dict[int, int]()
    for mines in frontier_mines:
        if 0 <= (rest := left - mines) <= cells:
            # One step on from the last binomial, since each takes milliseconds on a huge board.
            last = inside.get(mines - 1)
            inside[mines] = last * (rest + 1) // (cells - rest) if last else comb(cells, rest)
    return inside
