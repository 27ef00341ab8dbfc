"""How fast the player is, beside a script that already knows the moves, and how fast it stops.

    python -m scripts.bench_play [--games 100]

Two windows deal the same games. After the player has won one, the script plays it in the other window, with
its thinking done beforehand and no check at all. It sends provable cells in bursts, of 12 or with lag of all
there are, and after each waits until they are drawn. Both are timed from the first click to the last.
"""

import os
import signal
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from statistics import median
from time import perf_counter, sleep, time
from typing import Any
from unittest.mock import patch

import numpy as np

from bot.board.game import Game
from bot.board.position import Mask
from bot.board.record import Result
from bot.board.rules import Cell, Strength
from bot.desktop.base import Button, Input
from bot.games.review.reviewed_game import ReviewedGame
from bot.live.devices import Devices, real_devices
from bot.live.events import GameFinished, SessionEvent
from bot.play.options import PlayOptions
from bot.play.plan import plan
from bot.play.played_window import PlayedWindow
from bot.play.session import PlaySession, compile_player
from bot.solver.analysis import analyze
from bot.support.geometry import Box, Point
from bot.vision.finder import find_boards
from bot.vision.reader import BoardReader
from tests.windows import open_stage, wait_for

POLL_SECONDS = 1e-5
RESTART_SECONDS = 0.1
LAG_SECONDS, SCRIPT_BURST = 0.033, 12
RATE_CLICKS = 500
LEFT, UPPER, LOWER = 120, 60, 467
SEEDED_PYGAME = "import random, runpy; random.seed(1); runpy.run_module('minesweeper', run_name='__main__')"


class NotingSession(PlayedWindow):
    latest: "NotingSession"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        NotingSession.latest = self


def bursts_of(reviewed: ReviewedGame, longest: int | None) -> Iterator[tuple[list[Cell], Mask]]:
    """Each burst of the script, and the cells that are open after it. It guesses where the player did."""
    assert reviewed.layout
    game = Game(reviewed.layout)
    guesses = [reviewed.record.moves[0].cell, *(guess.cell for guess in reviewed.guesses)]
    while not game.over:
        cells = sorted(analyze(game.position).safe)[:longest]
        cells = cells or [next(cell for cell in guesses if not game.position.opened[cell])]
        for cell in cells:
            game.open(cell)
        yield cells, game.position.opened


def replay(devices: Devices, reviewed: ReviewedGame, longest: int | None) -> float:
    """Play a game on the lower window as well, restart that, and return the game's seconds."""
    session = NotingSession.latest
    board, seconds = session.board, 0.0
    if reviewed.record.result is Result.WON:
        # The top left corner of a cell tells covered from opened.
        corners = np.s_[1 :: board.pitch, 1 :: board.pitch, 1]
        opened, bursts = devices.screen.grab(board.grid)[corners], list(bursts_of(reviewed, longest))
        began, grid = perf_counter(), board.grid.moved(0, LOWER - UPPER)
        for cells, due in bursts:
            for cell in cells:
                devices.actuator.click(lowered(board.cells.centre_of(cell)), Button.PRIMARY)
            seconds = perf_counter() - began
            while not (devices.screen.grab(grid)[corners] == opened)[due].all():
                sleep(POLL_SECONDS)
    else:  # the first click deals the mines, which keeps the two windows in step
        devices.actuator.click(lowered(board.cells.centre_of(reviewed.record.moves[0].cell)), Button.PRIMARY)
        sleep(RESTART_SECONDS)
    assert board.face
    devices.actuator.click(lowered(board.face), Button.PRIMARY)
    session.stop.expect(lowered(board.face))
    sleep(RESTART_SECONDS)
    return seconds


def lowered(point: Point) -> Point:
    return Point(point.x, point.y + LOWER - UPPER)


def timed(function: Any, times: list[float]) -> Any:
    def wrapper(*arguments: Any) -> Any:
        began = perf_counter()
        try:
            return function(*arguments)
        finally:
            times.append(perf_counter() - began)

    return wrapper


