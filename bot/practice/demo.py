"""The demo: the built-in game on the user's display, else on a private one, else in memory."""

import platform
import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from time import sleep
from typing import NamedTuple

from bot.board.rules import Level, Rule
from bot.desktop.base import DesktopError, Input
from bot.live.devices import Devices, real_devices
from bot.live.events import Notice, Reporter, Topic
from bot.play.options import PlayOptions
from bot.play.session import compile_player
from bot.practice.launch import LaunchError, game_window, private_display
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup
from bot.support.geometry import Box

_LINGER_SECONDS = 1.5  # so that the user sees how the last game ended


_MOST_GAMES = 100  # on the way to a win
_WATCHABLE_SPEED = 15  # clicks a second


class DemoDisplay(NamedTuple):
    devices: Devices  # that reach the game
    box: Box  # of its window
    is_seen: bool = False  # whether it is on the user's own display


@contextmanager
def open_demo(
    options: PlayOptions,
    report: Reporter,
    level: Level = Level.EXPERT,
    seed: int | None = None,
    method: Input = Input.AUTO,
) -> Iterator[tuple[Devices, PlayOptions]]:
    """Yields what a `PlaySession` needs. With `until_won`, it goes slowly enough for a person to follow."""
    spec = level.spec
    setup = Setup(
        spec.width,
        spec.height,
        spec.mines,
        seed=random.getrandbits(32) if seed is None else seed,
        on_top=True,
    )
    compile_player(options.strength, options.style)  # before the window opens, so that it never stands idle
    with _open_display(setup, method, report) as (devices, box, is_seen):
        if options.until_won:
            options = replace(
                options, games=_MOST_GAMES, speed=options.speed or (_WATCHABLE_SPEED if is_seen else None)
            )
        yield devices, replace(options, region=box, rule=Rule.SAFE, mines=None, demo=True)


@contextmanager
def _open_display(setup: Setup, method: Input, report: Reporter) -> Iterator[DemoDisplay]:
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
