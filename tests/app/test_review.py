import shutil

import pytest

from tests import needs
from tests.app.driver import open_app

pytestmark = [pytest.mark.window, pytest.mark.slow]

REPLAYS = needs.FIXTURES / "replays"


def test_a_followed_folder_s_game_is_a_best_and_plays_and_is_saved(stage, tmp_path, home):
    stage.openbox()
    (folder := tmp_path / "saved").mkdir()
    with open_app(stage) as app:
        app.turn_to("games")
        app.click("games.follow_button")
        app.answer_dialog(folder)
        shutil.copy(REPLAYS / "arbiter-eleven-guesses.avf", folder)
        app.wait_to_say("won in 12.18 s")
        app.click("games.tabs", "games.tabs.tabRect(2).center()")
        app.click("games.save_button")
        app.answer_dialog(tmp_path / "trends.png")
        app.wait_to_say("Saved as")
        app.click("games.tabs", "games.tabs.tabRect(1).center()")
        app.wait("games.bests.rowCount()")
        assert app.ask("[games.bests.item(0, column).text() for column in (1, 3)]") == ["no flags", "12.18"]
        app.click("games.bests.viewport()", "games.bests.visualItemRect(games.bests.item(0, 3)).center()")
        app.wait_to_say("Chance of winning")
        app.keys("space")
        app.wait("games.stepper.player.index > 2")
        guess = "games.stepper.slider.point_at(games.stepper.game.record.moves[206].seconds, 0.9)"
        app.click("games.stepper.slider", guess)
        app.wait_to_say("Guess 11 at")
        app.keys("c", "Left")
        app.wait("games.stepper.player.index == 205 and len(games.stepper.board.marks) > 1")
        app.keys("3")
        app.click("games.stepper.accounts.best_button")
        app.wait("games.stepper.player.history.count < 206 and games.stepper.player.index > 1")
        assert app.ask("float(games.stepper.player.history.cleared[-1])") == 1
        assert app.quit() == 0
    assert (tmp_path / "trends.png").read_bytes().startswith(b"\x89PNG")
    assert "followed_folder" in (home / "app.json").read_text(encoding="utf-8")
