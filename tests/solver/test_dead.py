from itertools import combinations

import numpy as np
import pytest

from bot.board.position import Position
from bot.board.rules import neighbours
from bot.solver.explain.dead_guesses import dead_groups
from tests.solver.obvious import all_layouts
from tests.solver.test_endgame import random_endgames


def obvious_dead_groups(position):
    cells, layouts = all_layouts(position)
    mines = {cell for cell, ways in zip(cells, layouts.T, strict=True) if ways.all()}
    open_columns = [index for index, ways in enumerate(layouts.T) if 0 < ways.mean() < 1]
    for size in range(2, len(open_columns) + 1, 2):
        for columns in combinations(open_columns, size):
            ways = np.unique(layouts[:, columns], axis=0)
            if len(ways) != 2 or 2 * ways[0].sum() != size:
                continue
            change = {cells[column]: step for column, step in zip(columns, ways[0] - ways[1], strict=True)}
            outside = set(np.ndindex(position.tiles.shape)) - mines - change.keys()
            around = (neighbours(cell, *position.tiles.shape) for cell in outside)
            if not any(sum(change.get(near, 0) for near in ring) for ring in around):
                yield frozenset(change)


def test_dead_groups_match_their_definition():
    found = 0
    for position in random_endgames(80):
        groups = dead_groups(position)
        assert set(groups) == set(obvious_dead_groups(position)), position
        found += len(groups)
    assert found > 8


@pytest.mark.parametrize(
    ("rows", "mines", "sizes"),
    [
        (["..", "11", "00"], None, [2]),
        (["*22*", "2..2", "2..2", "*22*"], 6, [4]),
        (["..", "22", "..", "22", ".."], 3, [2, 2, 2]),
        ([".1.", ".1."], None, []),
        (["..", "..", "11"], 2, [2, 2]),
    ],
)
def test_known_shapes(rows, mines, sizes):
    assert [len(group) for group in dead_groups(Position.from_rows(rows, mines))] == sizes
