from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.position import cells_of, count_around
from bot.solver.count.enumeration import ASSUMED_DENSITY
from bot.solver.examination import examine
from bot.solver.explain.numbers_under import numbers_under
from tests.solver.obvious import small_positions


@settings(max_examples=25)
@given(small_positions(most_covered=10), st.booleans())
def test_each_number_has_the_chance_that_listing_every_layout_gives(position, with_total):
    position = position if with_total else position.with_mines(None)
    cells = cells_of(~position.opened)
    for cell in cells[:1]:
        weights, odds = Counter(), ASSUMED_DENSITY / (1 - ASSUMED_DENSITY)
        for mines in product((False, True), repeat=len(cells)):
            mined = np.zeros(position.tiles.shape, bool)
            mined[~position.opened] = mines
            numbers = count_around(mined)
            if (numbers == position.tiles)[position.opened].all() and position.mines in (None, sum(mines)):
                weights[None if mined[cell] else numbers.item(cell)] += odds ** sum(mines)
        right = {number: weight / weights.total() for number, weight in weights.items() if number is not None}
        found = numbers_under(examine(position, over=True), cell)
        assert {each.number: each.chance for each in found} == pytest.approx(right)
