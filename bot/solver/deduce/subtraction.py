"""Subtraction: what two overlapping clues prove together.

If clue A needs more mines than clue B by as many cells as only A touches, those cells must make up
the whole difference. They are mines, and the cells that only B touches are safe.

    a b c d      The 2 needs one mine more than the 1, and only it touches d.
    - 1 2 -      So d is a mine, and a is safe.
"""

import numpy as np

from bot.solver.field import NO_SPOT, OPEN, Field, settle
from bot.support.compiling.kernels import as_bool, as_int, count_bits, kernel, lowest_bit

_DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_REACH = 2  # clues further apart share no cell


def _out_of_reach(down: int, right: int) -> int:
    """The directions around a clue whose cells do not touch another clue that lies so far away."""
    apart = [max(abs(row - down), abs(col - right)) > 1 for row, col in _DIRECTIONS]
    return sum(is_apart << direction for direction, is_apart in enumerate(apart))


_OFFSETS = range(-_REACH, _REACH + 1)
_NOT_SHARED = np.array([[_out_of_reach(down, right) for right in _OFFSETS] for down in _OFFSETS])


@kernel
def apply_subtraction(field: Field) -> None:
    """One pass over all pairs of clues. It may leave single clues, or further pairs, to be applied."""
    clue, _ = subtract_once(field, as_int(NO_SPOT))
    while clue:
        clue, _ = subtract_once(field, clue)


@kernel
def subtract_once(field: Field, first: int) -> tuple[int, int]:
    """Settle what the next pair proves, from the spot `first` on. Returns A and B, or NO_SPOT twice."""
    for clue in range(first, field.spots):
        if field.state[clue] == OPEN and field.unknown_around[clue]:
            other = _subtract_from(field, clue)
            if other:
                return clue, other
    return as_int(NO_SPOT), as_int(NO_SPOT)


@kernel
def _subtract_from(field: Field, clue: int) -> int:
    """Try each clue within reach as B, and return the first that proves anything."""
    for down in range(-_REACH, _REACH + 1):
        for right in range(-_REACH, _REACH + 1):
            other = clue + down * (field.width + 2) + right
            if not (0 <= other < field.spots and field.state[other] == OPEN and field.unknown_around[other]):
                continue
            only_clue = field.unknown_around[clue] & _NOT_SHARED[_REACH + down, _REACH + right]
            only_other = field.unknown_around[other] & _NOT_SHARED[_REACH - down, _REACH - right]
            if only_clue | only_other and field.need[clue] - field.need[other] == count_bits(only_clue):
                _settle_around(field, clue, only_clue, as_bool(True))
                _settle_around(field, other, only_other, as_bool(False))
                return other
    return as_int(NO_SPOT)


@kernel
def _settle_around(field: Field, clue: int, directions: int, is_mine: bool) -> None:
    while directions:
        settle(field, clue + field.steps[lowest_bit(directions)], is_mine)
        directions &= directions - 1
