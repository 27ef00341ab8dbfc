from dataclasses import replace

import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.patterns import Pattern
from bot.board.position import Position, Tile
from bot.board.record import Action, Move, Result, Source
from bot.board.rules import Level
from bot.games.review.guesses import review
from bot.games.review.playing_on import OUT_OF_REACH, steps_from
from bot.games.review.reviewed_game import Loss, Outcome
from bot.solver.analysis import mine_probabilities
from scripts.log_check.referee import guess_kinds, judge, verdict_of
from tests.sample_games import COIN_TOSS, recorded, scripted_game

# After a click at the right end the 1 proves its mine, and only the total clears the two cells beyond.
COUNTING = ["..*.."]
# A click in the middle seals a coin toss at the top. The total makes the cells at the bottom safe.
SEALED = ["*.", "..", "..", "..", "**", "..", ".."]
SIDE_ROOM = ["*....", "....*"]


@pytest.mark.parametrize(("level", "games"), [(Level.BEGINNER, 30), (Level.INTERMEDIATE, 2)])
def test_counts_agree_with_the_referee(level, games):
    verdicts = []
    for seed in range(games):
        layout, moves = scripted_game(seed, level)
        game = review(recorded(layout, moves))
        verdicts.append(judge(layout, moves))
        assert verdict_of(game) == verdicts[-1], seed
        assert {guess.move: guess.kind for guess in game.guesses} == guess_kinds(layout, moves), seed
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


def test_a_needless_guess_names_a_safe_cell_and_what_it_gave_away():
    layout = Layout.from_rows(["*...", "....", "...."])
    [guess] = review(recorded(layout, [(1, 0), (2, 1)]), layout).guesses
    assert (guess.kind, guess.best_safety, guess.given_away) == ("needless", 1, pytest.approx(1 / 5))


@pytest.mark.parametrize(("last", "loss"), [((0, 1), None), ((0, 0), Loss.BAD_LUCK)])
def test_a_sealed_coin_toss_taken_at_once_is_early_and_no_mistake(last, loss):
    game = review(recorded(SEALED, [(2, 0), last]), Layout.from_rows(SEALED))
    assert ([(guess.kind, guess.given_away) for guess in game.guesses], game.loss) == ([("early", 0)], loss)


def test_a_click_on_a_proven_mine_is_needless_with_no_safe_cell_left():
    rows = SEALED[:5]
    game = review(recorded(rows, [(2, 0), (4, 0)]))
    [guess] = game.guesses
    assert (guess.kind, guess.pattern, guess.given_away) == ("needless", Pattern.SINGLE, 1)


def test_a_missed_pattern_lies_beside_the_click_or_is_the_mine_count():
    needless = [
        guess
        for seed in range(40)
        for guess in review(recorded(*scripted_game(seed))).guesses
        if guess.needless and guess.safety and guess.pattern is not Pattern.MINE_COUNT
    ]
    assert len(needless) > 10
    for guess in needless:
        risks = mine_probabilities(guess.position)
        steps = steps_from(guess.cell, risks)
        assert risks[guess.best_cell] == 0
        assert steps[guess.best_cell] <= max(steps[risks == 0].min(), 2) < OUT_OF_REACH


def test_without_the_true_board_the_player_has_the_benefit_of_the_doubt():
    layout = Layout.from_rows(["*...", "...."])
    record = recorded(layout, [(1, 0), (0, 1)], source=Source.WATCH)
    assert [review(record, known).guesses[0].kind for known in (None, layout)] == ["early", "needless"]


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
