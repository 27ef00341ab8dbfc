import json
from math import exp

import numpy as np
import pytest
from hypothesis import given

import bot
from bot.board.position import Position, cells_of
from bot.solver.analysis import prove_all, safe_cells
from bot.solver.count.enumeration import ASSUMED_DENSITY
from tests.needs import shared
from tests.solver.obvious import RREF_MISSES, all_layouts, by_brute_force, scattered, small_positions


def certain_cells(analysis):
    return dict.fromkeys(analysis.safe, False) | dict.fromkeys(analysis.mined, True)


@given(small_positions())
def test_probabilities_and_certain_cells_match_brute_force(position):
    cells, layouts = all_layouts(position)
    analysis = bot.analyze(position)
    assert [analysis.probability[cell] for cell in cells] == pytest.approx(layouts.mean(axis=0), abs=1e-12)
    assert np.isnan(analysis.probability[position.opened]).all()
    assert certain_cells(analysis) == by_brute_force(position)
    assert exp(prove_all(position)[1].log_layouts) == pytest.approx(len(layouts))
    assert analysis.exact


@given(small_positions())
def test_without_a_total_each_cell_has_the_assumed_density_as_its_prior(position):
    position = position.with_mines(None)
    cells, layouts = all_layouts(position)
    weights = (ASSUMED_DENSITY / (1 - ASSUMED_DENSITY)) ** layouts.sum(axis=1)
    analysis = bot.analyze(position)
    expected = np.average(layouts, axis=0, weights=weights)
    assert [analysis.probability[cell] for cell in cells] == pytest.approx(expected, abs=1e-12)
    assert certain_cells(analysis) == by_brute_force(position)


@given(small_positions())
def test_the_quick_stages_find_a_safe_cell_whenever_there_is_one(position):
    truly_safe = {cell for cell, mine in by_brute_force(position).items() if not mine}
    found = set(safe_cells(position))
    assert found <= truly_safe
    assert bool(found) == bool(truly_safe)


def test_play_falls_back_on_enumeration_where_rref_is_stuck():
    assert safe_cells(RREF_MISSES) == [(1, 0)]


def test_the_reference_positions():
    lines = shared("positions/probabilities.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 120
    for case in map(json.loads, lines):
        position, expected = Position.from_rows(case["rows"], case["mines"]), np.array(case["p"], float)
        analysis = bot.analyze(position)
        assert analysis.exact, case["id"]
        for found in (analysis.probability, bot.mine_probabilities(position)):
            np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9, err_msg=case["id"])
        assert analysis.safe == set(cells_of(expected == 0)), case["id"]
        assert analysis.mined == set(cells_of(expected == 1)), case["id"]


def test_flags_are_not_trusted():
    analysis = bot.analyze(Position.from_rows(["1.F", "11F"], mines=1))
    assert analysis.mined == {(0, 1)}
    assert analysis.wrong_flags == {(0, 2), (1, 2)}


def test_a_chance_too_small_for_a_float_is_not_taken_for_none():
    # Each "1.1" holds one mine or two. The total leaves room for exactly one of the 1,984 to hold two.
    rows = [".1.1.***" * 31, "*" * 248, "*" * 248, "*" * 248] * 63 + [".1.1.***" * 31]
    tiles = Position.from_rows(rows).tiles.copy()
    tiles[::4][tiles[::4] == 1] = 7
    tiles[0][tiles[0] == 7] = 4
    tiles[-1][tiles[-1] == 7] = 4
    position = Position(tiles)
    analysis = bot.analyze(position.with_mines(int(position.shown_mines.sum()) + 64 * 31 + 1))
    assert not analysis.safe
    assert analysis.mined == set(cells_of(position.shown_mines))


@pytest.mark.parametrize("side", [40, 255])
def test_past_the_work_limit_the_answer_is_inexact_and_still_sound(side):
    position, layout = scattered(side, side, opened_share=0.4)
    analysis = bot.analyze(position.with_mines(layout.spec.mines))
    assert not analysis.exact
    assert analysis.safe
    assert not any(layout.mined[cell] for cell in analysis.safe)
    assert all(layout.mined[cell] for cell in analysis.mined)
    covered = analysis.probability[~position.opened]
    assert ((covered >= 0) & (covered <= 1)).all()
    assert covered.sum() == pytest.approx(layout.spec.mines)
