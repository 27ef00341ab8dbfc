import numpy as np
import pytest

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.rules import BoardSpec, Rule, Status


def mine_shares(spec, rule, first_click, deals=4000):
    rng = np.random.default_rng(1)
    layouts = [Layout.deal(spec, rule, first_click, rng) for _ in range(deals)]
    assert {layout.spec for layout in layouts} == {spec}
    return np.mean([layout.mined for layout in layouts], axis=0)


def test_safe_rule_spreads_the_mines_evenly_over_the_other_cells():
    shares = mine_shares(BoardSpec(3, 3, 2), Rule.SAFE, (1, 1))
    assert shares[1, 1] == 0
    assert np.delete(shares, 4) == pytest.approx(0.25, abs=0.03)


def test_opening_rule_spares_the_neighbours():
    assert mine_shares(BoardSpec(4, 4, 5), Rule.OPENING, (0, 0), deals=200)[:2, :2].max() == 0


def test_opening_rule_on_a_crowded_board_still_spares_the_click():
    assert mine_shares(BoardSpec(3, 3, 8), Rule.OPENING, (1, 1), deals=5)[1, 1] == 0


def test_xp_rule_makes_the_top_left_cell_a_mine_37_percent_of_the_time():
    shares = mine_shares(BoardSpec(30, 16, 99), Rule.XP, (15, 29))
    assert shares[15, 29] == 0
    assert shares[0, 0] == pytest.approx(0.37, abs=0.02)


def test_a_chord_on_a_wrong_flag_loses_and_shows_the_mines():
    game = Game(Layout.from_rows(["*..", "...", "..*"]))
    game.open((0, 1))
    game.toggle_flag((1, 0))
    game.chord((0, 1))
    assert game.status is Status.LOST
    assert game.position.rows == ["!10", "X21", "..*"]
