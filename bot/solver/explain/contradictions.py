"""Finds the few clues to blame when a position fits no layout."""

from collections.abc import Sequence

import numpy as np

from bot.board.position import Position, cells_of
from bot.board.rules import Cell
from bot.errors import BadInputError
from bot.solver.count.enumeration import Count, count_layouts
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.explain.smallest_subset import fewest
from bot.solver.field import MUTED_TILE, NO_TOTAL, Field, load_tiles

_MAX_WORK = 60_000_000  # nodes and cells; past it the list of clues is right, but not the shortest
_WORK_PER_CELL = 4
_MAX_NAMED = 12


class ImpossiblePositionError(BadInputError):
    """No layout fits. `clues` cannot all be right, alone or together with the mine total."""

    def __init__(self, message: str, clues: Sequence[Cell] = ()) -> None:
        super().__init__(message)
        self.clues = list(clues)


def diagnose(position: Position) -> ImpossiblePositionError:
    clues = cells_of(position.opened)
    total_at_fault = position.mines is not None and _fits(position.with_mines(None), clues)
    clues = _fewest_that_clash(position if total_at_fault else position.with_mines(None), clues)
    named = ", ".join(f"the {position.tiles[cell]} at {cell}" for cell in clues[:_MAX_NAMED])
    if len(clues) > _MAX_NAMED:
        named += f" and {len(clues) - _MAX_NAMED} more"
    if total_at_fault:
        return ImpossiblePositionError(
            f"No layout with a total of {position.mines} mines fits {named or 'the covered cells'}. "
            "Check the mine total (--mines sets it) and the numbers; cells are (row, col) from 0.",
            clues,
        )
    return ImpossiblePositionError(
        f"No layout fits {named}. Check the board there; cells are (row, col) from 0.", clues
    )


def _fewest_that_clash(position: Position, clues: list[Cell]) -> list[Cell]:
    work = 0

    def clash(kept: list[Cell]) -> bool:
        nonlocal work
        fits = _fits(position, kept)
        work += Count.scratch().graph.node_count + _WORK_PER_CELL * position.tiles.size
        return not fits

    return fewest(clues, clash, give_up=lambda: work > _MAX_WORK)


def _fits(position: Position, clues: list[Cell]) -> bool:
    tiles = np.where(position.opened, np.int8(MUTED_TILE), position.tiles)
    if clues:
        kept = tuple(np.array(clues).T)
        tiles[kept] = position.tiles[kept]
    tiles.flags.writeable = False  # as a position's are, so that one compiled kernel serves both
    field = Field.scratch()
    load_tiles(field, tiles, NO_TOTAL if position.mines is None else position.mines)
    return apply_single_clues(field) and count_layouts(field, Count.scratch())
