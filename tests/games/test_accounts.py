"""The figures, and where a game's seconds and clicks went."""

import re
from dataclasses import replace
from math import dist, sqrt

import numpy as np
import pytest

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.patterns import Pattern, PatternFinder
from bot.board.playback import position_before
from bot.board.position import cells_of
from bot.board.record import Action, Move
from bot.board.rules import Level, Rule
from bot.games.click_uses import ClickUse, clicks_by_cause, move_uses
from bot.games.history import History, winning_history
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection
from bot.games.pauses import Delay, costliest, pauses_of, seconds_by_cause
from bot.games.review.guesses import review
from bot.games.time_lost import TimedGame, time_lost
from bot.games.win_chances import win_chances
from bot.report.game.review import GameReview
from bot.report.stats.progress import Progress
from bot.solver.analysis import mine_probabilities
from tests.sample_games import COIN_TOSS, recorded, scripted_game


def hesitant_game(seed, slow_at):
    """She takes the nearest safe cell, at an uneven pace, and stops for a second at one pattern."""
    rng = np.random.default_rng(seed)
    game = Game(Layout.deal(Level.INTERMEDIATE.spec, Rule.OPENING, (7, 7), rng))
    moves = [Move((7, 7))]
    while game.open(moves[-1].cell) or not game.over:
        last, safe = moves[-1], cells_of(mine_probabilities(game.position) == 0)
        cells = safe or cells_of(~game.position.opened & ~game.layout.mined)
        cell = min(cells, key=lambda cell: dist(cell, last.cell))
        match = PatternFinder(game.tiles).easiest([cell])
        pause = rng.uniform(0.1, 0.2) + 0.1 * sqrt(dist(cell, last.cell))
        moves.append(Move(cell, seconds=last.seconds + pause + bool(match and match.pattern is slow_at)))
    return review(replace(recorded(game.layout, moves, player="Ada"), moves=moves, seconds=moves[-1].seconds))


@pytest.mark.parametrize("slow_at", [Pattern.ONE_TWO_ONE, Pattern.REDUCTION, None])
def test_a_player_is_told_of_the_one_pattern_at_which_she_hesitates(slow_at):
    games = [TimedGame(seed, 0, pauses_of(hesitant_game(seed, slow_at))) for seed in range(12)]
    lost = time_lost(games)
    assert [spot.cause for spot in lost.spots] == [slow_at] * bool(slow_at)
    assert {pause.cause for game in games for pause in costliest(game.pauses)} <= {slow_at}
    assert lost.easy_seconds == pytest.approx(0.15, abs=0.05)
    for spot in lost.spots:
        assert spot.seconds_a_game == pytest.approx(spot.times_a_game, rel=0.1)


def test_stats_names_her_pattern_and_shows_it_on_her_own_board():
    with GameLog() as log:
        for seed in range(6):
            log.add(hesitant_game(seed, Pattern.ONE_TWO_ONE))
        progress = Progress(log, Selection())
        [line], (_key, caption, board) = progress.lines(), progress.examples()
    assert re.search(r"\): 1-2-1 [.\d]+ s\.$", line) and caption.endswith("The cause: 1-2-1.")
    assert re.findall(r"(\d)'", board.plain) == ["1", "2", "1"] and board.plain.count("[.]") == 1


def test_a_pointer_that_left_the_board_is_not_drawn_to_its_corner():
    steps = np.array([[0, 8, 40], [5, 32, 48], [7, 31, 47], [9, 24, 8]])
    history = History(recorded(COIN_TOSS, [(2, 0), (0, 1)], pointer=steps))
    assert history.pointer.tolist() == [[0, 8, 40], [9, 24, 8]]


def test_the_pattern_behind_a_flag_gets_its_pause_and_the_chord_after_it_is_easy():
    moves = [(3, 2), Move((0, 1), Action.FLAG), Move((1, 1), Action.CHORD), Move((0, 1), Action.FLAG)]
    told = GameReview(review(recorded([".*.*.", ".....", ".....", "....."], moves)))
    assert [pause.cause for pause in told.pauses] == [Pattern.ONE_TWO_ONE, Pattern.SINGLE, Delay.OTHER]
    assert (told.action_text(1), told.action_text(3)) == ("Flags R1C2.", "Unflags R1C2.")


@pytest.mark.parametrize("seed", range(15))
def test_a_sloppy_game_adds_up_and_every_position_is_at_hand(seed):
    layout, moves = scripted_game(seed)
    record = recorded(layout, moves, join_at=seed % 2 * (len(moves) > 1), lost_clicks=2)
    game, history = review(record), History(record)
    seconds = seconds_by_cause(game, pauses_of(game))
    assert sum(seconds.values()) == pytest.approx(record.seconds) and min(seconds.values()) >= 0
    assert sum(clicks_by_cause(record, move_uses(game)).values()) == record.clicks
    for index in np.random.default_rng(seed).permutation(history.count + 1)[:8].tolist():
        assert history.position(index) == position_before(record, index)
    assert all(0 <= chance <= 1 for _move, chance in win_chances(game))


def test_each_click_has_its_use():
    uses = {
        Move((0, 0)): ClickUse.OPEN,
        Move((2, 2)): ClickUse.FREE_CELL,
        Move((1, 1), Action.FLAG): ClickUse.FLAG,
        Move((0, 0), Action.CHORD): ClickUse.CHORD,
        Move((4, 4), Action.FLAG): ClickUse.WASTED_FLAG,
        Move((0, 4)): ClickUse.FATAL,
    }
    idle = [Move((0, 0), Action.CHORD), Move((0, 0))]
    record = recorded(["....*", ".*...", ".....", ".....", "....*"], uses, lost_clicks=2, idle_clicks=idle)
    assert move_uses(review(record)) == list(uses.values())
    assert clicks_by_cause(record, list(uses.values())) == dict.fromkeys(ClickUse, 1)


@pytest.mark.parametrize("mine", ["*.", ".*"])
def test_the_efficient_style_clears_the_board_whichever_way_a_coin_falls(mine):
    game = review(recorded([mine, "..", ".."], [(2, 0), (0, 0)]))
    assert winning_history(game.layout, GameReview(game).efficient).cleared[-1] == 1


@pytest.mark.parametrize(("cell", "after"), [((0, 1), 1), ((0, 0), 0)])
def test_the_chance_of_winning_is_a_half_until_the_coin_is_tossed(cell, after):
    assert win_chances(review(recorded(COIN_TOSS, [(2, 0), cell]))) == [(0, 0.5), (1, after)]
