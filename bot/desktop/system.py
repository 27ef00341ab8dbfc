"""Picks the desktop of the system that we run on."""

import platform
from collections.abc import Iterator
from contextlib import closing, contextmanager

from bot.desktop.base import Desktop
from bot.desktop.macos import MacDesktop
from bot.desktop.windows import WindowsDesktop
from bot.desktop.x11 import X11Desktop

_DESKTOPS: dict[str, type[WindowsDesktop | MacDesktop]] = {"Windows": WindowsDesktop, "Darwin": MacDesktop}


@contextmanager
def open_desktop() -> Iterator[Desktop]:
    """Open this before the screen or an actuator: on Windows it settles the process's DPI awareness."""
    with closing(_DESKTOPS.get(platform.system(), X11Desktop)()) as desktop:
        yield desktop
