"""The real window, worked with a real mouse and keyboard."""

import subprocess

import pytest

from bot.app.overlay.marks import OverlayMark
from bot.board.game import Game
from bot.board.position import Tile, cells_of
from bot.board.rules import Level
from bot.games.log.game_log import GameLog
from bot.support.geometry import Box
from bot.support.language import cell_name
from scripts.log_check.runs import ScriptedMouse, check_watch, watching
from scripts.log_check.windows import Practice
from tests import needs
from tests.app.driver import open_app
from tests.app.overlay_checks import marks_due, marks_on
from tests.windows import wait_for

pytestmark = [pytest.mark.window, pytest.mark.slow]

PICTURE = needs.FIXTURES / "screenshots" / "winemine-playing.png"


@pytest.fixture(autouse=True)
def _window_manager(stage):
    stage.openbox()


def results():
    with GameLog(writing=False) as log:
        return [result for (result,) in log.query("SELECT result FROM games ORDER BY id")]


def test_three_games_are_played_and_a_fourth_is_stopped_midway(stage):
    game = stage.practice(width=16, height=16, mines=30, x=20, y=40)
    with open_app(stage) as app:
        app.fill("play.games", "3")
        app.click("play.start_button")
        app.wait("play.tally.results.total() == 3 and not play.job")
        assert results() == [each.status for each in game.record.games]

        app.fill("play.speed", "1")  # so that the game cannot end before the key comes
        app.click("play.start_button")
        wait_for(lambda: any(each.clicks for each in game.record.games[3:]), "a fourth game")
        app.keys("Escape")
        app.wait("not play.job")
    assert results()[3:] == ["aborted"]
    assert game.record.strays == []


def test_a_page_of_an_unknown_look_is_played(stage):
    game = stage.practice(width=8, height=7, mines=7, look=2, end_panel=True, x=20, y=40)
    with open_app(stage) as app:
        app.fill("play.games", "2")
        app.click("play.start_button")
        app.wait("play.tally.results.total() == 2 and not play.job")
    assert (results(), game.record.strays) == ([each.status for each in game.record.games], [])


def test_after_a_bad_file_a_pasted_screenshot_is_answered_and_a_correction_changes_that(stage, tmp_path):
    (tmp_path / "a.txt").write_text("<b>no board</b>", encoding="utf-8")
    with open_app(stage, tmp_path / "a.txt") as app:
        app.wait_to_say("There is no board here")
        copy = [needs.program("xclip"), "-selection", "clipboard", "-t", "image/png", PICTURE]
        subprocess.run(copy, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        app.wait("QApplication.clipboard().mimeData().hasImage() and window.isActiveWindow()")
        app.keys("ctrl+v")
        app.wait_to_say("Move: ")
        safe = tuple(app.ask("min(analyse.report.examination.analysis.safe)"))
        app.click_cell("analyse.board", safe)
        app.wait_to_say(f"{cell_name(safe)} is safe.")
        app.click(f"analyse.corrections.tile_buttons[{Tile.FLAG}]")
        app.wait(f"analyse.report and {safe} in analyse.report.examination.analysis.wrong_flags")
        app.click("analyse.corrections.tile_buttons[8]")
        app.wait_to_say("No answer")


def test_replays_are_imported_and_a_needless_guess_is_stepped_to(stage):
    with open_app(stage) as app:
        app.turn_to("games")
        app.wait_to_say("No games yet")
        app.click("games.import_button")
        app.answer_dialog(needs.FIXTURES / "replays" / "needless-guess.evf")
        app.wait("len(games.table.rows.ids) == 1 and not games.importing")
        app.click("games.table.viewport()", "games.table.visualRect(games.table.rows.index(0, 1)).center()")
        app.click("games.step_button")
        app.wait("games.stepper.isVisible()")
        app.keys("Next")
        app.wait_to_say("The 1-2-1 pattern at R2C4 R3C4 R4C4")
        assert app.ask("games.stepper.slider.value()") == 1
        assert app.quit() == 0


def test_the_overlay_changes_nothing_in_the_log_but_the_hints(stage):
    window = Practice(stage, Level.BEGINNER.spec, seed=3)
    comparisons = check_watch(stage, window, 2, seed=3, rate=5, options=["--overlay"])
    assert [each.logged for each in comparisons] == [each.truth for each in comparisons]
    assert [each.truth.result for each in comparisons] == ["won", "lost"]
    with GameLog(stage.folder / "watch.sqlite", writing=False) as log:
        assert log.query("SELECT hinted FROM games") == [(1,), (1,)]


def test_the_overlay_marks_what_is_proven_and_lets_clicks_through(stage):
    spec = Level.BEGINNER.spec
    window, mouse, cell = Practice(stage, spec, seed=3), ScriptedMouse(stage, 5, 0), (4, 4)
    grid = Box(*window.cell_centre((0, 0)), 16 * spec.width, 16 * spec.height).moved(-8, -8)
    game, screen, seen = Game(window.dealt(0, cell)), stage.screen(), set()
    with watching("--overlay"):
        while not game.over:
            game.open(cell)
            mouse.click(window.cell_centre(cell))
            due = marks_due(game.position)
            local, shape = grid._replace(x=0, y=0), game.tiles.shape
            wait_for(lambda: marks_on(screen.grab(grid), local, shape) == due, "the marks", 30)  # noqa: B023
            seen |= set(due.values())
            cell = min(cells_of(~game.position.opened & ~game.layout.mined), default=None)
    assert seen >= {OverlayMark.SAFE, OverlayMark.MINE}
