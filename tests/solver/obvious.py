"""Slow and obvious deduction, for the stages to be held against. A verdict maps cells to "is a mine"."""

from fractions import Fraction
from itertools import permutations

import numpy as np
from hypothesis import strategies as st

from bot.board.layout import Layout
from bot.board.position import Position, Tile, cells_of
from bot.board.rules import neighbours

# The article's five equations. Its cells A to Q are the covered ones, in reading order.
ARTICLE = Position.from_rows([".....", ".233.", "..3..", ".6***", ".****"])
# A mine between the 1s would empty the middle column, and leave the 3 only two cells.
RREF_MISSES = Position.from_rows(["1..", "..3", "1.."])


@st.composite
def small_positions(draw, width=5, height=4, most_covered=13):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    mined = rng.permutation(width * height).reshape(height, width) < rng.integers(2, 8)
    layout = Layout(mined)
    covered = mined.copy()
    covered.flat[rng.permutation(np.flatnonzero(~mined))[: rng.integers(2, most_covered - mined.sum())]] = (
        True
    )
    return Position(np.where(covered, Tile.COVERED, layout.numbers), layout.spec.mines)


def equations(position):
    """Each clue's covered neighbours and its number."""
    found = [
        ({near for near in neighbours(clue, *position.tiles.shape) if not position.opened[near]}, number)
        for clue, number in zip(
            cells_of(position.opened), position.tiles[position.opened].tolist(), strict=True
        )
    ]
    return [(cells, number) for cells, number in found if cells]


def all_layouts(position):
    """The covered cells, and a row of 0s and 1s over them for each layout that fits."""
    cells = cells_of(~position.opened)
    layouts = np.arange(1 << len(cells))[:, None] >> np.arange(len(cells)) & 1
    for members, mines in equations(position):
        layouts = layouts[layouts[:, [cell in members for cell in cells]].sum(axis=1) == mines]
    return cells, layouts if position.mines is None else layouts[layouts.sum(axis=1) == position.mines]


def by_brute_force(position):
    cells, layouts = all_layouts(position)
    return {cell: bool(ways[0]) for cell, ways in zip(cells, layouts.T, strict=True) if len(set(ways)) == 1}


def by_single_clues(system):
    return {cell: mines > 0 for cells, mines in system if mines in (0, len(cells)) for cell in cells}


def by_subtraction(system):
    verdict = {}
    for (first, first_mines), (second, second_mines) in permutations(system, 2):
        if first & second and first_mines - second_mines == len(first - second):
            verdict |= dict.fromkeys(first - second, True) | dict.fromkeys(second - first, False)
    return verdict


def reduced(rows):
    """The reduced row echelon form, in fractions, without its rows of zeros."""
    rows, done = [[Fraction(value) for value in row] for row in rows], []
    for column in range(len(rows[0]) - 1 if rows else 0):
        if pivot := next((row for row in rows if row[column]), None):
            unit = [value / pivot[column] for value in pivot]
            for row in rows + done:
                row[:] = [value - row[column] * part for value, part in zip(row, unit, strict=True)]
            done.append(unit)
    return done


def by_rref(system):
    cells, verdict = sorted({cell for members, _ in system for cell in members}), {}
    for *row, right_side in reduced(
        [[*(cell in members for cell in cells), mines] for members, mines in system]
    ):
        for sign in (1, -1):
            if right_side == sum(value for value in row if sign * value > 0):
                verdict |= {cell: sign * value > 0 for cell, value in zip(cells, row, strict=True) if value}
    return verdict


def until_stuck(system, *stages):
    """Apply the first stage that proves anything, again and again."""
    verdict = {}
    while True:
        rest = [
            (cells - verdict.keys(), mines - sum(verdict.get(cell, 0) for cell in cells))
            for cells, mines in system
        ]
        if not (found := next(filter(None, (stage(rest) for stage in stages)), None)):
            return verdict
        verdict |= found


def scattered(width, height, opened_share, seed=0):
    """A board with clues opened here and there, which is as hard as counting gets. Also its layout."""
    rng = np.random.default_rng(seed)
    layout = Layout(rng.random((height, width)) < 0.35)
    opened = ~layout.mined & (rng.random((height, width)) < opened_share)
    return Position(np.where(opened, layout.numbers, Tile.COVERED)), layout