def compare(games: int, longest: int | None = SCRIPT_BURST) -> None:
    """Two windows of one game must be opening, at UPPER and LOWER."""
    options = PlayOptions(games=games, region=Box(LEFT + 100, UPPER + 100, 200, 100))
    reads: list[float] = []
    thoughts: list[float] = []
    won: list[tuple[float, float]] = []
    with (
        real_devices() as devices,
        patch.object(BoardReader, "read", timed(BoardReader.read, reads)),
        patch("bot.play.session.PlayedWindow", NotingSession),
        patch("bot.play.game.plan", timed(plan, thoughts)),
    ):
        wait_for(lambda: len(find_boards(devices.screen.grab(devices.screen.bounds()))) == 2, "both windows")

        def follow(event: SessionEvent) -> None:
            if isinstance(event, GameFinished):
                record, seconds = event.game.record, replay(devices, event.game, longest)
                if record.result is Result.WON:
                    won.append((record.seconds, seconds))

        PlaySession(options, follow).run(devices)
    player, script = zip(*won, strict=True)
    print(f"  Re-reading a changed frame: {median(reads) * 1e3:.2f} ms (median of {len(reads)})")
    print(f"  Reading plus deduction: {(median(reads) + median(thoughts)) * 1e3:.2f} ms")
    print(f"  A won game, of {len(won)}: {median(player):.3f} s (median), {max(player):.3f} s at most")
    print(f"  The script that knows the moves: {median(script):.3f} s")
    print(f"  Ratio: {median(ours / its for ours, its in won):.2f} (median)")


def on_the_built_in_game(stage: Any, games: int) -> None:
    print("The built-in game")
    for top in UPPER, LOWER:
        stage.practice(x=LEFT, y=top)
    compare(games)


def with_lag(stage: Any, games: int) -> None:
    print(f"The built-in game, with {LAG_SECONDS * 1e3:.0f} ms of lag")
    for top in UPPER, LOWER:
        stage.practice(x=LEFT, y=top, lag_seconds=LAG_SECONDS)
    compare(games, longest=None)


def on_pygame(stage: Any, games: int) -> None:
    print("pygame-minesweeper")
    for top in UPPER, LOWER:
        env = {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEO_WINDOW_POS": f"{LEFT},{top}"}
        stage.start(sys.executable, "-c", SEEDED_PYGAME, "expert", env=env)
    compare(games)


def time_stops(stage: Any) -> None:
    """From just before the user's event is sent, so these include starting xdotool."""
    window = stage.practice()
    events = {
        "Escape": lambda _: stage.xdotool("key", "Escape"),
        "The mouse": lambda _: stage.xdotool("mousemove_relative", 30, 20),
        "Ctrl+C": lambda player: player.process.send_signal(signal.SIGINT),
    }
    for name, send in events.items():
        player = stage.sweepbot("play", "--json", "--games", 10_000)
        player.wait_to_say("Found")
        sleep(1)
        began = time()
        send(player)
        player.wait_to_say("Summary")
        summary = time() - began
        last_click = max(window.record.games[-1].clicks[-1].time - began, 0)
        print(f"{name}: last click after {last_click * 1e3:.0f} ms, summary after {summary * 1e3:.0f} ms")
        player.finish()


def compare_inputs(stage: Any) -> None:
    """Flags are planted and lifted, so that every click counts and the game never ends."""
    for method in Input.NATIVE, Input.PYAUTOGUI:
        window = stage.practice()
        with real_devices(method) as devices:
            began = perf_counter()
            for index in range(RATE_CLICKS):
                devices.actuator.click(window.cell_centre((0, index % window.setup.width)), Button.SECONDARY)
            devices.desktop.pointer()  # an answer shows that the server has taken them all
            rate = RATE_CLICKS / (perf_counter() - began)
            sleep(1)
            lost = RATE_CLICKS - len(window.record.games[0].clicks)
            print(f"{devices.actuator.name}: {rate:.0f} clicks a second, {lost} of {RATE_CLICKS} lost")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    compile_player(Strength.STRONG)
    parts = [partial(part, games=games) for part in (on_the_built_in_game, with_lag, on_pygame)]
    for part in (*parts, compare_inputs, time_stops):
        with tempfile.TemporaryDirectory() as folder, open_stage(folder) as stage:
            os.environ["SWEEPBOT_HOME"] = folder
            part(stage)


if __name__ == "__main__":
    main()
