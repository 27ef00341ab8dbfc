"""Nothing that is said of a part of a board may fail on the board that it was cut from."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.layout import Layout
from bot.board.position import Position, Tile, cells_of
from bot.board.record import Action
from bot.board.rules import Side
from bot.board.total import MineTotal, TotalSource
from bot.board.total_tracker import TotalTracker
from bot.solver.analysis import analyze, mine_probabilities, safe_cells
from bot.solver.count.frontier_layouts import FrontierLayouts
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.solver.explain.dead_guesses import dead_groups
from bot.solver.explain.one_cell import prove
from bot.solver.explain.steps import explain
from bot.solver.moves import advise, best_move
from bot.solver.next_clicks import proven_presses
from bot.solver.open_sides import is_in_view
from tests.solver.obvious import by_brute_force

SIDE = 12


@st.composite
def crops(draw, largest=9):
    """A part of a game, with whatever total a reading might give it, and the true mines by its own cells."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    layout = Layout(rng.random((SIDE, SIDE)) < 0.2)
    tiles = np.where(layout.mined | (rng.random((SIDE, SIDE)) < 0.3), Tile.COVERED, layout.numbers)
    height, width = (largest, largest) if draw(st.booleans()) else rng.integers(1, largest, 2).tolist()
    top, left = draw(st.integers(0, SIDE - height)), draw(st.integers(0, SIDE - width))
    cut = top > 0, top + height < SIDE, left > 0, left + width < SIDE
    sides = [side for side, is_cut in zip(Side, cut, strict=True) if is_cut or rng.random() < 0.3]
    total = draw(
        st.sampled_from(
            [None, TotalTracker().see(Position.covered(width, height), None), width * height // 5]
        )
    )
    part = Position(tiles[top : top + height, left : left + width], total, open_sides=sides)
    return part, {(row - top, col - left) for row, col in cells_of(layout.mined)}


@settings(max_examples=60)
@given(crops())
def test_every_claim_holds_on_the_whole_board(crop):
    part, mines = crop
    analysis, probability, advice = analyze(part), mine_probabilities(part), advise(part)
    assert analysis.safe.isdisjoint(mines)
    assert analysis.mined <= mines
    assert set(cells_of(probability == 0)) == set(safe_cells(part)) == analysis.safe
    assert set(cells_of(probability == 1)) == analysis.mined
    assert (analysis.safe | analysis.mined).isdisjoint(analysis.safe_if_assumed | analysis.mined_if_assumed)
    if advice:
        assert is_in_view(part, advice.cell)
        assert best_move(part) == advice.cell
        assert advice.guess == (advice.cell not in analysis.safe) == (advice.safety < 1)
    for action, cell in proven_presses(part, "efficient"):
        assert cell in {Action.OPEN: analysis.safe, Action.FLAG: analysis.mined}.get(action, {cell})


@settings(max_examples=60)
@given(crops())
def test_every_explanation_holds_on_the_whole_board(crop):
    part, mines = crop
    analysis = analyze(part)
    steps, certain = explain(part, analysis), analysis.safe | analysis.mined
    assert {cell for step in steps for cell in step.safe + step.mined if is_in_view(part, cell)} == certain
    for step in steps + [step for cell in sorted(certain)[:3] for step in prove(part, analysis, cell).steps]:
        assert mines.isdisjoint(step.safe)
        assert mines.issuperset(step.mined)
        assert all(len(mines & set(terms)) == need for terms, need in step.equations.values())


@settings(max_examples=60)
@given(crops(largest=3))
def test_the_true_layout_is_among_those_listed(crop):
    part, mines = crop
    layouts = FrontierLayouts(part)
    assert sorted(mines & set(layouts.cells)) in layouts.first(layouts.count)
    assert layouts.board_count is None


@given(st.integers(0, 10**6), st.sets(st.sampled_from(Side), min_size=1, max_size=2))
def test_all_that_holds_whatever_lies_beyond_is_found(seed, sides):
    rng = np.random.default_rng(seed)
    top, bottom, left, right = (side in sides for side in Side)
    layout = Layout(rng.random((2 + top + bottom, 3 + left + right)) < 0.25)
    tiles = np.full(layout.mined.shape, Tile.COVERED)
    view = np.s_[top : top + 2, left : left + 3]
    tiles[view] = np.where(layout.mined | (rng.random(tiles.shape) < 0.2), Tile.COVERED, layout.numbers)[view]
    part = Position(tiles[view], open_sides=sides)
    expected = {(row - top, col - left): mine for (row, col), mine in by_brute_force(Position(tiles)).items()}
    analysis = analyze(part)
    found = dict.fromkeys(analysis.safe, False) | dict.fromkeys(analysis.mined, True)
    assert found == {cell: mine for cell, mine in expected.items() if is_in_view(part, cell)}


def test_what_needs_a_true_edge_is_told_apart_and_does_not_choose_the_move():
    part = Position.from_rows(["11.", "..."], mines=1).with_open_sides(["left"])
    analysis, advice = analyze(part), advise(part)
    assert (analysis.safe, analysis.safe_if_assumed) == (set(), {(0, 2), (1, 2)})
    assert (analysis.may_be_whole, analysis.taken_as_whole, advice.guess) == (True, False, True)
    assert advice.safety == 1 - np.nanmin(analysis.probability) < 0.99


def test_a_standard_size_guides_the_move_but_proves_nothing():
    whole = Position.from_rows(["11.......", *["........."] * 8], MineTotal(10, TotalSource.ASSUMED))
    part = whole.with_open_sides(["left"])
    analysis, advice = analyze(part), advise(part)
    assert (analysis.safe, analysis.safe_if_assumed) == (set(), analyze(whole).safe)
    np.testing.assert_allclose(analysis.probability, mine_probabilities(whole), atol=1e-12)
    assert (advice.cell, advice.guess) == (best_move(whole), True)
    assert "whole board" in advice.reason


def test_numbers_that_need_mines_out_of_view_are_no_error():
    analysis = analyze(Position.from_rows(["4.", ".."], mines=1).with_open_sides(["top"]))
    assert (analysis.may_be_whole, analysis.safe_if_assumed, analysis.total.count) == (False, set(), None)


def test_an_impossible_part_names_its_own_cells():
    with pytest.raises(ImpossiblePositionError, match="the 4 at R2C2"):
        analyze(Position.from_rows(["..", ".4"]).with_open_sides(["top", "left"]))


def test_a_covered_part_has_no_safe_first_click():
    assert advise(Position.covered(9, 9, MineTotal(10, TotalSource.ASSUMED)).with_open_sides(["top"])).guess


def test_a_coin_toss_at_an_open_side_may_yet_be_settled():
    toss = Position.from_rows(["..", "11", "00"])
    assert dead_groups(toss.with_open_sides(["bottom"])) == [{(0, 0), (0, 1)}]
    assert dead_groups(toss.with_open_sides(["left"])) == []
