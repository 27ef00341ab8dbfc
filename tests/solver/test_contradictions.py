import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
from bot.board.position import Position, cells_of
from bot.solver.explain.contradictions import ImpossiblePositionError
from tests.solver.obvious import all_layouts, small_positions


@pytest.mark.parametrize(
    ("rows", "mines", "clues", "words"),
    [
        (["4.", ".."], None, [(0, 0)], "the 4 at R1C1"),
        (["1....0.", "......3"], None, [(1, 6)], "the 3 at R2C7"),
        (["0.1"], 1, [(0, 0), (0, 2)], "No placing of mines fits the 0 at R1C1, the 1 at R1C3"),
        (["2.....", "......"], 1, [(0, 0)], "total of 1 does not fit"),
        (["1.", ".."], 2, [(0, 0)], "total of 2 does not fit"),
    ],
)
def test_the_clues_at_fault_are_named(rows, mines, clues, words):
    position = Position.from_rows(rows, mines)
    with pytest.raises(ImpossiblePositionError) as caught:
        bot.analyze(position)
    assert caught.value.clues == clues
    assert words in str(caught.value)


@given(small_positions(), st.integers(0, 100), st.integers(0, 8))
def test_a_changed_number_is_refused_exactly_when_no_layout_fits(position, which, number):
    clues, tiles = cells_of(position.opened), position.tiles.copy()
    tiles[clues[which % len(clues)]] = number
    changed = Position(tiles, position.mines)
    lonely = any(
        tiles[row, col] and changed.opened[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].all()
        for row, col in clues
    )
    if len(all_layouts(changed)[1]) and not lonely:
        assert np.nansum(bot.mine_probabilities(changed)) == pytest.approx(changed.mines)
        return
    for solve in (bot.analyze, bot.mine_probabilities):
        with pytest.raises(ImpossiblePositionError):
            solve(changed)
