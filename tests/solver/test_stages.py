import numpy as np
import pytest
from hypothesis import given, settings

from bot.board.position import Position, cells_of
from bot.solver.analysis import analyze
from bot.solver.deduce import rref
from bot.solver.deduce.rref import Matrix, apply_rref, reduce_rows
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.deduce.subtraction import apply_subtraction
from bot.solver.field import MINE, SAFE, Field, as_grid, load
from tests.solver import obvious
from tests.solver.obvious import ARTICLE, RREF_MISSES, small_positions


def by_rref(field):
    assert apply_rref(field, Matrix.scratch())


def verdict(position, *stages, repeat=True):
    field, unknown = load(Field.scratch(), position), None
    while unknown != field.unknown_count and (repeat or unknown is None):
        unknown = field.unknown_count
        for stage in stages:
            stage(field)
    state = as_grid(field, field.state)
    proven = np.isin(state, (SAFE, MINE)) & ~position.shown_mines
    return {cell: bool(state[cell] == MINE) for cell in cells_of(proven)}


@settings(max_examples=200)
@given(small_positions())
def test_each_stage_proves_what_its_rule_does_and_brute_force_agrees(position):
    system, truth = obvious.equations(position), obvious.by_brute_force(position.with_mines(None))
    single = verdict(position, apply_single_clues)
    subtraction = verdict(position, apply_single_clues, apply_subtraction)
    one_reduction = verdict(position, by_rref, repeat=False)
    assert single == obvious.until_stuck(system, obvious.by_single_clues)
    assert subtraction == obvious.until_stuck(system, obvious.by_single_clues, obvious.by_subtraction)
    assert one_reduction == obvious.by_rref(system)
    for found in (single, subtraction, one_reduction):
        assert found.items() <= truth.items()


@pytest.mark.parametrize("seed", range(4))
def test_rref_agrees_with_fractions_on_tangled_boards(seed):
    position, _ = obvious.scattered(11, 9, 0.6, seed)
    assert verdict(position, by_rref, repeat=False) == obvious.by_rref(obvious.equations(position)) != {}


def test_the_articles_worked_example():
    letters = dict(zip(cells_of(~ARTICLE.opened & ~ARTICLE.shown_mines), "ABCDEFGHKLMNQ", strict=True))
    assert verdict(ARTICLE, apply_single_clues, apply_subtraction) == {}
    found = {letters[cell]: mine for cell, mine in verdict(ARTICLE, by_rref, repeat=False).items()}
    assert found.items() >= {"D": True, "N": True, "Q": True, "A": False, "F": False}.items()
    assert "M" not in found
    *row, right_side = Matrix.scratch().rows[0, : len(letters) + 1].tolist()
    terms = {letter: value for letter, value in zip(letters.values(), row, strict=True) if value}
    assert (terms, right_side) == ({"A": 1, "D": -1, "F": 1, "N": -1, "Q": -1}, -3)


def test_a_position_that_rref_misses_and_enumeration_solves():
    assert verdict(RREF_MISSES, apply_single_clues, apply_subtraction, by_rref) == {}
    assert analyze(RREF_MISSES).safe == {(1, 0)}


def test_rref_notices_equations_that_clash():
    assert not apply_rref(load(Field.scratch(), Position.from_rows(["..", "12", ".."])), Matrix.scratch())


@pytest.mark.parametrize("opened_share", [0.3, 0.6])
def test_rref_is_bounded_and_still_sound_on_the_largest_board(opened_share):
    position, layout = obvious.scattered(255, 255, opened_share)
    found = verdict(position, by_rref, repeat=False)
    assert found
    assert all(layout.mined[cell] == mine for cell, mine in found.items())
    assert not Matrix.scratch().within_limits
    assert Matrix.scratch().work < 1.1 * rref.MAX_WORK


def test_rref_gives_up_before_its_numbers_overflow():
    matrix = Matrix.new()
    matrix.equation_count = matrix.cell_count = 60
    matrix.rows[:60, :61] = np.random.default_rng(0).integers(0, 2, (60, 61))
    assert not reduce_rows(matrix)
    assert matrix.work < rref.MAX_WORK
