"""Why each certain cell is certain: a chain of steps, each by the simplest stage that gets further.

A step's equations leave out the cells that earlier steps have proven. To find the clues that a step
rests on, clues are left out for as long as the stage still proves the cell.
"""

from collections.abc import Callable, Collection, Iterator
from enum import StrEnum
from math import gcd
from typing import NamedTuple

import numpy as np

from bot.board.position import Position, Tile, cells_of
from bot.board.rules import Cell
from bot.solver.analysis import Analysis
from bot.solver.count.enumeration import Count, count_layouts, settle_certain
from bot.solver.deduce.rref import Matrix, apply_rref
from bot.solver.deduce.subtraction import subtract_once
from bot.solver.explain.some_clues import fewest
from bot.solver.field import (
    MINE,
    MUTED,
    NO_SPOT,
    OPEN,
    UNKNOWN,
    Field,
    as_grid,
    cell_at,
    copy_field,
    load,
    settle,
)
from bot.solver.open_sides import Padded

MAX_WORK = 300_000_000  # a few seconds; the cells left by then are listed without their reasons
_WORK_PER_TRIAL = 5000
_WORK_PER_NODE = 10

Verdict = dict[int, bool]  # by spot: whether it is a mine


class ProofStage(StrEnum):
    SINGLE = "single"
    SUBTRACTION = "subtraction"
    RREF = "rref"
    ENUMERATION = "enumeration"
    TOTAL = "total"  # enumeration that needs the mine total
    UNTRACED = "untraced"  # proven, but past the work limit for finding out how


class Equation(NamedTuple):
    terms: dict[Cell, int]  # each cell's coefficient, in reading order
    right_side: int


class Undecided(NamedTuple):
    """What is left when the numbers alone prove no more."""

    cells: list[Cell]
    mines: int
    equations: dict[Cell, Equation]  # of every clue that touches those cells


class Step(NamedTuple):
    """Its cells may lie just beyond an open side. For a subtraction, the clue with more mines comes first."""

    stage: ProofStage
    safe: list[Cell]
    mined: list[Cell]
    equations: dict[Cell, Equation]  # by clue
    reduced: list[Equation]  # for RREF: the rows without slack
    undecided: Undecided | None = None  # for the total


def explain(position: Position, analysis: Analysis) -> list[Step]:
    """Steps that between them prove each certain cell of the position's analysis once."""
    position = position.with_doubts_covered().with_mines(analysis.total)
    steps = list(steps_from(position, cells_of(position.opened)))
    told = set(cells_of(position.tiles >= Tile.MINE))  # a lost game shows these itself
    told.update(cell for step in steps for cell in step.safe + step.mined)
    safe, mined = sorted(analysis.safe - told), sorted(analysis.mined - told)
    return [*steps, Step(ProofStage.UNTRACED, safe, mined, {}, [])] if safe or mined else steps


def steps_from(position: Position, clues: Collection[Cell]) -> Iterator[Step]:
    """All that follows from these clues alone, and from the total if it was seen."""
    return _Tracer(Padded(position), clues).steps()


