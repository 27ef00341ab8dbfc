"""Each fault of a real desktop, staged in a real window: the result is true, and nothing strays."""

import subprocess

import pytest

from bot.games.log.game_log import GameLog
from tests import needs
from tests.command import json_lines, sweepbot
from tests.windows import BEGINNER, wait_for

pytestmark = pytest.mark.window

EASY = {"width": 16, "height": 16, "mines": 30}


def play(game, games, *options):
    result = sweepbot("play", "--json", "--games", games, *options)
    assert result.returncode == 0, result.stderr
    results = [line["result"] for line in json_lines(result)]
    assert results == [each.status for each in game.record.games]
    assert len(results) == games
    assert game.record.strays == []
    assert "taken as safe" not in result.stderr
    return results


@pytest.mark.parametrize(
    ("fault", "staged"),
    [
        ({"redraw_seconds": 0.12}, None),
        ({"lose_clicks": 0.1}, "dropped click"),
        ({"scale": 1.25}, None),
        ({"scale": 1.5}, None),
        ({"scale": 2.0}, None),
        ({"move_after": 6}, "move"),
        ({"resize_after": 6}, "resize"),
        ({"cover_after": 6}, "cover"),
    ],
    ids=str,
)
def test_play_goes_on_through(stage, fault, staged):
    game = stage.practice(**EASY, **fault, backdrop=True)
    assert "won" in play(game, 2)
    assert staged is None or staged in game.record.staged


@pytest.mark.parametrize("managed", [False, True], ids=["bare", "openbox"])
def test_two_win_dialogs_are_closed_in_turn(stage, managed):
    if managed:
        stage.openbox()
    game = stage.practice(width=9, height=9, mines=8, win_dialogs=True, backdrop=True)
    wins = play(game, 3)[:-1].count("won")
    assert game.record.staged.count("dialog") >= 2 * wins > 0


@pytest.mark.parametrize("managed", [False, True], ids=["bare", "openbox"])
def test_the_ways_of_windows_7(stage, managed):
    if managed:
        stage.openbox()
    game = stage.practice(width=16, height=12, mines=40, windows7=True, backdrop=True)
    play(game, 3)
    assert game.record.staged.count("dialog") >= 2


def leave_a_dialog(stage):
    game = stage.practice(**EASY, windows7=True, backdrop=True)
    assert sweepbot("play").returncode == 0
    wait_for(lambda: "dialog" in game.record.staged, "the dialog")
    return game, stage.desktop().window_at(game.box.centre)


def test_a_window_left_by_an_earlier_run_is_not_touched_unless_it_is_modal(stage):
    game, dialog = leave_a_dialog(stage)
    assert sweepbot("play", "--wait", 2).returncode == 1
    assert stage.desktop().window_at(game.box.centre) == dialog
    assert (len(game.record.games), game.record.strays) == (1, [])


def test_a_modal_dialog_left_by_an_earlier_run_is_closed(stage):
    game, dialog = leave_a_dialog(stage)
    # Tk has no call for this.
    modal = ["-f", "_NET_WM_STATE", "32a", "-set", "_NET_WM_STATE", "_NET_WM_STATE_MODAL"]
    subprocess.run([needs.program("xprop"), "-id", str(dialog), *modal], check=True)
    [line] = json_lines(sweepbot("play", "--json"))
    assert line["result"] == game.record.games[1].status
    assert game.record.strays == []


def test_a_known_game_is_found_under_its_own_dialogs(stage):
    game = stage.practice(**BEGINNER, windows7=True, large_dialogs=True, tip=True, backdrop=True)
    results = [json_lines(sweepbot("play", "--json", "--wait", 5))[0]["result"] for _run in range(2)]
    assert (results, game.record.strays) == ([each.status for each in game.record.games], [])


def test_a_dialog_that_will_not_close_is_left_to_the_user(stage):
    game = stage.practice(width=9, height=9, mines=3, win_dialogs=True, stuck_dialog=True, backdrop=True)
    player = stage.sweepbot("play", "--games", 2, "--json")
    player.wait_to_say("Please close it")
    desktop = stage.desktop()
    dialog = desktop.box_of(desktop.window_at(game.box.centre))
    stage.xdotool("mousemove", dialog.centre.x, dialog.bottom - 12, "click", 1)
    result = player.finish()
    assert result.returncode == 0, result.stderr
    assert [line["result"] for line in json_lines(result)] == [each.status for each in game.record.games]
    assert game.record.strays == ["a click on a dialog"]  # the user's


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"freeze_after": 6}, "no effect"),
        ({"close_after": 6}, "closed"),
        ({"cover_after": 6, "cover_seconds": 600}, "covers the board"),
    ],
    ids=str,
)
def test_play_gives_up_with_a_reason_on(stage, home, fault, reason):
    game = stage.practice(**fault, seed=1, mines=60, backdrop=True)
    result = sweepbot("play", "--json", "--games", 5, "--wait", 600 if "close_after" in fault else 1.5)
    [line] = json_lines(result)
    assert (result.returncode, line["result"]) == (1, "aborted")
    assert reason in line["reason"]
    saved = [str(frame) in result.stderr for frame in home.glob("frames/*")]
    assert saved == ([] if "close_after" in fault else [True])  # what lay behind it is not ours to save
    assert game.record.strays == []
    assert game.record.staged.count("dropped click") <= 20
    with GameLog() as log:
        assert log.game().record.result == "aborted"


@pytest.mark.parametrize("method", ["native", "pyautogui"])
def test_stock_openbox_loses_no_click(stage, method):
    stage.openbox()
    game = stage.practice(backdrop=True)
    play(game, 3, "--input", method)
    with GameLog() as log:
        for number, received in enumerate(game.record.games, 1):
            sent = {move.cell for move in log.game(number).record.moves}
            assert {click.cell for click in received.clicks} <= sent
