"""RREF: what the clues prove as a system of linear equations, each unknown cell being 0 or 1.

Each system of linked clues is brought to reduced row echelon form, with its cells in reading order.
A row whose right side is the sum of its positive coefficients has no slack: the positive cells are
mines and the negative ones safe. If it is the sum of the negative ones, the reverse.

The arithmetic is exact. Rows are scaled to whole numbers in place of dividing by the pivot, which
changes nothing that they prove. A duplicate equation becomes a row of zeros.

The stage is sound but not complete, and its limits only ever make it prove less.
"""

from math import gcd
from typing import Annotated

import numpy as np

from bot.solver.field import MAX_SPOTS, NO_SPOT, OPEN, UNKNOWN, Field, settle
from bot.support.compiling.kernels import Array, Record, as_int, kernel

MAX_EQUATIONS = 400  # a larger system is reduced in parts
MAX_WORK = 20_000_000  # coefficients written in one pass: a few hundredths of a second
MAX_COEFFICIENT = 1 << 30  # so that no difference of two products can overflow
_MAX_CELLS = 8 * MAX_EQUATIONS


class Matrix(Record):
    """The equations of one system of clues. A row's right side follows its last cell."""

    within_limits: bool  # throughout the last pass
    work: int
    equation_count: int
    cell_count: int
    clues: Annotated[Array, np.int32, MAX_EQUATIONS]  # by row
    spots: Annotated[Array, np.int32, _MAX_CELLS]  # by column
    has_pivot: Annotated[Array, np.uint8, MAX_EQUATIONS]
    system_of: Annotated[Array, np.int32, MAX_SPOTS]  # a system is named after its first clue
    column_of: Annotated[Array, np.int32, MAX_SPOTS]
    rows: Annotated[Array, int, MAX_EQUATIONS, _MAX_CELLS + 1]


@kernel
def apply_rref(field: Field, matrix: Matrix) -> bool:
    """One pass: settle all that the reduced rows prove. False if they show that no layout fits."""
    matrix.within_limits, matrix.work = True, 0
    for spot in range(field.spots):
        matrix.system_of[spot] = NO_SPOT
    for spot in range(field.spots):
        if field.state[spot] == OPEN and field.unknown_around[spot] and matrix.system_of[spot] == NO_SPOT:
            _gather_system(field, matrix, spot)
            _write_equations(field, matrix)
            if not reduce_rows(matrix):
                matrix.within_limits = False
            elif not _settle_by_rows(field, matrix):
                return False
            if matrix.work > MAX_WORK:
                break
    return True


@kernel
def _gather_system(field: Field, matrix: Matrix, first: int) -> None:
    """List the clues linked to `first` by unknown cells, and those cells."""
    matrix.clues[0] = matrix.system_of[first] = first
    matrix.equation_count, matrix.cell_count, visited = 1, 0, 0
    while visited < matrix.equation_count:
        for step in field.steps:
            spot = matrix.clues[visited] + step
            if field.state[spot] == UNKNOWN and matrix.system_of[spot] != first:
                matrix.system_of[spot] = first
                _add_cell(field, matrix, spot)
        visited += 1


@kernel
def _add_cell(field: Field, matrix: Matrix, spot: int) -> None:
    """Give the cell its column in reading order, and its clues their rows."""
    column = matrix.cell_count
    while column and matrix.spots[column - 1] > spot:
        matrix.spots[column] = matrix.spots[column - 1]
        column -= 1
    matrix.spots[column] = spot
    matrix.cell_count += 1
    for step in field.steps:
        clue = spot + step
        if field.state[clue] != OPEN or matrix.system_of[clue] != NO_SPOT:
            continue
        if matrix.equation_count == MAX_EQUATIONS:
            matrix.within_limits = False
        else:
            matrix.system_of[clue], matrix.clues[matrix.equation_count] = matrix.system_of[spot], clue
            matrix.equation_count += 1


@kernel
def _write_equations(field: Field, matrix: Matrix) -> None:
    for column in range(matrix.cell_count):
        matrix.column_of[matrix.spots[column]] = column
    for row in range(matrix.equation_count):
        clue = matrix.clues[row]
        for column in range(matrix.cell_count):
            matrix.rows[row, column] = 0
        for step in field.steps:
            if field.state[clue + step] == UNKNOWN:
                matrix.rows[row, matrix.column_of[clue + step]] = 1
        matrix.rows[row, matrix.cell_count] = field.need[clue]
    matrix.work += matrix.equation_count * matrix.cell_count


@kernel
def reduce_rows(matrix: Matrix) -> bool:
    """Gauss-Jordan elimination, with the rows left in their places. False past a limit."""
    for row in range(matrix.equation_count):
        matrix.has_pivot[row] = False
    for column in range(matrix.cell_count):
        pivot = 0
        while pivot < matrix.equation_count and (matrix.has_pivot[pivot] or not matrix.rows[pivot, column]):
            pivot += 1
        if pivot == matrix.equation_count:
            continue
        matrix.has_pivot[pivot] = True
        for row in range(matrix.equation_count):
            if row != pivot and matrix.rows[row, column] and not _eliminate(matrix, row, pivot, column):
                return False
    return bool(matrix.work <= MAX_WORK)


@kernel
def _eliminate(matrix: Matrix, row: int, pivot: int, column: int) -> bool:
    """Make `row` 0 in `column` by taking away a multiple of the pivot's row. False past a limit."""
    target, source, length = matrix.rows[row], matrix.rows[pivot], matrix.cell_count + 1
    scale, multiple, largest = source[column], target[column], 0
    for index in range(length):
        target[index] = scale * target[index] - multiple * source[index]
        largest = max(largest, abs(target[index]))
    if largest > 1 and abs(scale) > 1:  # rare, and only then can the numbers grow quickly
        divisor = 0
        for index in range(length):
            divisor = gcd(divisor, target[index])
        for index in range(length):
            target[index] //= divisor
        largest //= divisor
    matrix.work += length
    return bool(largest <= MAX_COEFFICIENT and matrix.work <= MAX_WORK)


@kernel
def _settle_by_rows(field: Field, matrix: Matrix) -> bool:
    for row in range(matrix.equation_count):
        least = most = 0  # that the left side can come to
        for column in range(matrix.cell_count):
            least += min(matrix.rows[row, column], 0)
            most += max(matrix.rows[row, column], 0)
        right_side = matrix.rows[row, matrix.cell_count]
        if not least <= right_side <= most:
            return False
        if least < right_side < most:
            continue
        for column in range(matrix.cell_count):
            coefficient, spot = matrix.rows[row, column], as_int(matrix.spots[column])
            if coefficient and field.state[spot] == UNKNOWN:
                settle(field, spot, (coefficient > 0) == (right_side == most))
    return True
