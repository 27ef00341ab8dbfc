"""`watch` and the log in real windows. The long runs are `python -m scripts.log_check`."""

import json
import signal
import threading

import pytest

from bot.board.game import Game
from bot.board.position import cells_of
from bot.board.rules import BoardSpec, Level
from bot.games.log.game_log import GameLog
from bot.solver.analysis import analyze
from scripts.log_check.runs import ScriptedMouse, check_play, check_watch, watching
from scripts.log_check.windows import Practice, Pygame
from tests import needs
from tests.command import sweepbot
from tests.windows import PATIENCE, wait_for

pytestmark = pytest.mark.window

SMALL = BoardSpec(8, 8, 7)
BEGINNER = Level.BEGINNER.spec


@pytest.mark.slow
def test_the_bots_games_are_logged_as_the_game_itself_recorded_them(stage):
    comparisons = check_play(stage, Practice(stage, BoardSpec(9, 9, 16), seed=1), 10, "--strength", "fast")
    assert [each for each in comparisons if not each.agrees] == []
    assert sum(each.truth.guesses for each in comparisons) > 0


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "games"), [(Practice, 2), (Pygame, 1)])
def test_a_scripted_player_is_logged_as_the_game_itself_recorded_it(stage, kind, games):
    needs.module("minesweeper")
    window = kind(stage, SMALL, seed=2)
    window.habits = window.habits._replace(needless_guess=0.2)
    # Slower than the long runs, so that a busy machine still draws and sees each click by itself.
    comparisons = check_watch(stage, window, games, seed=2, rate=4)
    assert [each for each in comparisons if not each.agrees] == []
    assert sum(each.truth.needless_guesses for each in comparisons) > 0


def first_click(stage, window):
    ScriptedMouse(stage, 10, 0).click(window.cell_centre((4, 4)))
    game = Game(window.dealt(0, (4, 4)))
    game.open((4, 4))
    return game


def read_until(watch, words):
    deadline = threading.Timer(PATIENCE, watch.kill)
    deadline.start()
    try:
        while not (line := watch.stderr.readline()).startswith(words):
            assert line, f"watch ended without saying {words!r}"
    finally:
        deadline.cancel()
    return line


def test_hints_follow_the_board_and_ctrl_c_logs_the_game_as_aborted(stage):
    window = Practice(stage, BEGINNER, seed=0)
    with watching("--hints", "--player", "张三") as watch:
        game = first_click(stage, window)
        board = [read_until(watch, f"{row + 1} ") for row in range(BEGINNER.height)]
        risks = analyze(game.position).probability
        assert board[4].split()[4:7] == [
            f"{risks[4, 3] * 100:02.0f}",
            str(game.tiles[4, 4]),
            f"{risks[4, 5] * 100:02.0f}",
        ]
        watch.send_signal(signal.SIGINT)
        output, _ = watch.communicate(timeout=PATIENCE)
    assert (watch.returncode, json.loads(output)["result"]) == (130, "aborted")
    with GameLog(writing=False) as log:
        assert (log.game().record.player, log.game().record.final.rows) == ("张三", game.position.rows)
    [played] = window.played()
    assert len(played.clicks) == 1  # ours, and none from watch


def test_it_follows_a_window_that_moves(stage):
    window = Practice(stage, BEGINNER, seed=0, move_after=1)
    desktop = stage.desktop()
    handle = desktop.window_at(window.face)
    before = desktop.box_of(handle)
    with watching("--games", 1) as watch:
        game = first_click(stage, window)
        after = wait_for(lambda: desktop.box_of(handle) != before and desktop.box_of(handle), "the move")
        x, y = window.cell_centre(cells_of(game.layout.mined)[0])
        stage.xdotool("mousemove", x + after.x - before.x, y + after.y - before.y, "click", 1)
        output, _ = watch.communicate(timeout=PATIENCE)
    line = json.loads(output)
    assert (watch.returncode, line["result"], line["guesses"], line["joined_midway"]) == (0, "lost", 1, False)


def test_a_window_that_closes_aborts_its_game(stage):
    window = Practice(stage, BEGINNER, seed=0, close_after=2)
    with watching("--hints", "--wait", 0) as watch:
        first_click(stage, window)
        read_until(watch, "No safe cell")
        ScriptedMouse(stage, 10, 0).click(window.cell_centre((4, 4)))
        output, _ = watch.communicate(timeout=PATIENCE)
    assert (watch.returncode, json.loads(output)["reason"]) == (1, "The game's window has closed.")


def test_with_no_board_it_says_so(stage):
    result = sweepbot("watch", "--wait", 0)
    assert (result.returncode, "No Minesweeper board" in result.stderr) == (1, True)
