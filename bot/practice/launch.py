"""Starts the built-in game in a process of its own, and a private display for it where there is none."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import bot
from bot.desktop.xlib import libx11
from bot.practice.setup import Setup
from bot.support.errors import SweepbotError
from bot.support.geometry import Box
from bot.support.language import _

_SCREEN = "1280x900x24"
_EXIT_SECONDS = 5
_DISPLAY_VARIABLES = "DISPLAY", "XDG_SESSION_TYPE", "WAYLAND_DISPLAY"


class LaunchError(SweepbotError):
    """A window or a display that cannot be had here."""


@contextmanager
def private_display() -> Iterator[None]:
    """Run an Xvfb, and make it the display of this process and its children meanwhile."""
    xvfb = shutil.which("Xvfb")
    if xvfb is None:
        raise LaunchError(_("Xvfb is not installed"))
    x11 = libx11()
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-terminate", "-screen", "0", _SCREEN]
    with _announcing("Xvfb", command, os.environ) as number:
        # Xvfb ends with its last client. Being one keeps it up, and takes it along if we are killed.
        connection = x11.XOpenDisplay(f":{number}".encode())
        before = {name: value for name, value in os.environ.items() if name in _DISPLAY_VARIABLES}
        try:
            os.environ.update(DISPLAY=f":{number}", XDG_SESSION_TYPE="x11")
            os.environ.pop("WAYLAND_DISPLAY", None)
            yield
        finally:
            for name in _DISPLAY_VARIABLES:
                os.environ.pop(name, None)
            os.environ.update(before)
            if connection:
                x11.XCloseDisplay(connection)


@contextmanager
def game_window(setup: Setup) -> Iterator[Box]:
    """Open the game on the current display, and yield where it is."""
    command = [sys.executable, "-m", "bot.practice", "--tied", *setup.arguments()]
    search_path = filter(None, [str(Path(bot.__file__).parent.parent), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path), "PYTHONSAFEPATH": "1"}
    with _announcing(_("The built-in game"), command, environment) as line:
        yield Box(*map(int, line.split()))


@contextmanager
def _announcing(name: str, command: Sequence[str], environment: Mapping[str, str]) -> Iterator[str]:
    """Run a program that prints one line once it is ready, and yield that line."""
    with (
        tempfile.TemporaryFile() as errors,
        # In a session of its own, so that Ctrl+C reaches only us and we can end it in good order.
        subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        ) as process,
    ):
        assert process.stdout
        try:
            if not (line := process.stdout.readline().decode("ascii").strip()):
                errors.seek(0)
                last_words = errors.read().decode("utf-8", "replace").strip().rpartition("\n")[2]
                raise LaunchError(
                    _("{program} did not start: {reason}").format(
                        program=name, reason=last_words.removeprefix("Error: ")
                    )
                )
            yield line
        finally:
            process.terminate()
            try:
                process.wait(_EXIT_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
