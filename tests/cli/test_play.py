import signal

import pytest

from bot.games.log.game_log import GameLog
from bot.games.review.reviewed_game import Outcome
from tests.command import json_lines, sweepbot
from tests.windows import BEGINNER, wait_for


@pytest.mark.parametrize(
    "options",
    [
        ["--region", "1,2,3"],
        ["--region", "1,2,0,4"],
        ["--restart-key", "escape"],
        ["--speed", "0"],
        ["--speed", "nan"],
        ["--games", "0"],
    ],
    ids=" ".join,
)
def test_wrong_usage(options):
    result = sweepbot("play", *options, env={"DISPLAY": None})
    assert result.returncode == 2
    assert options[0] in result.stderr


@pytest.mark.window
def test_pygame_minesweeper(stage, tmp_path):
    stage.pygame_minesweeper()
    result = sweepbot("play", "--games", 10, "--json", "--log", tmp_path / "log", "--wait", 120)
    assert result.returncode == 0, result.stderr
    lines = json_lines(result)
    assert [(line["width"], line["height"], line["mines"]) for line in lines] == [(30, 16, 99)] * 10
    with GameLog(tmp_path / "log") as log:
        for number, line in enumerate(lines, 1):
            game = log.game(number)
            assert (game.record.result, game.record.rule, game.record.demo) == (
                line["result"],
                "opening",
                False,
            )
            assert game.layout is not None
            assert line["result"] == "won" or game.guesses[-1].outcome is Outcome.MINE


@pytest.mark.window
def test_tathams_mines_is_always_won_whatever_its_total(stage):
    stage.tatham("30x16n99#42")
    lines = json_lines(sweepbot("play", "--games", 3, "--json", "--wait", 120))
    assert [(line["result"], line["mines"]) for line in lines] == [("won", 99), ("won", 48), ("won", 48)]


@pytest.mark.window
@pytest.mark.parametrize("cause", ["Escape", "the mouse", "Ctrl+C"])
def test_the_user_stops_it(stage, cause):
    game = stage.practice(mines=60, backdrop=True)
    player = stage.sweepbot("play", "--games", 1000, "--speed", 20)
    wait_for(lambda: _clicks(game) > 5, "some clicks")
    if cause == "Escape":
        stage.xdotool("key", "--delay", 0, "Escape")
    elif cause == "the mouse":
        stage.xdotool("mousemove_relative", 30, 20)
    else:
        player.process.send_signal(signal.SIGINT)
    clicks_before = _clicks(game)
    result = player.finish()
    assert result.returncode == 130
    assert result.stderr.index("To stop: press Escape") < result.stderr.index(f"Stopped by {cause}")
    assert "Summary:" in result.stdout
    assert _clicks(game) - clicks_before <= 4  # 200 ms at this speed
    assert not stage.desktop().pointer().pressed
    assert game.record.strays == []


def _clicks(game):
    return sum(len(each.clicks) for each in game.record.games)


@pytest.mark.window
def test_it_waits_for_a_board_and_leaves_the_mouse_free(stage):
    player = stage.sweepbot("play", "--json", "--wait", 120)
    player.wait_to_say("No Minesweeper board is in view")
    stage.xdotool("mousemove", 900, 700, "sleep", 0.3, "mousemove", 800, 600)
    game = stage.practice(**BEGINNER)
    result = player.finish()
    assert result.returncode == 0, result.stderr
    assert json_lines(result)[0]["result"] == game.record.games[0].status


@pytest.mark.window
def test_of_two_boards_it_names_both_and_plays_the_one_asked_for(stage):
    large, small = stage.practice(), stage.practice(**BEGINNER, x=700)
    dry = sweepbot("play", "--dry-run")
    assert "Found the 30x16" in dry.stderr
    assert "Would open" in dry.stdout
    region = dry.stderr.partition("Leaving alone the 9x9")[2].partition("give ")[2].split()[0]
    [line] = json_lines(sweepbot("play", "--json", region))
    assert (line["width"], line["result"]) == (9, small.record.games[0].status)
    assert large.record.games == []
