import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board.position import Position
from bot.solver.count import frontier_layouts
from bot.solver.count.frontier_layouts import FrontierLayouts, TooManyLayoutsError
from tests import needs
from tests.solver import obvious


@given(obvious.small_positions(width=7, height=2) | obvious.small_positions(), st.booleans())
def test_the_layouts_are_those_of_brute_force(position, with_total):
    position = position if with_total else position.with_mines(None)
    cells, whole = obvious.all_layouts(position)
    frontier = {cell for members, _ in obvious.equations(position) for cell in members}
    expected = {
        tuple(cell for cell, mine in zip(cells, layout, strict=True) if mine and cell in frontier)
        for layout in whole.tolist()
    }
    layouts = FrontierLayouts(position)
    assert (layouts.cells, layouts.count, layouts.board_count) == (
        sorted(frontier),
        len(expected),
        len(whole),
    )
    assert sorted(map(tuple, layouts.first(10**30))) == sorted(expected)


def test_real_positions_have_their_known_number_of_layouts_to_the_last_digit():
    for line in needs.shared("positions/probabilities.jsonl").read_text(encoding="utf-8").splitlines():
        known = json.loads(line)
        layouts = FrontierLayouts(Position.from_rows(known["rows"], known["mines"]))
        assert layouts.board_count == int(known["layouts"])
        assert len(set(map(tuple, layouts.first(3)))) == min(layouts.count, 3)


def test_past_the_work_limit_there_is_no_count(monkeypatch):
    monkeypatch.setattr(frontier_layouts, "MAX_STEPS", 2)
    with pytest.raises(TooManyLayoutsError):
        FrontierLayouts(obvious.RREF_MISSES)
