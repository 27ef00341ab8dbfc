"""Where the demo is played: on the user's display, else on a private one, else in memory."""

import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import sleep
from typing import NamedTuple

from bot.desktop.base import DesktopError, Input
from bot.geometry import Box
from bot.live.devices import Devices, real_devices
from bot.live.events import Notice, Reporter, Topic
from bot.practice.launch import LaunchError, game_window, private_display
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup

_LINGER_SECONDS = 1.5  # so that the user sees how the last game ended


class DemoDisplay(NamedTuple):
    devices: Devices  # that reach the game
    box: Box  # of its window
    is_seen: bool = False  # whether it is on the user's own display


@contextmanager
def open_demo_display(setup: Setup, method: Input, report: Reporter) -> Iterator[DemoDisplay]:
    """Open the built-in game."""
    for private in (False, True) if platform.system() == "Linux" else (False,):
        with ExitStack() as stack:
            try:
                if private:
                    stack.enter_context(private_display())
                opened = stack.enter_context(real_devices(method)), stack.enter_context(game_window(setup))
            except (DesktopError, LaunchError) as error:
                report(Notice(Topic.NO_DEMO_WINDOW, error))
                continue
            if private:
                report(Notice(Topic.DEMO_ON_XVFB))
            yield DemoDisplay(*opened, is_seen=not private)
            sleep(0 if private else _LINGER_SECONDS)
            return
    report(Notice(Topic.DEMO_IN_MEMORY))
    machine = MemoryMachine(setup)
    yield DemoDisplay(Devices(machine, machine, machine), machine.box)
