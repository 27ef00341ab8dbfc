"""The library is as careful as the command: about assumed totals, doubtful cells and wrong arguments."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board.position import Position, Tile, cells_of
from bot.board.total import MineTotal, TotalSource
from bot.solver.analysis import analyze, mine_probabilities, safe_cells
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.solver.explain.steps import explain
from bot.solver.moves import advise, best_move
from bot.support.errors import SweepbotError
from tests.solver.obvious import by_brute_force, scattered, small_positions

CORNER = ["1..", "..."]


def assumed(count):
    return MineTotal(count, TotalSource.ASSUMED)


def verdict(safe, mined):
    return dict.fromkeys(safe, False) | dict.fromkeys(mined, True)


@given(small_positions())
def test_an_assumed_total_guides_but_proves_nothing(given_total):
    position = given_total.with_mines(assumed(given_total.mines))
    analysis, proven = analyze(position), by_brute_force(position.with_mines(None))
    extra = dict(by_brute_force(given_total).items() - proven.items())
    assert verdict(analysis.safe, analysis.mined) == proven
    assert verdict(analysis.safe_if_assumed, analysis.mined_if_assumed) == extra
    probability = mine_probabilities(position)
    np.testing.assert_allclose(probability, mine_probabilities(given_total), atol=1e-12)
    assert verdict(cells_of(probability == 0), cells_of(probability == 1)) == proven
    assert {cell for step in explain(position, analysis) for cell in step.safe + step.mined} == set(proven)
    assert bool(safe_cells(position)) == bool(analysis.safe | analysis.safe_if_assumed)
    if position.opened.any():
        assert advise(position).guess == (not analysis.safe)


def test_a_move_that_needs_the_assumed_total_is_not_called_proven():
    position = Position.from_rows(["1.F", "..."], assumed(1))
    advice = advise(position)
    assert (advice.cell, advice.guess) == ((1, 2), True)
    assert "assumed" in advice.reason
    assert advice.safety < 1
    assert not analyze(position).wrong_flags
    assert safe_cells(position) == [(0, 2), (1, 2)]


@pytest.mark.parametrize(("source", "noted"), [(TotalSource.ASSUMED, None), (TotalSource.COUNTER, 4)])
def test_a_total_that_fits_no_layout_is_dropped_except_in_play(source, noted):
    position = Position.from_rows(CORNER, MineTotal(4, source))
    assert analyze(position).total == MineTotal(dropped_counter=noted)
    assert advise(position) == advise(position.with_mines(None))
    with pytest.raises(ImpossiblePositionError):
        safe_cells(position)
    with pytest.raises(ImpossiblePositionError):
        analyze(position.with_mines(4))


@given(small_positions(), st.data())
def test_doubtful_cells_give_no_clue_and_are_never_the_answer(position, data):
    doubtful = data.draw(st.sets(st.sampled_from(cells_of(position.tiles >= 0)), min_size=1, max_size=4))
    tiles = position.tiles.copy()
    for cell in sorted(doubtful):
        tiles[cell] = data.draw(st.integers(0, max(Tile)))
    misread = Position(tiles, position.mines, doubtful)
    analysis, advice = analyze(misread), advise(misread)
    assert verdict(analysis.safe, analysis.mined).items() <= by_brute_force(position).items()
    assert set(safe_cells(misread)) <= analysis.safe
    assert bool(safe_cells(misread)) == bool(analysis.safe)
    assert all(0 < mine_probabilities(misread)[cell] < 1 for cell in doubtful)
    if advice:
        assert doubtful.isdisjoint([advice.cell, *(each.cell for each in advice.candidates)])
        assert advice.guess == (not analysis.safe)


@pytest.mark.parametrize("function", [analyze, mine_probabilities, safe_cells, best_move, advise])
@pytest.mark.parametrize("wrong", [None, "1..", CORNER, 3, np.zeros((2, 2))])
def test_what_is_no_position_is_refused(function, wrong):
    with pytest.raises(SweepbotError, match="Position"):
        function(wrong)


@pytest.mark.parametrize("function", [best_move, advise])
@pytest.mark.parametrize("name", ["rule", "strength"])
@pytest.mark.parametrize("wrong", [None, "best", 1, ["safe"], np.zeros(2)])
def test_a_wrong_rule_or_strength_is_refused(function, name, wrong):
    with pytest.raises(SweepbotError, match="Choose from"):
        function(Position.from_rows(CORNER, 2), **{name: wrong})


def test_threads_get_the_answers_that_one_thread_gets():
    def answers(position):
        return analyze(position).probability.tobytes(), advise(position), advise(position, strength="fast")

    dealt = [scattered(12, 9, 0.15, seed) for seed in range(40)]
    positions = [position.with_mines(layout.spec.mines) for position, layout in dealt]
    expected = list(map(answers, positions))
    assert any(advice.guess for _, advice, _ in expected)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answers, positions * 3)) == expected * 3
