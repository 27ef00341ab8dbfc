from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chisquare

from bot.board.position import Position
from bot.board.rules import neighbours
from bot.lab.simulation import HiddenBoard, survive
from bot.solver.count.enumeration import Count
from bot.solver.field import as_grid, load, spot_at
from bot.solver.guess.guesser import Guesser

ROWS, MINES = ["1.1...1", "......."], 4  # the clues hold two or three mines, so the interior's share varies


def layouts_that_fit():
    cells = {(row, col): tile for row, line in enumerate(ROWS) for col, tile in enumerate(line)}
    clues = {cell: int(tile) for cell, tile in cells.items() if tile != "."}
    return [
        mines
        for mines in map(frozenset, combinations(sorted(cells.keys() - clues), MINES))
        if all(len(mines.intersection(neighbours(cell, 2, 7))) == clues[cell] for cell in clues)
    ]


def moved_from(cell, rounds):
    """Pairs of a layout with a mine in the cell, and the layout after that was moved."""
    board, position = HiddenBoard.new(), Position.from_rows(ROWS, MINES)
    for before in [mines for mines in layouts_that_fit() if cell in mines] * rounds:
        load(board.field, position)
        mined = as_grid(board.field, board.mined)
        mined[:] = 0
        mined[tuple(zip(*before, strict=True))] = 1
        survive(board, Count.scratch(), Guesser.scratch(), spot_at(board.field, *cell))
        yield before, frozenset(map(tuple, np.argwhere(mined).tolist()))


@pytest.mark.parametrize("cell", [(0, 1), (1, 0), (1, 3), (0, 4), (1, 6)])
def test_every_layout_with_the_cell_safe_is_as_likely_as_another(cell):
    allowed = [mines for mines in layouts_that_fit() if cell not in mines]
    seen = Counter(after for _, after in moved_from(cell, rounds=150))
    assert seen.keys() == set(allowed)
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_mines_that_have_no_bearing_on_the_cell_stay():
    far_clue = set(neighbours((0, 6), 2, 7))
    assert all(before & far_clue == after & far_clue for before, after in moved_from((0, 1), rounds=5))
