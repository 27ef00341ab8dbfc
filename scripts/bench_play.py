"""How fast the player is, beside a script that already knows the moves, and how fast it stops.

    python -m scripts.bench_play [--games 100]

Two windows deal the same games. After the player has played one, the script sends the same bursts of
clicks to the other window with no check at all, and after each waits only until the same pixels show.
Both are timed from the first click to the last.
"""

import os
import signal
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter, sleep, time
from typing import Any
from unittest.mock import patch

import numpy as np

from bot.board.record import Result
from bot.board.rules import Cell, Strength
from bot.desktop.base import Button, Input
from bot.geometry import Box, Point
from bot.images import Pixels
from bot.live.devices import Devices, real_devices
from bot.live.events import GameFinished, SessionEvent
from bot.live.trusted_reader import Expectation
from bot.play.board_session import BoardSession
from bot.play.options import Options
from bot.play.plan import Click, plan
from bot.play.session import PlaySession, compile_player
from bot.vision.finder import find_boards
from bot.vision.reader import BoardReader
from bot.vision.reading import Reading
from tests.windows import open_stage, wait_for

POLL_SECONDS = 1e-5
RESTART_SECONDS = 0.05
RATE_CLICKS = 500
LEFT, UPPER, LOWER = 120, 60, 467
SEEDED_PYGAME = "import random, minesweeper; random.seed(1); minesweeper.main()"


@dataclass
class Burst:
    cells: list[Cell]
    drawn: Pixels | None = None  # the cells, once all of it shows


class NotingSession(BoardSession):
    """Remembers each burst, and the frame that was trusted after it."""

    latest: "NotingSession"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.bursts: list[Burst] = []
        NotingSession.latest = self

    def click_cells(self, clicks: list[Click]) -> Iterator[Click]:
        self.bursts.append(Burst([click.cell for click in clicks]))
        return super().click_cells(clicks)

    def read(self, expected: Expectation) -> Reading:
        reading = super().read(expected)
        if self.bursts:
            cells = self.board.grid.moved(-self.board.area.x, -self.board.area.y)
            self.bursts[-1].drawn = self._reader._trusted_pixels[cells.slices]
        return reading


def replay(devices: Devices, session: NotingSession) -> float:
    """Play the noted game on the lower window, restart that, and return the game's seconds."""
    board, began = session.board, perf_counter()
    for burst in session.bursts:
        for cell in burst.cells:
            devices.actuator.click(lowered(board.cell_centre(cell)), Button.PRIMARY)
        seconds = perf_counter() - began
        wait_until_drawn(devices, board.grid.moved(0, LOWER - UPPER), burst)
    assert board.face
    devices.actuator.click(lowered(board.face), Button.PRIMARY)
    session.stop.expect(lowered(board.face))
    session.bursts.clear()
    sleep(RESTART_SECONDS)
    return seconds


def lowered(point: Point) -> Point:
    return Point(point.x, point.y + LOWER - UPPER)


def wait_until_drawn(devices: Devices, grid: Box, burst: Burst) -> None:
    assert burst.drawn is not None
    wanted = burst.drawn.view(np.uint32)
    while not (devices.screen.grab(grid).view(np.uint32) == wanted).all():
        sleep(POLL_SECONDS)


def timed(function: Any, times: list[float]) -> Any:
    def wrapper(*arguments: Any) -> Any:
        began = perf_counter()
        try:
            return function(*arguments)
        finally:
            times.append(perf_counter() - began)

    return wrapper


def compare(games: int) -> None:
    """Two windows of one game must be opening, at UPPER and LOWER."""
    options = Options(games=games, region=Box(LEFT + 100, UPPER + 100, 200, 100))
    reads: list[float] = []
    thoughts: list[float] = []
    won: list[tuple[float, float]] = []
    with (
        real_devices() as devices,
        patch.object(BoardReader, "read", timed(BoardReader.read, reads)),
        patch("bot.play.session.BoardSession", NotingSession),
        patch("bot.play.game.plan", timed(plan, thoughts)),
    ):
        wait_for(lambda: len(find_boards(devices.screen.grab(devices.screen.bounds()))) == 2, "both windows")

        def follow(event: SessionEvent) -> None:
            if isinstance(event, GameFinished):
                record, seconds = event.game.record, replay(devices, NotingSession.latest)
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
    parts = partial(on_the_built_in_game, games=games), partial(on_pygame, games=games)
    for part in (*parts, compare_inputs, time_stops):
        with tempfile.TemporaryDirectory() as folder, open_stage(folder) as stage:
            os.environ["SWEEPBOT_HOME"] = folder
            part(stage)


if __name__ == "__main__":
    main()
