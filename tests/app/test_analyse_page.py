"""The analysis board and the change of language, in the real window."""

import pytest

from tests.app.driver import open_app

pytestmark = [pytest.mark.window, pytest.mark.slow]

CLIPBOARD = "QApplication.clipboard().text()"


def test_a_number_is_tried_undone_and_kept_through_a_change_of_language(stage, tmp_path):
    stage.openbox()
    (file := tmp_path / "board.txt").write_text("4x3x3\n1...\n....\n....", encoding="utf-8")
    with open_app(stage, file) as app:
        app.wait("analyse.guesses.isVisible() and analyse.guesses.cards[3].reason.text()")
        app.click_cell("analyse.board", (0, 2))
        app.click("analyse.numbers.buttons[0]")
        app.wait_to_say("Only tried out, not seen: R1C3. Move: R1C2. It is proven safe.")
        app.keys("ctrl+z")
        app.wait("analyse.report and analyse.report.subject.position.rows[0] == '1...'")
        app.ask("analyse.copy_button.menu().actions()[2].trigger()")
        assert "?analysis=" in app.ask(CLIPBOARD)
        app.ask("analyse.new_button.menu().actions()[2].trigger()")
        app.wait("analyse.report and analyse.report.subject.position.mines == 99")
        app.keys("ctrl+v")
        app.wait("analyse.report and analyse.report.subject.position.rows[0] == '1...'")

        app.ask("window.settings_button.menu().actions()[1].menu().actions()[2].trigger()")
        app.wait_to_say("总雷数")
        assert app.ask("analyse.corrections.sides['top'].text()") != "top"  # made as its module loaded
        app.click("analyse.undo_button")
        app.wait("analyse.report and analyse.report.subject.position.mines == 99")
        assert app.quit() == 0
