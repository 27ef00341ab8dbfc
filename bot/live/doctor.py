"""Checks of everything that play depends on. They move the pointer, and never click."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from math import dist
from pathlib import Path
from time import perf_counter, sleep
from typing import NamedTuple

from bot.actuator import open_actuator
from bot.capture import MonitorScreen
from bot.desktop.base import Desktop, DesktopError, Input
from bot.errors import SweepbotError
from bot.images import save_image
from bot.live.devices import real_screen
from bot.live.locator import BoardLocator, BoardLostError, board_words
from bot.live.waiting import polls

_ARRIVAL_SECONDS = 1.0
_ARRIVAL_PIXELS = 1.5


class Finding(NamedTuple):
    subject: str
    passed: bool
    detail: str


def check_up(method: Input, picture: Path) -> Iterator[Finding]:
    """Saves what the screen shows as `picture`."""
    with ExitStack() as stack:
        try:
            screen, desktop = stack.enter_context(real_screen())
        except DesktopError as error:
            yield Finding("Display", False, str(error))
            return
        yield _run("Display", lambda: _monitors(desktop, screen))
        yield _run("Scale", desktop.scaling)
        yield _run("Capture", lambda: _capture(screen, picture))
        yield _run("Mouse", lambda: _mouse(desktop, screen, method))
        yield _run("Board", lambda: _board(desktop, screen))


def _run(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except SweepbotError as error:
        return Finding(subject, False, str(error))


def _monitors(desktop: Desktop, screen: MonitorScreen) -> str:
    _, *monitors = screen.monitors()
    return f"{desktop.name}; " + "; ".join(f"{box.width}x{box.height} at {box.x},{box.y}" for box in monitors)


def _capture(screen: MonitorScreen, picture: Path) -> str:
    bounds = screen.bounds()
    began = perf_counter()
    pixels = screen.grab(bounds)
    seconds = perf_counter() - began
    save_image(picture, pixels)
    blank = "" if pixels[:, :, :3].any() else " (all black: is the screen locked, or empty?)"
    return f"the whole desktop in {seconds * 1000:.0f} ms{blank}, saved as {picture}"


def _mouse(desktop: Desktop, screen: MonitorScreen, method: Input) -> str:
    """A point off each monitor's middle shows up a wrong scale or origin there."""
    actuator, home = open_actuator(desktop, method), desktop.pointer().point
    _, *monitors = screen.monitors()
    try:
        for monitor in monitors:
            aim = monitor.moved(monitor.width // 4, monitor.height // 4).centre
            actuator.move(aim)
            misses = (dist(desktop.pointer().point, aim) for _ in polls(sleep, _ARRIVAL_SECONDS))
            if all(miss > _ARRIVAL_PIXELS for miss in misses):
                x, y = desktop.pointer().point
                raise DesktopError(
                    f"{actuator.name} sent the pointer to {aim.x},{aim.y}, but it is at {x},{y}. Keep the "
                    "mouse still, leave any window that runs as administrator, or try another --input."
                )
    finally:
        actuator.move(home)
    return f"{actuator.name} puts the pointer where it is sent, on every monitor"


def _board(desktop: Desktop, screen: MonitorScreen) -> str:
    try:
        board = BoardLocator(screen, desktop, lambda _: None, sleep, patience=0).find()
    except BoardLostError as error:
        return error.reason  # no fault of the machine's
    desktop.check_reachable(board.window)
    return f"found {board_words(board.event())}"
