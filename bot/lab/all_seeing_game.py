"""Clears a board whose mines are known, as far as deduction goes from the cells it is told to open.

The deduction stages see the field alone. The layout only supplies the number of each opened cell.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from bot.board.layout import Layout
from bot.board.position import Mask, Tiles
from bot.board.rules import Cell
from bot.lab.study_rules import Deduction
from bot.solver.count.enumeration import Count, count_layouts, settle_certain
from bot.solver.deduce.rref import Matrix, apply_rref
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.deduce.subtraction import apply_subtraction
from bot.solver.field import (
    NO_SPOT,
    NO_TOTAL,
    UNKNOWN,
    WALL,
    Field,
    as_grid,
    cell_at,
    clear,
    copy_field,
    reveal,
    settle,
    spot_at,
)
from bot.support.compiling.kernels import as_bool, as_int, kernel

_COIN_TOSS = Layout.from_rows(["*.", "..", ".."])


class AllSeeingGame:
    """
    >>> game = AllSeeingGame(Deduction.COMPLETE).begin(Layout.from_rows(["*.", "..", ".."]))
    >>> game.open((2, 0))
    >>> game.closed.tolist()
    [[False, True], [False, False], [False, False]]
    """

    def __init__(self, deduction: Deduction, use_total: bool = False) -> None:
        self._field = Field.new()
        self._use_total = use_total
        self._stages = {
            Deduction.SINGLE: [],
            Deduction.SUBTRACTION: [self._subtract],
            Deduction.RREF: [self._reduce],
            Deduction.COMPLETE: [self._subtract, self._enumerate],  # subtraction only saves time
        }[deduction] + [self._apply_total] * use_total
        # This compiles every kernel now, and not in each worker of a run.
        self.begin(_COIN_TOSS).open((2, 0))
        self.open(self.most_known)

    def begin(self, layout: Layout) -> "AllSeeingGame":
        """Cover a board. One object serves for many, which saves making its records anew."""
        spec = layout.spec
        clear(self._field, spec.width, spec.height, spec.mines if self._use_total else NO_TOTAL)
        self.layout, self.left_to_open = layout, spec.cells - spec.mines
        self.exact = True  # until a stage meets its work limit, and so may have proven too little
        return self

    def copy(self, other: "AllSeeingGame") -> "AllSeeingGame":
        """Take over the other's board and all that is known about it."""
        copy_field(other._field, self._field)
        self.layout, self.left_to_open, self.exact = other.layout, other.left_to_open, other.exact
        return self

    @property
    def unknown(self) -> Mask:
        """Neither opened nor a proven mine."""
        unknown: Mask = as_grid(self._field, self._field.state) == UNKNOWN
        return unknown

    @property
    def closed(self) -> Mask:
        """The safe cells that are still to be opened."""
        return self.unknown & ~self.layout.mined

    @property
    def most_known(self) -> Cell:
        """The first closed cell with the most neighbours that are opened or proven mines."""
        return _most_known(self._field, self.layout.mined)

    def open(self, *cells: Cell) -> None:
        """Open these safe cells, and deduce until stuck."""
        for _ in self._rounds(cells):
            pass

    def gets_stuck(self, cells: Iterable[Cell], short_of: Mask) -> bool:
        """Whether opening `cells` provably leaves the board unfinished, and all of `short_of` closed."""
        for _ in self._rounds(cells):
            if not self.exact or (short_of & ~self.unknown).any():
                return False
        return self.exact and self.left_to_open > 0

    def _rounds(self, cells: Iterable[Cell]) -> Iterator[None]:
        """Single clues until stuck, then a stronger stage, and after any progress from the top again."""
        for row, col in cells:
            _grant(self._field, row, col)
        while True:
            opened, unknown = _open_by_single_clues(self._field, self.layout.numbers)
            self.left_to_open -= opened
            yield
            if not self.left_to_open or not self._gets_further(unknown):
                return

    def _gets_further(self, unknown: int) -> bool:
        for stage in self._stages:
            stage()
            if _unknown_count(self._field) < unknown:
                return True
        return False

    def _subtract(self) -> None:
        apply_subtraction(self._field)

    def _reduce(self) -> None:
        matrix = Matrix.scratch()
        apply_rref(self._field, matrix)
        self.exact &= bool(matrix.within_limits)

    def _enumerate(self) -> None:
        count = Count.scratch()
        count_layouts(self._field, count)
        settle_certain(self._field, count)
        self.exact &= bool(count.exact)

    def _apply_total(self) -> None:
        """The total as one more single clue: once all mines are proven, the rest is safe."""
        if self._field.mines_left == 0:
            for row, col in np.argwhere(self.unknown).tolist():
                _grant(self._field, row, col)


@kernel
def _unknown_count(field: Field) -> int:
    """Python takes several times as long to read a record's field as to call this."""
    return field.unknown_count


@kernel
def _most_known(field: Field, mined: Mask) -> Cell:
    best, most = as_int(NO_SPOT), -1
    for spot in range(field.spots):
        if field.state[spot] == UNKNOWN and not mined[cell_at(field, spot)]:
            known = 0
            for step in field.steps:
                known += field.state[spot + step] != UNKNOWN and field.state[spot + step] != WALL
            if known > most:
                best, most = spot, known
    return cell_at(field, best)


@kernel
def _grant(field: Field, row: int, col: int) -> None:
    spot = spot_at(field, row, col)
    if field.state[spot] == UNKNOWN:
        settle(field, spot, as_bool(False))


@kernel
def _open_by_single_clues(field: Field, numbers: Tiles) -> tuple[int, int]:
    """Open safe cells until single clues prove no more. Returns how many, and how many stay unknown."""
    opened = 0
    while apply_single_clues(field) and field.safe_count:
        field.safe_count -= 1
        spot = as_int(field.safe[field.safe_count])
        reveal(field, spot, as_int(numbers[cell_at(field, spot)]))
        opened += 1
    return opened, field.unknown_count
