"""The short form of a proof from the mine total: numbers that share no cell, and add up to what is left."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bot.board.rules import Cell
from bot.solver.explain.steps import Equation, Undecided

_MOST_CLUES = 48  # the search is exponential at worst


class CountProof(NamedTuple):
    """The `others` are all safe if the clues take every mine, and else all mines.

    The total says no more than that, so whatever else it proves then follows from the numbers.
    """

    clues: list[Cell]
    mines: int  # that these clues need
    others: list[Cell]  # the undecided cells that none of them touches


def count_proof(undecided: Undecided, cell: Cell | None = None) -> CountProof | None:
    """One with `cell` among its others, if there is any. None if adding up does not suffice.

    >>> pair = Equation({(0, 0): 1, (0, 2): 1}, 1)
    >>> count_proof(Undecided([(0, 0), (0, 2), (0, 3)], 1, {(0, 1): pair}))
    CountProof(clues=[(0, 1)], mines=1, others=[(0, 3)])
    """
    distinct = {frozenset(each.terms): clue for clue, each in reversed(undecided.equations.items())}
    if len(distinct) > _MOST_CLUES:
        return None
    for spared in dict.fromkeys((cell, None)):
        usable = {clue: undecided.equations[clue] for cells, clue in distinct.items() if spared not in cells}
        mines = {clue: each.right_side for clue, each in usable.items()}
        gaps = {clue: len(each.terms) - each.right_side for clue, each in usable.items()}
        for weights, left in (mines, undecided.mines), (gaps, len(undecided.cells) - undecided.mines):
            weight, clues = _heaviest_apart(usable, weights)
            others = set(undecided.cells).difference(*(usable[clue].terms for clue in clues))
            if weight == left and others:
                return CountProof(sorted(clues), sum(mines[clue] for clue in clues), sorted(others))
    return None


def _heaviest_apart(
    equations: Mapping[Cell, Equation], weights: Mapping[Cell, int]
) -> tuple[int, tuple[Cell, ...]]:
    """Of the sets of clues that share no cell, the one with the most weight."""

    @cache
    def best(clues: tuple[Cell, ...]) -> tuple[int, tuple[Cell, ...]]:
        if not clues:
            return 0, ()
        first, cells = clues[0], equations[clues[0]].terms.keys()
        weight, apart = best(tuple(clue for clue in clues[1:] if cells.isdisjoint(equations[clue].terms)))
        taken = weight + weights[first], (first, *apart)
        return max(taken, best(clues[1:]), key=lambda found: (found[0], -len(found[1])))

    return best(tuple(sorted(equations)))
