"""What can be known about a position: its certain cells, and each cell's chance of being a mine."""

import dataclasses
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Position, Tiles, cells_of
from bot.board.rules import Cell, standard_total
from bot.board.total import MineTotal, TotalSource
from bot.solver.count.enumeration import NEARLY_ONE, TINY, Count, count_layouts, risk_at
from bot.solver.deduce.order import deduce
from bot.solver.deduce.rref import Matrix
from bot.solver.explain.contradictions import ImpossiblePositionError, diagnose
from bot.solver.field import (
    MUTED_TILE,
    NO_TOTAL,
    SAFE,
    UNKNOWN,
    Field,
    as_grid,
    load,
    load_tiles,
    settle,
    spot_at,
)
from bot.solver.open_sides import Padded, as_whole, at_open_side
from bot.support.compiling.kernels import compiled_if_slow, kernel
from bot.support.errors import BadInputError
from bot.support.language import _


@dataclasses.dataclass(frozen=True, eq=False)
class Analysis:
    """`safe` and `mined` are proven even if `exact` is false; there may then be more of them."""

    safe: set[Cell]
    mined: set[Cell]
    wrong_flags: set[Cell]
    probability: NDArray[np.float64]  # of a mine; nan where opened
    exact: bool
    # Certain only with an assumed total, or if the open sides are true edges.
    safe_if_assumed: set[Cell] = dataclasses.field(default_factory=set)
    mined_if_assumed: set[Cell] = dataclasses.field(default_factory=set)
    total: MineTotal = dataclasses.field(default_factory=MineTotal)  # the one that was really used
    may_be_whole: bool = True  # false if the numbers need mines beyond an open side
    taken_as_whole: bool = True  # whether the chances and the move take the open sides for true edges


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
    if trusted(position).open_sides:
        return _analyze_part(trusted(position))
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


def _analyze_part(part: Position) -> Analysis:
    """Only the padded position proves. The whole board gives the chances if its size speaks for it."""
    padded = Padded(part)
    try:
        proven = analyze(padded.position)
    except ImpossiblePositionError:
        raise diagnose(part) from None
    probability = padded.in_view(proven.probability)
    safe, mined = set(cells_of(probability == 0)), set(cells_of(probability == 1))
    analysis = Analysis(
        safe, mined, safe & set(cells_of(part.flagged)), probability, proven.exact, taken_as_whole=False
    )
    try:
        whole = analyze(as_whole(part))
    except ImpossiblePositionError:
        return dataclasses.replace(analysis, may_be_whole=False)
    total = MineTotal() if whole.total.count is None else part.total
    is_usual = total.source is TotalSource.ASSUMED or total.count == standard_total(part.width, part.height)
    if total.count is not None and is_usual:
        likely = np.where(np.isin(probability, (0, 1)), probability, whole.probability.clip(TINY, NEARLY_ONE))
        exact = proven.exact and whole.exact
        analysis = dataclasses.replace(analysis, probability=likely, exact=exact, taken_as_whole=True)
    return dataclasses.replace(
        analysis,
        safe_if_assumed=(whole.safe | whole.safe_if_assumed) - safe,
        mined_if_assumed=(whole.mined | whole.mined_if_assumed) - mined,
        total=total,
    )


def mine_probabilities(position: Position) -> NDArray[np.float64]:
    """Each cell's chance of being a mine, nan where opened. Only a proven cell gets 0 or 1.

    >>> mine_probabilities(Position.from_rows(["11", ".."], mines=1)).tolist()
    [[nan, nan], [0.5, 0.5]]
    """
    if trusted(position).open_sides:
        return analyze(position).probability
    return _probabilities(deduce_position(position))


def safe_cells(position: Position) -> list[Cell]:
    """For play: what the cheapest stage finds safe, by an assumed total if need be. No total is dropped."""
    return deduce_position(position, for_play=True).safe()


def prove_all(position: Position) -> tuple[Field, Count]:
    """This thread's field with every certain cell settled, and the count of what is left."""
    found = deduce_position(position)
    count_layouts(found.field, found.counted)
    return found.field, found.counted


def trusted(position: Position) -> Position:
    """The position that a caller gave, with its doubtful cells covered."""
    if not isinstance(position, Position):
        raise BadInputError(
            _(
                "Expected a Position, not {kind}. "
                "Use Position.from_rows(rows), or the .position of a screenshot's reading."
            ).format(kind=type(position).__name__)
        )
    return position.with_doubts_covered()


@compiled_if_slow
def deduce_position(position: Position, for_play: bool = False) -> Deduced:
    """An assumed total comes in last, so that what rests on it can be told apart."""
    position, if_assumed = trusted(position), set[Cell]()
    if position.open_sides:
        return _deduce_part(position)
    until_safe = for_play and not position.doubtful  # the first safe cell may be a doubtful one
    field, matrix, count = load(Field.scratch(), position), Matrix.scratch(), Count.scratch()
    fits = deduce(field, matrix, count, until_safe)
    if fits and position.total.source is TotalSource.ASSUMED:
        proven, field.has_total = as_grid(field, field.state).copy(), True
        fits = deduce(field, matrix, count, until_safe)
        if_assumed = set(cells_of(as_grid(field, field.state) != proven)) - position.doubtful
    if fits:
        return Deduced(position, field, count, if_assumed)
    if position.total.may_be_dropped and not for_play:
        return deduce_position(position.with_mines(position.total.dropped()))
    raise diagnose(position)


def _deduce_part(part: Position) -> Deduced:
    """A field has walls, so it gets what the padded position proves, but no number at an open side."""
    analysis, field, count = _analyze_part(part), Field.scratch(), Count.scratch()
    tiles = np.where(part.opened & at_open_side(part), np.int8(MUTED_TILE), part.tiles)
    tiles.flags.writeable = False  # as a position's are, so that one compiled kernel serves both
    load_tiles(field, tiles, NO_TOTAL)
    for cell in analysis.safe | analysis.mined:
        if field.state[spot := spot_at(field, *cell)] == UNKNOWN:
            settle(field, spot, cell in analysis.mined)
    deduce(field, Matrix.scratch(), count, False)
    return Deduced(part.with_mines(None), field, count, set())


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
