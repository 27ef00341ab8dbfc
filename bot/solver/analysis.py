"""What can be known about a position: its certain cells, and each cell's chance of being a mine."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Position, Tiles, cells_of
from bot.board.rules import Cell
from bot.compiled import kernel
from bot.solver.count.enumeration import Count, count_layouts, risk_at, settle_certain, unmute
from bot.solver.deduce.rref import Matrix, apply_rref
from bot.solver.explain.contradictions import diagnose
from bot.solver.field import SAFE, Field, apply_single_clues, as_grid, load, spot_at


@dataclass(frozen=True, eq=False)
class Analysis:
    """`safe` and `mined` are proven even if `exact` is false; there may then be more of them."""

    safe: set[Cell]
    mined: set[Cell]
    wrong_flags: set[Cell]
    probability: NDArray[np.float64]  # of a mine; nan where opened
    exact: bool


def analyze(position: Position) -> Analysis:
    """Everything that the numbers and the mine total prove. Flags are not trusted.

    >>> analysis = analyze(Position.from_rows(["121", "F.F", "F.."], mines=2))
    >>> sorted(analysis.mined), analysis.wrong_flags
    ([(1, 0), (1, 2)], {(2, 0)})
    """
    field = _after_single_clues(position)
    _apply_rref(position, field)
    count = _count(position, field)
    probability = _probabilities(position, field, count)
    return Analysis(
        safe=set(cells_of(probability == 0)),
        mined=set(cells_of(probability == 1)),
        wrong_flags=set(cells_of((probability == 0) & position.flagged)),
        probability=probability,
        exact=bool(count.exact),
    )


def mine_probabilities(position: Position) -> NDArray[np.float64]:
    """Each cell's chance of being a mine, nan where opened. Only a proven cell gets 0 or 1.

    >>> mine_probabilities(Position.from_rows(["11", ".."], mines=1)).tolist()
    [[nan, nan], [0.5, 0.5]]
    """
    field = _after_single_clues(position)
    return _probabilities(position, field, _count(position, field))


def safe_cells(position: Position) -> list[Cell]:
    """The safe cells from the cheapest stage that finds any. Empty only if none can be proven."""
    field = _after_single_clues(position)
    if not field.safe_count:
        _apply_rref(position, field)
    if not field.safe_count:
        settle_certain(field, _count(position, field))
    return cells_of(as_grid(field, field.state) == SAFE)


def prove_all(position: Position) -> tuple[Field, Count]:
    """This thread's field with every certain cell settled, and the count of what is left."""
    field = _after_single_clues(position)
    while settle_certain(field, count := _count(position, field)):
        unmute(field)
        if not apply_single_clues(field):
            raise diagnose(position)
    unmute(field)
    return field, count


def _after_single_clues(position: Position) -> Field:
    field = load(Field.scratch(), position)
    if not apply_single_clues(field):
        raise diagnose(position)
    return field


def _apply_rref(position: Position, field: Field) -> None:
    if not (apply_rref(field, Matrix.scratch()) and apply_single_clues(field)):
        raise diagnose(position)


def _count(position: Position, field: Field) -> Count:
    count = Count.scratch()
    if not count_layouts(field, count):
        raise diagnose(position)
    return count


def _probabilities(position: Position, field: Field, count: Count) -> NDArray[np.float64]:
    probability = np.empty(position.tiles.shape)
    _write_risks(field, count, position.tiles, probability)
    return probability


@kernel
def _write_risks(field: Field, count: Count, tiles: Tiles, probability: NDArray[np.float64]) -> None:
    for row in range(field.height):
        for col in range(field.width):
            opened = tiles[row, col] <= LARGEST_NUMBER
            probability[row, col] = np.nan if opened else risk_at(count, spot_at(field, row, col))
