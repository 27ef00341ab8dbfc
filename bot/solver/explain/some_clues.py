"""Tries a position with only some of its clues, to find those that matter."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from bot.board.position import Position
from bot.board.rules import Cell
from bot.solver.count.enumeration import Count, count_layouts, risk_at
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.deduce.subtraction import apply_subtraction
from bot.solver.field import MUTED_TILE, NO_TOTAL, UNKNOWN, Field, load_tiles, spot_at

_WORK_PER_CELL = 4


class ClueTrials:
    """For a position with no open side. Its total counts, even an assumed one."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._muted = np.where(position.opened, np.int8(MUTED_TILE), position.tiles)
        self.work = 0  # nodes and cells, in all trials so far

    def fits(self, clues: list[Cell]) -> bool:
        """Whether any layout fits these clues."""
        field, count = self._loaded(clues), Count.scratch()
        fits = apply_single_clues(field) and count_layouts(field, count)
        self.work += int(count.graph.node_count)
        return fits

    def prove_singly(self, clues: list[Cell], cell: Cell) -> bool:
        """Whether these clues make the cell certain, one clue at a time."""
        field = self._loaded(clues)
        return apply_single_clues(field) and bool(field.state[spot_at(field, *cell)] != UNKNOWN)

    def prove_in_pairs(self, clues: list[Cell], cell: Cell) -> bool:
        field, unknown_before = self._loaded(clues), None
        while apply_single_clues(field) and (unknown := int(field.unknown_count)) != unknown_before:
            unknown_before = unknown
            apply_subtraction(field)
        return bool(field.state[spot_at(field, *cell)] != UNKNOWN)

    def prove_by_counting(self, clues: list[Cell], cell: Cell) -> bool:
        return self.fits(clues) and risk_at(Count.scratch(), spot_at(Field.scratch(), *cell)) in (0, 1)

    def _loaded(self, clues: list[Cell]) -> Field:
        tiles, mines = self._muted.copy(), self._position.mines
        if clues:
            kept = tuple(np.array(clues).T)
            tiles[kept] = self._position.tiles[kept]
        tiles.flags.writeable = False  # as a position's are, so that one compiled kernel serves both
        load_tiles(Field.scratch(), tiles, NO_TOTAL if mines is None else mines)
        self.work += _WORK_PER_CELL * tiles.size
        return Field.scratch()


Item = TypeVar("Item")


def fewest(
    items: Sequence[Item], suffice: Callable[[list[Item]], bool], give_up: Callable[[], bool]
) -> list[Item]:
    """Drop ever shorter runs of `items` for as long as the rest still suffice.

    After `give_up` the result still suffices, but is longer than it need be.

    >>> fewest(range(100), lambda kept: {7, 42} <= set(kept), give_up=lambda: False)
    [7, 42]
    """
    kept, run = list(items), len(items)
    while run:
        start = 0
        while start < len(kept) and not give_up():
            rest = kept[:start] + kept[start + run :]
            if suffice(rest):
                kept = rest
            else:
                start += run
        run //= 2
    return kept
