from dataclasses import replace

import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.position import Position, Tile
from bot.board.record import Action, Move, Result
from bot.board.rules import Level
from bot.games.review.guesses import review
from bot.games.review.reviewed_game import Outcome
from scripts.log_check.referee import judge, verdict_of
from tests.sample_games import COIN_TOSS, recorded, scripted_game

# After a click at the right end the 1 proves its mine, and only the total clears the two cells beyond.
COUNTING = ["..*.."]
SIDE_ROOM = ["*....", "....*"]


@pytest.mark.parametrize(("level", "games"), [(Level.BEGINNER, 60), (Level.INTERMEDIATE, 4)])
def test_counts_agree_with_the_referee(level, games):
    verdicts = []
    for seed in range(games):
        layout, moves = scripted_game(seed, level)
        game = review(recorded(layout, moves))
        verdicts.append(judge(layout, moves))
        assert verdict_of(game) == verdicts[-1], seed
        assert game.layout == (None if game.record.result is Result.ABORTED else layout)
    assert any(0 < verdict.needless_guesses < verdict.guesses for verdict in verdicts)


@pytest.mark.parametrize(
    ("last", "outcome", "luck"), [((0, 1), Outcome.SAFE, 0.5), ((0, 0), Outcome.MINE, -0.5)]
)
def test_a_coin_toss_is_a_dead_guess(last, outcome, luck):
    game = review(recorded(COIN_TOSS, [(2, 0), last]))
    [guess] = game.guesses
    assert (guess.move, guess.cell, guess.best_cell, guess.outcome) == (1, last, last, outcome)
    assert guess.position == Position.from_rows(["..", "11", "00"], 1)
    assert guess.dead and not guess.needless
    assert (guess.safety, game.luck, game.luck_variance) == pytest.approx((0.5, luck, 0.25))


def test_a_cell_that_only_the_total_proves_is_a_guess_by_the_stricter_definition_alone():
    game = review(recorded(COUNTING, [(0, 4), (0, 0)]))
    assert verdict_of(game) == ("won", 0, 1, 0)


def test_a_needless_guess_names_a_safe_cell():
    [guess] = review(recorded(["*...", "...."], [(1, 0), (0, 1)])).guesses
    assert guess.needless and not guess.dead
    assert (guess.safety, guess.best_cell, guess.best_safety) == (pytest.approx(2 / 3), (0, 2), 1)


def test_a_guess_whose_place_in_the_order_is_unknown_is_never_needless():
    [guess] = review(recorded(["*...", "...."], [(1, 0), Move((0, 1), order_known=False)])).guesses
    assert not guess.needless
    assert guess.best_cell == guess.cell


def test_a_chord_on_an_unproven_flag_is_one_guess():
    moves = [(1, 0), Move((0, 0), Action.FLAG), Move((1, 0), Action.CHORD)]
    assert [guess.move for guess in review(recorded(SIDE_ROOM, moves)).guesses] == [2]


def test_a_click_on_what_an_earlier_click_opened_is_no_guess():
    assert review(recorded(COIN_TOSS, [(2, 0), (1, 1), (2, 1)])).guesses == []


def test_the_first_click_seen_of_a_joined_game_can_be_a_guess():
    game = review(recorded(COIN_TOSS, [(2, 0), (0, 1)], join_at=1))
    assert game.record.joined_midway
    assert (len(game.guesses), game.bbbv, game.bbbv_done) == (1, 2, 1)


def test_speed_and_efficiency_count_only_the_3bv_that_was_cleared():
    won = review(recorded(COIN_TOSS, [(2, 0), Move((0, 0), Action.FLAG), (0, 1)]))
    assert (won.bbbv, won.bbbv_per_second, won.ioe) == (2, 2.0, 2 / 3)
    lost = review(recorded(COIN_TOSS, [(2, 0), (0, 0)]))
    assert (lost.bbbv, lost.bbbv_per_second, lost.ioe) == (2, 2.0, 0.5)


def test_a_win_hidden_by_a_dialog_still_gives_the_layout():
    record = recorded(COIN_TOSS, [(2, 0), (0, 1)])
    game = review(replace(record, final=Position.from_rows(["..", "11", "00"], 1)))
    assert game.layout == Layout.from_rows(COIN_TOSS)
    assert game.record.final.rows == [".1", "11", "00"]
    assert game.guesses[0].outcome is Outcome.SAFE


def test_a_loss_that_shows_only_the_fatal_mine_gives_no_layout():
    record = recorded(["*.*", "...", "..."], [(2, 0), (0, 0)])
    tiles = np.where(record.final.tiles == Tile.MINE, Tile.COVERED, record.final.tiles)
    game = review(replace(record, final=Position(tiles, 2)))
    assert (game.layout, game.bbbv, game.ioe) == (None, None, None)


def test_a_guess_that_was_never_seen_to_land_counts_once_and_is_no_luck():
    record = recorded(COIN_TOSS, [(2, 0)])
    record.moves += [Move((0, 1)), Move((0, 1))]
    game = review(record)
    assert [guess.outcome for guess in game.guesses] == [Outcome.UNSEEN]
    assert game.luck == 0


def test_a_wrong_total_or_a_misread_board_does_not_keep_a_game_out_of_the_log():
    record = recorded(COIN_TOSS, [(2, 0), (0, 1)])
    assert len(review(replace(record, start=record.start.with_mines(4))).guesses) == 1
    misread = review(replace(record, final=Position.from_rows(["F1", "31", "00"], 1)))
    assert (misread.record.result, misread.layout) == (Result.WON, None)


@pytest.mark.parametrize(("source", "guesses"), [("counter", 0), ("assumed", 1)])
def test_an_assumed_total_proves_no_click(source, guesses):
    record = recorded(COUNTING, [(0, 4), (0, 0)])
    game = review(replace(record, start=Position.from_rows(record.start.rows, record.start.mines, source)))
    assert (len(game.guesses), game.guesses_without_total) == (guesses, 1)
    assert not any(guess.needless for guess in game.guesses)
