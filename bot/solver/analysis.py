"""What can be known about a position: its certain cells, and each cell's chance of being a mine."""

import dataclasses
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Position, Tiles, cells_of
from bot.board.rules import Cell
from bot.board.total import MineTotal, TotalSource
from bot.compiled import kernel
from bot.errors import BadInputError
from bot.solver.count.enumeration import NEARLY_ONE, TINY, Count, count_layouts, risk_at
from bot.solver.deduce.order import deduce
from bot.solver.deduce.rref import Matrix
from bot.solver.explain.contradictions import diagnose
from bot.solver.field import SAFE, Field, as_grid, load, spot_at


@dataclasses.dataclass(frozen=True, eq=False)
class Analysis:
    """`safe` and `mined` are proven even if `exact` is false; there may then be more of them."""

    safe: set[Cell]
    mined: set[Cell]
    wrong_flags: set[Cell]
    probability: NDArray[np.float64]  # of a mine; nan where opened
    exact: bool
    safe_if_assumed: set[Cell] = dataclasses.field(default_factory=set)  # only with the assumed total
    mined_if_assumed: set[Cell] = dataclasses.field(default_factory=set)
    total: MineTotal = dataclasses.field(default_factory=MineTotal)  # the one that was really used


class Deduced(NamedTuple):
    """What deduction found. The records are this thread's, and last until its next deduction."""

    position: Position  # with its doubtful cells covered, and the total that was used
    field: Field
    counted: Count
    if_assumed: set[Cell]  # settled in the field, but only by an assumed total

    def safe(self) -> list[Cell]:
        cells = cells_of(as_grid(self.field, self.field.state) == SAFE)
        return [cell for cell in cells if cell not in self.position.doubtful]


def analyze(position: Position) -> Analysis:
    """Everything that the numbers and the mine total prove. Flags and doubtful cells are not trusted.

    >>> analysis = analyze(Position.from_rows(["121", "F.F", "F.."], mines=2))
    >>> sorted(analysis.mined), analysis.wrong_flags
    ([(1, 0), (1, 2)], {(2, 0)})
    """
    found = deduce_position(position)
    probability = _probabilities(found)
    return Analysis(
        safe=set(cells_of(probability == 0)),
        mined=set(cells_of(probability == 1)),
        wrong_flags=set(cells_of((probability == 0) & position.flagged)),
        probability=probability,
        exact=bool(found.counted.exact),
        safe_if_assumed={cell for cell in found.if_assumed if probability[cell] == TINY},
        mined_if_assumed={cell for cell in found.if_assumed if probability[cell] == NEARLY_ONE},
        total=found.position.total,
    )


def mine_probabilities(position: Position) -> NDArray[np.float64]:
    """Each cell's chance of being a mine, nan where opened. Only a proven cell gets 0 or 1.

    >>> mine_probabilities(Position.from_rows(["11", ".."], mines=1)).tolist()
    [[nan, nan], [0.5, 0.5]]
    """
    return _probabilities(deduce_position(position))


def safe_cells(position: Position) -> list[Cell]:
    """For play: what the cheapest stage finds safe, by an assumed total if need be. No total is dropped."""
    return deduce_position(position, for_play=True).safe()


def prove_all(position: Position) -> tuple[Field, Count]:
    """This thread's field with every certain cell settled, and the count of what is left."""
    _, field, count, _ = deduce_position(position)
    count_layouts(field, count)
    return field, count


def trusted(position: Position) -> Position:
    """The position that a caller gave, with its doubtful cells covered."""
    if not isinstance(position, Position):
        raise BadInputError(
            f"Expected a Position, not {type(position).__name__}. "
            "Use Position.from_rows(rows), or the .position of a screenshot's reading."
        )
    return position.with_doubts_covered()


def deduce_position(position: Position, for_play: bool = False) -> Deduced:
    """An assumed total comes in last, so that what rests on it can be told apart."""
    position, if_assumed = trusted(position), set[Cell]()
    field, matrix, count = load(Field.scratch(), position), Matrix.scratch(), Count.scratch()
    fits = deduce(field, matrix, count, for_play)
    if fits and position.total.source is TotalSource.ASSUMED:
        proven, field.has_total = as_grid(field, field.state).copy(), True
        fits = deduce(field, matrix, count, for_play)
        if_assumed = set(cells_of(as_grid(field, field.state) != proven)) - position.doubtful
    if fits:
        return Deduced(position, field, count, if_assumed)
    if position.total.may_be_dropped and not for_play:
        return deduce_position(position.with_mines(position.total.dropped()))
    raise diagnose(position)


def _probabilities(found: Deduced) -> NDArray[np.float64]:
    probability = np.empty(found.position.tiles.shape)
    _write_risks(found.field, found.counted, found.position.tiles, probability)
    for cell in (*found.if_assumed, *found.position.doubtful):
        probability[cell] = min(max(probability[cell], TINY), NEARLY_ONE)
    return probability


@kernel
def _write_risks(field: Field, count: Count, tiles: Tiles, probability: NDArray[np.float64]) -> None:
    for row in range(field.height):
        for col in range(field.width):
            opened = tiles[row, col] <= LARGEST_NUMBER
            probability[row, col] = np.nan if opened else risk_at(count, spot_at(field, row, col))
