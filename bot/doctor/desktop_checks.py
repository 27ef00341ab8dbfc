"""Checks of everything that play depends on. They move the pointer, and never click."""

from collections.abc import Callable, Iterator
from math import dist
from pathlib import Path
from time import perf_counter, sleep

from bot.desktop.actuator import open_actuator
from bot.desktop.base import Desktop, DesktopError, Input
from bot.desktop.capture import MonitorScreen
from bot.live.devices import real_screen
from bot.live.frames import polls
from bot.live.locator import BoardLocator, BoardLostError
from bot.live.window_picture import window_picture
from bot.report.events import sentence
from bot.support.images import save_image
from bot.support.language import _, sentences

_ARRIVAL_SECONDS = 1.0
_ARRIVAL_PIXELS = 1.5


def desktop_checks(method: Input, picture: Path) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each subject with its check, which says what it found or raises. Run each before taking the next."""
    with real_screen() as (screen, desktop):
        yield _("Display"), lambda: _monitors(desktop, screen)
        yield _("Scale"), desktop.scaling
        yield _("Capture"), lambda: _capture(screen)
        yield _("Mouse"), lambda: _mouse(desktop, screen, method)
        yield _("Board"), lambda: _board(desktop, screen, picture)


def _monitors(desktop: Desktop, screen: MonitorScreen) -> str:
    monitors = (f"{box.width}x{box.height} @ {box.x},{box.y}" for box in screen.monitors()[1:])
    return "; ".join([desktop.name, *monitors])


def _capture(screen: MonitorScreen) -> str:
    bounds = screen.bounds()
    began = perf_counter()
    pixels = screen.grab(bounds)
    seconds = perf_counter() - began
    return sentences(
        _("The whole desktop took {time:.0f} ms.").format(time=seconds * 1000),
        None if pixels[:, :, :3].any() else _("It is all black. Is the screen locked, or empty?"),
    )


def _mouse(desktop: Desktop, screen: MonitorScreen, method: Input) -> str:
    """A point off each monitor's middle shows up a wrong scale or origin there."""
    actuator, home = open_actuator(desktop, method), desktop.pointer().point
    try:
        for monitor in screen.monitors()[1:]:
            aim = monitor.moved(monitor.width // 4, monitor.height // 4).centre
            actuator.move(aim)
            misses = (dist(desktop.pointer().point, aim) for _waited in polls(sleep, _ARRIVAL_SECONDS))
            if all(miss > _ARRIVAL_PIXELS for miss in misses):
                x, y = desktop.pointer().point
                raise DesktopError(
                    _(
                        "{method} sent the pointer to {aim.x},{aim.y}, but it is at {x},{y}. Keep the "
                        "mouse still, leave any window that runs as administrator, or try another --input."
                    ).format(method=actuator.name, aim=aim, x=x, y=y)
                )
    finally:
        actuator.move(home)
    return _("{method} puts the pointer where it is sent, on every monitor.").format(method=actuator.name)


def _board(desktop: Desktop, screen: MonitorScreen, picture: Path) -> str:
    try:
        board = BoardLocator(screen, desktop, lambda _event: None, sleep, patience=0).find()
    except BoardLostError as error:
        return error.reason  # no fault of the machine's
    desktop.check_reachable(board.window)
    save_image(picture, window_picture(screen, desktop, board.window.handle))
    return sentences(sentence(board.event()), _("Its window is saved as {path}.").format(path=picture))