class _Tracer:
    def __init__(self, padded: Padded, clues: Collection[Cell]) -> None:
        self._padded, self._has_total = padded, padded.position.total.is_seen
        self._field, self._trial = load(Field.new(), padded.position), Field.new()
        left_out = padded.position.opened
        for clue in clues:
            left_out[padded.shifted(clue)] = False
        as_grid(self._field, self._field.state)[left_out] = MUTED
        spots = int(self._field.spots)
        self._state, self._need = self._field.state[:spots], self._field.need[:spots]
        self._unknown_around, self._steps = self._field.unknown_around[:spots], self._field.steps.tolist()
        self._work = 0

    def steps(self) -> Iterator[Step]:
        while True:
            yield from self._single_clues()
            if self._work > MAX_WORK:
                return
            step = (
                self._subtraction()
                or self._by_fewest_clues(ProofStage.RREF, self._reduce)
                or self._by_fewest_clues(ProofStage.ENUMERATION, self._enumerate)
                or (self._has_total and self._by_fewest_clues(ProofStage.TOTAL, self._enumerate))
            )
            if not step:
                return
            yield step

    def _single_clues(self) -> Iterator[Step]:
        while decisive := sorted(set(self._field.decisive[: self._field.decisive_count].tolist())):
            self._field.decisive_count = 0
            for clue in decisive:
                if self._state[clue] == OPEN and (spots := self._unknown_spots(clue)):
                    yield self._take(ProofStage.SINGLE, [clue], dict.fromkeys(spots, bool(self._need[clue])))

    def _subtraction(self) -> Step | None:
        copy_field(self._field, self._trial)
        clue, other = subtract_once(self._trial, NO_SPOT)
        return self._take(ProofStage.SUBTRACTION, [clue, other], self._trial_verdict()) if clue else None

    def _by_fewest_clues(self, stage: ProofStage, apply: Callable[[], None]) -> Step | None:
        def verdict_from(clues: list[int]) -> Verdict:
            copy_field(self._field, self._trial)
            self._trial.has_total = stage is ProofStage.TOTAL
            self._trial.state[np.setdiff1d(all_clues, clues).astype(np.intp)] = MUTED
            apply()
            return self._trial_verdict()

        all_clues = self._live_clues()
        if not (proven := list(verdict_from(all_clues))):
            return None
        # All that rests on the total is one step, so that no later step rests on it unsaid.
        wanted = set(proven if stage is ProofStage.TOTAL else proven[:1])
        clues = fewest(
            all_clues, lambda kept: wanted <= verdict_from(kept).keys(), lambda: self._work > MAX_WORK
        )
        return self._take(stage, clues, verdict_from(clues))

    def _reduce(self) -> None:
        apply_rref(self._trial, Matrix.scratch())
        self._work += int(Matrix.scratch().work)

    def _enumerate(self) -> None:
        count = Count.scratch()
        count_layouts(self._trial, count)
        settle_certain(self._trial, count)
        nodes = int(count.graph.node_count) if count.exact else len(count.graph.nodes)
        self._work += _WORK_PER_NODE * nodes

    def _trial_verdict(self) -> Verdict:
        state = self._trial.state[: len(self._state)]
        spots = np.flatnonzero((self._state == UNKNOWN) & (state != UNKNOWN))
        self._work += _WORK_PER_TRIAL + len(state)
        return dict(zip(spots.tolist(), (state[spots] == MINE).tolist(), strict=True))

    def _take(self, stage: ProofStage, clues: list[int], verdict: Verdict) -> Step:
        """Write the step down, and then settle its cells."""
        step = Step(
            stage,
            safe=[self._cell(spot) for spot, is_mine in verdict.items() if not is_mine],
            mined=[self._cell(spot) for spot, is_mine in verdict.items() if is_mine],
            equations={self._cell(clue): self._equation(clue) for clue in clues},
            reduced=list(self._rows_without_slack()) if stage is ProofStage.RREF else [],
            undecided=self._undecided() if stage is ProofStage.TOTAL else None,
        )
        for spot, is_mine in verdict.items():
            settle(self._field, spot, is_mine)
        return step

    def _live_clues(self) -> list[int]:
        clues: list[int] = np.flatnonzero((self._state == OPEN) & (self._unknown_around != 0)).tolist()
        return clues

    def _undecided(self) -> Undecided:
        cells = [self._cell(spot) for spot in np.flatnonzero(self._state == UNKNOWN).tolist()]
        equations = {self._cell(clue): self._equation(clue) for clue in self._live_clues()}
        return Undecided(cells, int(self._field.mines_left), equations)

    def _rows_without_slack(self) -> Iterator[Equation]:
        matrix = Matrix.scratch()
        cells = [self._cell(spot) for spot in matrix.spots[: matrix.cell_count].tolist()]
        for *row, right_side in matrix.rows[: matrix.equation_count, : len(cells) + 1].tolist():
            terms = {cell: value for cell, value in zip(cells, row, strict=True) if value}
            least = sum(min(value, 0) for value in row)
            if terms and right_side in (least, sum(row) - least):
                divisor = gcd(*row) * (1 if terms[min(terms)] > 0 else -1)
                terms = {cell: value // divisor for cell, value in terms.items()}
                yield Equation(terms, right_side // divisor)

    def _equation(self, clue: int) -> Equation:
        cells = [self._cell(spot) for spot in self._unknown_spots(clue)]
        return Equation(dict.fromkeys(cells, 1), int(self._need[clue]))

    def _cell(self, spot: int) -> Cell:
        return self._padded.original(cell_at(self._field, spot))

    def _unknown_spots(self, clue: int) -> list[int]:
        return [clue + step for step in self._steps if self._state[clue + step] == UNKNOWN]
