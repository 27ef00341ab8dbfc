from collections import Counter

import numpy as np
from scipy.stats import chisquare

from bot.board.position import Position
from bot.solver.analysis import prove_all
from bot.solver.count.sampling import Dice, draw_layout
from bot.solver.field import as_grid
from tests.solver.obvious import all_layouts


def test_every_layout_is_drawn_equally_often():
    position = Position.from_rows([".1.1....", "......2."], mines=4)
    cells, layouts = all_layouts(position)
    field, count = prove_all(position)
    dice, mined, drawn = Dice.new(), np.zeros(field.spots, np.uint8), Counter()
    grid, where = as_grid(field, mined), tuple(np.array(cells).T)
    for _ in range(50 * len(layouts)):
        draw_layout(field, count, dice, mined)
        drawn[tuple(grid[where].tolist())] += 1
    assert set(drawn) == set(map(tuple, layouts.tolist()))
    assert chisquare(list(drawn.values())).pvalue > 0.001
