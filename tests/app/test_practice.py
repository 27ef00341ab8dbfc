"""The Practice page, worked with a real mouse and keyboard."""

import pytest

from bot.board.position import Position
from bot.games.log.game_log import GameLog
from bot.practice.drill_history import read_answers
from bot.practice.drill_sources import drill_of_mistake
from bot.solver.analysis import analyze
from tests.app.driver import open_app

pytestmark = [pytest.mark.window, pytest.mark.slow]

BOARD, PLAYED = "practice.game.board", "practice.game.played"


def position(app):
    return Position.from_rows(app.ask(f"{PLAYED}.position.rows"), app.ask(f"{PLAYED}.spec.mines"))


def open_cell(app, cell):
    app.click_cell(BOARD, cell)
    app.wait(f"{PLAYED}.game.tiles.item({cell}) != 9")


def test_a_lost_game_is_reviewed_retried_and_met_again_as_a_drill(stage, home):
    stage.openbox()
    home.mkdir()
    (home / "app.json").write_text('{"practice_mode": "no_guess", "practice_level": "expert", "page": 4}')
    with open_app(stage) as app:
        app.turn_to("practice")
        open_cell(app, (8, 15))
        while not (known := analyze(position(app))).mined:
            open_cell(app, min(known.safe))
        before = position(app)
        app.click("practice.game.hint_button")
        app.wait_to_say("There is a safe cell.")
        open_cell(app, min(known.mined))
        app.click("practice.game.review_button")
        app.wait("games.stepper.isVisible()")
        app.keys("End")
        app.click("games.stepper.retry_button")
        app.wait(f"practice.isVisible() and {PLAYED}.mode == 'known_board'")
        assert position(app) == before
        open_cell(app, min(known.safe))
        app.keys("F2")
        app.wait(f"{PLAYED}.mode == 'no_guess' and not window.context.jobs.running")
        assert app.quit() == 0
    with GameLog(writing=False) as log:
        logged = log.query("SELECT mode, result, hinted, source FROM games ORDER BY id")
        [mistake] = log.game(1).guesses
    assert logged == [("no_guess", "lost", 1, "app"), ("known_board", "aborted", 0, "app")]

    with open_app(stage) as app:
        app.click("practice.tabs", "practice.tabs.tabRect(1).center()")
        app.click("practice.drills.next_button")
        app.wait("bool(practice.drills.drill)")
        safe = app.ask("sorted(practice.drills.drill.analysis.safe)")
        if safe:
            app.click_cell("practice.drills.board", tuple(safe[0]))
        else:
            app.click("practice.drills.none_button")
        app.wait_to_say("From a needless guess of yours.")
    [answer] = read_answers()
    assert answer.right and answer.drill().key == drill_of_mistake(mistake).key
