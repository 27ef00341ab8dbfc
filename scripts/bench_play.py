"""How fast the player is on the built-in window, beside a script that already knows the moves.

    python -m scripts.bench_play [--games 100]

Two windows deal the same games. After the player has played one, the script sends the same bursts of
clicks to the other window with no check at all, and after each waits only until the same pixels show.
Both are timed by the game's own record, from the first click to the last.
"""

import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from time import perf_counter, sleep
from typing import Any
from unittest.mock import patch

import numpy as np

from bot.board.record import GameRecord
from bot.board.rules import Cell, Status
from bot.cli.playing import compile_player
from bot.desktop.base import Button, Input
from bot.geometry import Box
from bot.images import Pixels
from bot.player import game as game_module
from bot.player.options import Options
from bot.player.plan import Click
from bot.player.rig import Rig, real_rig
from bot.player.seat import Seat
from bot.player.session import play_games
from bot.player.sight import Expectation
from bot.player.stop import StopGuard
from bot.vision.reader import BoardReader
from bot.vision.reading import Reading
from tests.windows import open_stage

POLL_SECONDS = 1e-5
RATE_CLICKS = 500


@dataclass
class Burst:
    cells: list[Cell]
    drawn: Pixels | None = None  # the cells, once all of it shows


class NotingSeat(Seat):
    """Remembers each burst, and the frame that was trusted after it."""

    bursts: list[Burst]

    def click_cells(self, clicks: list[Click]) -> Iterator[Click]:
        self.bursts.append(Burst([click.cell for click in clicks]))
        return super().click_cells(clicks)

    def look(self, expected: Expectation) -> Reading:
        reading = super().look(expected)
        if self.bursts:
            cells = self.target.grid.moved(-self.target.area.x, -self.target.area.y)
            self.bursts[-1].drawn = self._sight._trusted_pixels[cells.slices]
        return reading


def replay(rig: Rig, seat: NotingSeat, shift: int) -> None:
    """Play the noted game on the window that lies `shift` pixels lower, and restart that."""
    target = seat.target
    for burst in seat.bursts:
        for cell in burst.cells:
            point = target.cell_centre(cell)
            rig.actuator.click(point._replace(y=point.y + shift), Button.PRIMARY)
        wait_until_drawn(rig, target.grid.moved(0, shift), burst)
    assert target.face
    rig.actuator.click(face := target.face._replace(y=target.face.y + shift), Button.PRIMARY)
    seat.stop.expect(face)
    seat.bursts.clear()


def wait_until_drawn(rig: Rig, grid: Box, burst: Burst) -> None:
    assert burst.drawn is not None
    wanted = burst.drawn.view(np.uint32)
    while not (rig.screen.grab(grid).view(np.uint32) == wanted).all():
        sleep(POLL_SECONDS)


def timed(function: Any, times: list[float]) -> Any:
    def wrapper(*arguments: Any) -> Any:
        began = perf_counter()
        try:
            return function(*arguments)
        finally:
            times.append(perf_counter() - began)

    return wrapper


def compare(stage: Any, games: int) -> None:
    played, scripted = stage.practice(y=60), stage.practice(y=460)
    options = Options(games=games, region=played.box)
    compile_player(options.strength)
    reads: list[float] = []
    thoughts: list[float] = []
    with (
        real_rig() as rig,
        patch.object(BoardReader, "read", timed(BoardReader.read, reads)),
        patch.object(game_module, "plan", timed(game_module.plan, thoughts)),  # type: ignore[attr-defined]
    ):
        seat = NotingSeat(rig, StopGuard(rig.desktop), options, lambda _: None)
        seat.bursts = []

        def follow(_: GameRecord) -> None:
            replay(rig, seat, scripted.box.y - played.box.y)

        play_games(seat, options, follow)
    player, script = won_seconds(played), won_seconds(scripted)
    print(f"Re-reading a changed frame: {median(reads) * 1e3:.2f} ms (median of {len(reads)})")
    print(f"Reading plus deduction: {(median(reads) + median(thoughts)) * 1e3:.2f} ms")
    print(f"A won game, of {len(player)}: {median(player):.3f} s (median), {max(player):.3f} s at most")
    print(f"The script that knows the moves: {median(script):.3f} s")
    print(f"Ratio: {median(ours / its for ours, its in zip(player, script, strict=True)):.2f} (median)")


def won_seconds(window: Any) -> list[float]:
    won = [game.clicks for game in window.record.games if game.status is Status.WON]
    return [clicks[-1].time - clicks[0].time for clicks in won]


def compare_inputs(stage: Any) -> None:
    """Flags are planted and lifted, so that every click counts and the game never ends."""
    for method in Input.NATIVE, Input.PYAUTOGUI:
        window = stage.practice()
        with real_rig(method) as rig:
            began = perf_counter()
            for index in range(RATE_CLICKS):
                rig.actuator.click(window.cell_centre((0, index % window.setup.width)), Button.SECONDARY)
            rig.desktop.pointer()  # an answer shows that the server has taken them all
            rate = RATE_CLICKS / (perf_counter() - began)
            sleep(1)
            lost = RATE_CLICKS - len(window.record.games[0].clicks)
            print(f"{rig.actuator.name}: {rate:.0f} clicks a second, {lost} of {RATE_CLICKS} lost")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, open_stage(folder) as stage:
        compare(stage, games)
        compare_inputs(stage)


if __name__ == "__main__":
    main()
