"""What the player works with: a screen, the desktop's windows and a mouse, real or not."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from bot.desktop.actuator import open_actuator
from bot.desktop.base import Actuator, Desktop, Input
from bot.desktop.capture import MonitorScreen, Screen
from bot.desktop.system import open_desktop


class Devices(NamedTuple):
    screen: Screen
    desktop: Desktop
    actuator: Actuator


@contextmanager
def real_screen() -> Iterator[tuple[MonitorScreen, Desktop]]:
    """No actuator, so nothing can be clicked. Open it on the thread that uses it."""
    with open_desktop() as desktop, closing(MonitorScreen()) as screen:
        yield screen, desktop


@contextmanager
def real_devices(method: Input = Input.AUTO) -> Iterator[Devices]:
    with real_screen() as (screen, desktop):
        yield Devices(screen, desktop, open_actuator(desktop, method))
