import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bot.board.position import Position, Tile, cells_of
from bot.board.rules import Rule, Strength
from bot.solver.examination import examine
from tests.solver import obvious


def examined(position, doubtful, over=False):
    return examine(position.with_doubts(doubtful), Rule.SAFE, Strength.STRONG, over)


@given(obvious.small_positions(), st.data())
def test_a_misread_cell_that_is_doubtful_makes_nothing_wrongly_certain(position, data):
    cell = data.draw(st.sampled_from(cells_of(np.ones_like(position.opened))))
    tiles = position.tiles.copy()
    tiles[cell] = data.draw(st.integers(0, max(Tile)))
    result, truth = examined(Position(tiles, position.mines), [cell]), obvious.by_brute_force(position)
    certain = dict.fromkeys(result.analysis.safe, False) | dict.fromkeys(result.analysis.mined, True)
    assert certain.items() <= truth.items()
    assert cell not in certain
    if advice := result.advice:
        assert cell not in [advice.cell, *(candidate.cell for candidate in advice.candidates)]
        assert advice.guess == (advice.cell not in result.analysis.safe)


def test_a_board_whose_only_number_is_doubtful_is_not_taken_for_a_new_game():
    assert examined(Position.from_rows(["1..", "..."], 2), [(0, 0)]).advice.guess


def test_a_game_that_is_over_has_no_move():
    assert examined(Position.from_rows(["1..", "..."], 1), [], over=True).advice is None
