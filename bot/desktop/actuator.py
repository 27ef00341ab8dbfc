"""Clicks out: the system's own way of sending input, or pyautogui, which works everywhere."""

import io
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from time import sleep
from types import ModuleType

from bot.desktop.base import Actuator, Button, Desktop, DesktopError, Input
from bot.desktop.keys import Keystroke
from bot.support.geometry import Point
from bot.support.language import _

# On Windows, pyautogui's separate move and button events lose up to a third of faster clicks.
_PYAUTOGUI_CLICK_SECONDS = 1 / 150 if sys.platform == "win32" else 0.0


def open_actuator(desktop: Desktop, method: Input = Input.AUTO) -> Actuator:
    native = None if method is Input.PYAUTOGUI else desktop.native_actuator()
    if native is None and method is Input.NATIVE:
        raise DesktopError(
            _("This {name} desktop has no native input (X11 needs libXtst). Use --input pyautogui.").format(
                name=desktop.name
            )
        )
    return native or PyAutoGuiActuator()


class PyAutoGuiActuator(Actuator):
    name = "pyautogui"

    def __init__(self) -> None:
        self._gui = _import_pyautogui()

    def move(self, point: Point) -> None:
        self._gui.moveTo(*point)

    def press(self, point: Point, button: Button) -> None:
        for part in button.parts:
            self._gui.mouseDown(*point, button=part.value)

    def release(self, point: Point, button: Button) -> None:
        for part in button.parts:
            self._gui.mouseUp(*point, button=part.value)
        if _PYAUTOGUI_CLICK_SECONDS:
            sleep(_PYAUTOGUI_CLICK_SECONDS)

    def strike(self, keystroke: Keystroke) -> None:
        self._gui.hotkey(*keystroke)


def _import_pyautogui() -> ModuleType:
    if (
        sys.platform == "linux"
        and not Path(os.environ.get("XAUTHORITY", "~/.Xauthority")).expanduser().exists()
    ):
        os.environ["XAUTHORITY"] = os.devnull  # its Xlib insists on a file, even an empty one
    # Its MouseInfo tool, which we never use, ends the process where tkinter is missing.
    sys.modules.setdefault("mouseinfo", ModuleType("mouseinfo"))
    try:
        with redirect_stdout(io.StringIO()):  # it prints warnings where our JSON goes
            gui = import_module("pyautogui")
    except Exception as error:  # each of its back ends raises errors of its own
        raise DesktopError(
            _("pyautogui cannot start ({error}). Run `sweepbot doctor`.").format(error=error)
        ) from error
    # Its fail-safe needs the pointer on one exact pixel; `bot.live.stop` takes its place.
    vars(gui).update(PAUSE=0, FAILSAFE=False)
    return gui
