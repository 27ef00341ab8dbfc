"""Where the demo is played: on the user's display, else on a private one, else in memory."""

import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import sleep

from bot.desktop.base import DesktopError, Input
from bot.geometry import Box
from bot.live.devices import Devices, real_devices
from bot.live.events import Notice, Reporter, Topic
from bot.practice.launch import LaunchError, game_window, private_display
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup

_LINGER_SECONDS = 1.5  # so that the user sees how the last game ended


@contextmanager
def open_demo_display(setup: Setup, method: Input, report: Reporter) -> Iterator[tuple[Devices, Box]]:
    """Open the built-in game, and yield the devices that reach it and its window's box."""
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
            yield opened
            sleep(0 if private else _LINGER_SECONDS)
            return
    report(Notice(Topic.DEMO_IN_MEMORY))
    machine = MemoryMachine(setup)
    yield Devices(machine, machine, machine), machine.box
