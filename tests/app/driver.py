"""The app's real window, worked with real input events. Questions only read its state."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from tests import needs
from tests.windows import PATIENCE, wait_for


class App:
    def __init__(self, stage, process):
        self._stage, self.process = stage, process

    def ask(self, expression):
        """It may use `window`, each page by name, and the functions of `probe.py`."""
        print(expression, file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline() or '{"error": "the app has ended"}')
        assert "error" not in reply, (expression, reply)
        return reply["value"]

    def wait(self, expression):
        try:
            return wait_for(lambda: self.ask(expression), expression)
        except AssertionError as error:
            error.add_note(f"The window says:\n{self.ask('words_in(window)')}")
            raise

    def wait_to_say(self, words):
        self.wait(f"{words!r} in words_in(window)")

    def click(self, widget, point=""):
        """Only once the pointer has reached it: a window that comes back may not be on the screen yet."""
        self.wait(f"is_settled(window) and {widget}.isVisible() and {widget}.isEnabled()")
        place = f"point_in({widget}, {point})"

        def reach():
            x, y = self.ask(place)
            self._stage.xdotool("mousemove", x + 1, y, "mousemove", x, y)
            return self.ask(f"{widget}.underMouse() and {place} == {x, y}")

        wait_for(reach, f"the pointer to reach {widget}")
        self._stage.xdotool("click", 1)

    def click_cell(self, board, cell):
        self.click(board, f"{board}.centre_of({cell})")

    def turn_to(self, page):
        index = ["play", "watch", "analyse", "games", "practice"].index(page)
        self.click("window.tabs", f"window.tabs.tabRect({index}).center()")
        self.wait(f"{page}.isVisible() and window.isActiveWindow()")

    def keys(self, *keys):
        self._stage.xdotool("key", *keys)

    def fill(self, field, text):
        self.click(field)
        self.wait(f"{field}.hasFocus()")
        self.keys("ctrl+a")
        self._stage.xdotool("type", text)

    def answer_dialog(self, text):
        self.wait(
            "bool(QApplication.activeModalWidget()) and QApplication.activeModalWidget().isActiveWindow()"
        )
        self.keys("ctrl+a")
        self._stage.xdotool("type", "--delay", 2, text)
        self.wait(f"QApplication.focusWidget().text() == {str(text)!r}")
        assert not self.ask("bool(QApplication.activePopupWidget())"), "it can take the focus while one types"
        assert self.ask("QApplication.activeModalWidget().selectedFiles()") == [str(text)]
        self.keys("Return")
        self.wait("not QApplication.activeModalWidget() and window.isActiveWindow()")

    def quit(self):
        self.keys("ctrl+q")
        return self.process.wait(PATIENCE)


@contextmanager
def open_app(stage, *arguments, env=None, python=(sys.executable,)):
    """Start a window manager first: without one no window gets the keyboard."""
    needs.module("PySide6")
    command = [*python, "-m", "tests.app.probe", *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(needs.ROOT), "QT_QPA_PLATFORM": "xcb"} | (env or {})
    errors = stage.folder / "app-errors"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        errors.open("wb") as stream,
        subprocess.Popen(command, env=environment, stderr=stream, **pipes) as process,
    ):
        try:
            app = App(stage, process)
            app.wait("bool(window.pages)")
            yield app
        finally:
            process.kill()
    assert "Traceback" not in (said := errors.read_text(encoding="utf-8", errors="replace")), said
