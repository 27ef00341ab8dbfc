"""Where the demo is played: on the user's display, else on a private one, else in memory."""

import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import sleep
from typing import NamedTuple

from bot.cli.output import tell
from bot.desktop.base import DesktopError, Input
from bot.geometry import Box
from bot.live.devices import Devices, real_devices
from bot.practice.launch import LaunchError, game_window, private_display
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup

_LAST_LOOK_SECONDS = 1.5


class DemoDisplay(NamedTuple):
    rig: Devices
    game: Box


@contextmanager
def open_demo_display(setup: Setup, method: Input) -> Iterator[DemoDisplay]:
    places = [_on_the_users_display] + ([_on_a_private_display] if platform.system() == "Linux" else [])
    for place in places:
        with ExitStack() as stack:
            try:
                stage = stack.enter_context(place(setup, method))
            except (DesktopError, LaunchError) as error:
                tell(f"{str(error).partition('. ')[0].rstrip('.')}.")  # the cause; its advice is for `play`
                continue
            yield stage
            return
    tell("Playing on a screen in memory: still from pixels to clicks, but with no window.")
    machine = MemoryMachine(setup)
    yield DemoDisplay(Devices(machine, machine, machine), machine.box)


@contextmanager
def _in_a_window(setup: Setup, method: Input) -> Iterator[DemoDisplay]:
    with real_devices(method) as rig, game_window(setup) as box:
        yield DemoDisplay(rig, box)


@contextmanager
def _on_the_users_display(setup: Setup, method: Input) -> Iterator[DemoDisplay]:
    with _in_a_window(setup, method) as stage:
        yield stage
        sleep(_LAST_LOOK_SECONDS)


@contextmanager
def _on_a_private_display(setup: Setup, method: Input) -> Iterator[DemoDisplay]:
    with private_display(), _in_a_window(setup, method) as stage:
        tell("Playing in a real window on a private display (Xvfb).")
        yield stage
