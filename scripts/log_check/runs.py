"""Running `play` or `watch` on a game's window, and holding the log against the game's own record."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.record import Action, Move
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import warm_up
from bot.practice.record import PlayedGame
from bot.support.geometry import Point
from bot.watch.observer import BUSY_SECONDS
from scripts.log_check.person import play
from scripts.log_check.referee import Verdict, judge, verdict_of
from scripts.log_check.windows import GameWindow
from tests.command import command_line
from tests.needs import ROOT
from tests.windows import PATIENCE, Stage

BUTTONS = {Action.OPEN: 1, Action.CHORD: 2, Action.FLAG: 3}
USER_AND_SYSTEM_TICKS = slice(11, 13)  # in /proc/PID/stat, after the name
HELD_SECONDS = 0.04  # half of the clicks last this long, which shows the tiles pressed down


class Comparison(NamedTuple):
    truth: Verdict
    logged: Verdict
    same_layout: bool

    @property
    def agrees(self) -> bool:
        return self.truth == self.logged and self.same_layout


class ScriptedMouse:
    """Clicks through xdotool at a steady rate."""

    def __init__(self, stage: Stage, clicks_a_second: float, seed: int) -> None:
        self._stage, self._interval = stage, 1 / clicks_a_second
        self._rng = np.random.default_rng(seed)
        self._due = 0.0

    def click(self, point: Point, action: Action = Action.OPEN) -> None:
        time.sleep(max(self._due - time.monotonic(), 0))
        self._due = time.monotonic() + self._interval
        button, held = BUTTONS[action], HELD_SECONDS * self._rng.integers(2)
        self._stage.xdotool("mousemove", *point, "mousedown", button, "sleep", held, "mouseup", button)


def check_play(stage: Stage, window: GameWindow, games: int, *options: str) -> list[Comparison]:
    log = stage.folder / "play.sqlite"
    command = command_line("play", "--games", games, "--log", log, *options)
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return _compare(log, window.played(), [None] * games)


def check_watch(
    stage: Stage, window: GameWindow, games: int, seed: int, rate: float = 10, options: Sequence[str] = ()
) -> list[Comparison]:
    log = stage.folder / "watch.sqlite"
    warm_up()  # the scripted player's own thinking must not slow its first clicks
    mouse, rng = ScriptedMouse(stage, rate, seed), np.random.default_rng(seed)
    with watching("--games", games, "--log", log, *options) as watch:
        layouts = [play_one(window, mouse, number, rng) for number in range(games)]
        watch.communicate(timeout=PATIENCE)
    return _compare(log, window.played(), [*layouts])


def idle_share(stage: Stage, seconds: float) -> float:
    """The share of a core that `watch` uses on a board that no one plays."""
    with watching("--log", stage.folder / "idle.sqlite") as watch:
        time.sleep(2 * BUSY_SECONDS)
        before = _cpu_seconds(watch.pid)
        time.sleep(seconds)
        return (_cpu_seconds(watch.pid) - before) / seconds


def _cpu_seconds(process: int) -> float:
    after_name = Path(f"/proc/{process}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return sum(map(int, after_name[USER_AND_SYSTEM_TICKS])) / os.sysconf("SC_CLK_TCK")


def play_one(window: GameWindow, mouse: ScriptedMouse, number: int, rng: np.random.Generator) -> Layout:
    """Play a game, to its end or not, and start the next."""
    first = int(rng.integers(window.spec.height)), int(rng.integers(window.spec.width))
    mouse.click(window.cell_centre(first))
    game = Game(window.dealt(number, first))
    game.open(first)
    for move in play(game, window.habits, rng):
        mouse.click(window.cell_centre(move.cell), move.action)
    mouse.click(window.face)
    return game.layout


@contextmanager
def watching(*options: object) -> Iterator["subprocess.Popen[str]"]:
    """`sweepbot watch --json`, from the moment that it has found a board."""
    command = command_line("watch", "--json", *options)
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as watch:
        try:
            assert watch.stderr
            said = ""
            while "Watching" not in said:
                said += (line := watch.stderr.readline())
                if not line:
                    raise RuntimeError(f"watch did not start: {said}")
            yield watch
        finally:
            watch.kill()


def _compare(path: Path, played: list[PlayedGame], dealt: list[Layout | None]) -> list[Comparison]:
    with GameLog(path, writing=False) as log:
        logged = [log.game(number + 1) for number in range(log.latest_id())]
    comparisons = []
    for game, own, fallback in zip(logged, played, dealt, strict=True):
        layout = own.layout or fallback
        assert layout, "the game's record has no mines for a game that the log holds"
        truth = judge(layout, [Move(click.cell, click.action) for click in own.clicks])
        expected = None if truth.result == "aborted" else layout
        comparisons.append(Comparison(truth, verdict_of(game), game.layout == expected))
    return comparisons
