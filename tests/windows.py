"""Real windows for tests: a private display, a window manager, and the games that run on them."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from bot.desktop.capture import MonitorScreen
from bot.desktop.system import open_desktop
from bot.practice.launch import game_window, private_display
from bot.practice.record import read_record
from bot.practice.setup import Setup
from bot.support.geometry import Box, Point
from tests import needs
from tests.command import command_line
from tests.wine import Wine, prefix_lock

BEGINNER = {"width": 9, "height": 9, "mines": 10}
PATIENCE = 120  # seconds; only a failing test waits this long


def wait_for(condition, what, seconds=PATIENCE):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


@dataclass
class PracticeGame:
    setup: Setup
    box: Box

    @property
    def record(self):
        """The game's own account so far: .games (clicks, status, layout), .strays and .staged."""
        return read_record(Path(self.setup.record))

    def cell_centre(self, cell):
        row, col = cell
        scale = self.setup.scale
        return Point(self.box.x + int((20 + 16 * col) * scale), self.box.y + int((63 + 16 * row) * scale))


# Windows cannot send Ctrl+C to one process, so there the command raises it itself once a file appears.
INTERRUPTIBLE = """
import runpy, signal, sys, threading, time
from pathlib import Path
def interrupt(cue):
    while not cue.exists():
        time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=interrupt, args=[Path(sys.argv.pop(1))], daemon=True).start()
runpy.run_module("bot", run_name="__main__", alter_sys=True)
"""


class Running:
    def __init__(self, arguments, folder):
        self._cue, command = folder / "interrupt", command_line(*arguments)
        if sys.platform == "win32":
            command[1:3] = "-c", INTERRUPTIBLE, str(self._cue)
        self._streams = folder / "stdout", folder / "stderr"
        env = os.environ | {"PYTHONPATH": str(needs.ROOT), "PYTHONIOENCODING": "utf-8"}
        with self._streams[0].open("wb") as stdout, self._streams[1].open("wb") as stderr:
            self.process = subprocess.Popen(command, env=env, stdout=stdout, stderr=stderr)

    def wait_to_say(self, words):
        wait_for(lambda: words in self._streams[1].read_text(encoding="utf-8"), repr(words))

    def interrupt(self):
        if sys.platform == "win32":
            self._cue.touch()
        else:
            self.process.send_signal(signal.SIGINT)

    def finish(self):
        status = self.process.wait(PATIENCE)
        stdout, stderr = (stream.read_text(encoding="utf-8") for stream in self._streams)
        assert "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(self.process.args, status, stdout, stderr)

    def close(self):
        self.process.kill()
        self.process.wait()


class Stage:
    """A display of its own, which DISPLAY names until the stage closes, and the programs started on it."""

    def __init__(self, stack, folder):
        self._stack, self.folder = stack, Path(folder)
        self._games = 0

    def start(self, *command, env=None):
        """Run a program until the stage closes."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        home = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("DATA", "CONFIG", "CACHE")}
        process = subprocess.Popen(list(map(str, command)), env=os.environ | home | (env or {}), **quiet)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def sweepbot(self, *arguments):
        """The command, running in the background."""
        return self._stack.enter_context(closing(Running(arguments, self.folder)))

    def openbox(self):
        """Stock openbox, which holds back and replays every click."""
        ready = self.folder / "openbox-ready"
        self.start(needs.program("openbox"), "--startup", f"touch {ready}")
        wait_for(ready.exists, "openbox")

    def practice(self, **options):
        """The built-in game; `options` are the fields of `Setup`."""
        needs.module("tkinter")
        self._games += 1
        setup = Setup(**{"record": str(self.folder / f"record-{self._games}.jsonl"), **options})
        return PracticeGame(setup, self._stack.enter_context(game_window(setup)))

    def pygame_minesweeper(self, *arguments):
        """It is on screen a moment later; `play` waits for it."""
        env = {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEO_WINDOW_POS": "100,100"}
        needs.module("minesweeper")
        return self.start(sys.executable, "-m", "minesweeper", *(arguments or ["expert"]), env=env)

    def tatham(self, game_id="30x16n99"):
        """An id with a seed, such as 30x16n99#42, holds for one game: the next has 48 mines."""
        return self.start(needs.program("sgt-mines"), game_id, env={"NO_AT_BRIDGE": "1"})

    def wine(self, scale=1):
        """Windows programs on this display, in the prefix that `.ci/windows-python` built."""
        self._stack.enter_context(prefix_lock())
        wine = Wine(self, scale)
        self._stack.callback(wine.shut_down)
        return wine

    def xdotool(self, *arguments):
        """Real input events, as from the user."""
        command = [needs.program("xdotool"), *map(str, arguments)]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def desktop(self):
        return self._stack.enter_context(open_desktop())

    def screen(self):
        return self._stack.enter_context(closing(MonitorScreen()))

    def screenshot(self):
        """The whole display, as BGR."""
        with closing(MonitorScreen()) as screen:
            return screen.grab(screen.bounds())[:, :, :3].copy()


@contextmanager
def open_stage(folder):
    if sys.platform != "linux":
        needs.missing("tests in real windows need Linux and Xvfb, so as not to take over your mouse")
    needs.program("Xvfb")
    with private_display(), ExitStack() as stack:
        yield Stage(stack, folder)


@pytest.fixture
def stage(tmp_path):
    with open_stage(tmp_path) as opened:
        yield opened
