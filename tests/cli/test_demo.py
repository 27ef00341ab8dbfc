import sys

import pytest

from bot.games.log.game_log import GameLog
from tests import needs
from tests.command import json_lines, sweepbot

DEMO = "demo", "--level", "beginner", "--seed", 3, "--games", 2
LOSES_FIRST = 3  # a seed
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it would take over the user's mouse")


def games_of(result):
    assert result.returncode == 0, result.stderr
    return [{name: line[name] for name in ("result", "guesses", "3bv")} for line in json_lines(result)]


@pytest.mark.window
def test_the_same_games_are_played_in_a_window_and_in_memory(stage, tmp_path):
    in_view = sweepbot(*DEMO, "--json")
    assert "display" not in in_view.stderr
    (tmp_path / "tkinter.py").write_text("raise ImportError('no Tk here')", encoding="ascii")
    without_toolkit = sweepbot(*DEMO, "--json", env={"PYTHONPATH": f"{needs.ROOT}:{tmp_path}"})
    assert "tkinter" in without_toolkit.stderr
    assert "in memory" in without_toolkit.stderr
    assert games_of(in_view) == games_of(without_toolkit)
    assert len(games_of(in_view)) == 2


@pytest.mark.window
def test_with_no_display_it_starts_one_and_prints_the_board():
    needs.program("Xvfb")
    result = sweepbot(*DEMO, env={"DISPLAY": None})
    assert result.returncode == 0, result.stderr
    assert "private display" in result.stderr
    assert "Summary:" in result.stdout
    assert [line.split()[0] for line in result.stdout.splitlines()[-9:]] == list("123456789")
    with GameLog() as log:
        assert log.game().record.demo


def test_a_bare_demo_plays_on_until_a_win_and_counts_every_game(tmp_path):
    result = sweepbot("demo", "--seed", LOSES_FIRST, env={"DISPLAY": None, "PATH": tmp_path})
    with GameLog() as log:
        *earlier, last = [each for (each,) in log.query("SELECT result FROM games ORDER BY id")]
    assert (set(earlier), last) == ({"lost"}, "won")
    assert result.stdout.count("Game ") == len(earlier) + 1


def test_with_no_display_and_no_xvfb_it_plays_in_memory(tmp_path):
    result = sweepbot(*DEMO, "--json", env={"DISPLAY": None, "PATH": tmp_path})
    assert "in memory" in result.stderr
    assert len(games_of(result)) == 2
