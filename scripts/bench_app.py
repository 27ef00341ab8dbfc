"""Time the app and the overlay from outside: from a real click until the screen shows the answer.

python -m scripts.bench_app [start] [edit] [overlay] [log]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from bot.app.overlay.marks import OverlayMark
from bot.board.game import Game
from bot.board.position import Tile
from bot.board.rules import Level
from bot.desktop.base import Button
from bot.support.geometry import Box, Point
from bot.support.paths import data_folder
from scripts.bench_stats import write_large_log
from scripts.log_check.runs import watching
from scripts.log_check.windows import Practice
from tests.app.driver import open_app
from tests.app.overlay_checks import marks_due, marks_on
from tests.command import command_line
from tests.needs import FIXTURES
from tests.windows import PATIENCE, Stage, open_stage

STARTS, EDITS, CLICKS, SCROLLS, GAMES = 5, 40, 60, 50, 100_000
POLL_SECONDS, REST_SECONDS = 0.002, 0.2
Timings = Iterator[tuple[str, list[float]]]


def start(stage: Stage) -> Timings:
    desktop, middle, shown, ready = stage.desktop(), stage.screen().bounds().centre, [], []
    for _ in range(STARTS):
        _until(lambda: not desktop.window_at(middle), time.perf_counter())  # the last one's may linger
        began = time.perf_counter()
        with subprocess.Popen(command_line("app")) as app:
            shown.append(_until(lambda: desktop.window_at(middle), began))
            app.terminate()
        began = time.perf_counter()
        with open_app(stage):
            ready.append(time.perf_counter() - began)
    yield "the window shows", shown
    yield "its pages are there", ready


def edit(stage: Stage) -> Timings:
    """A flag is put on a cell of an expert board and taken off, and each time all is worked out anew."""
    screen, click, seconds = stage.screen(), _clicker(stage), []
    with open_app(stage, FIXTURES / "screenshots" / "pygame-playing.png") as app:
        app.wait_to_say("Move: ")
        cell = tuple(app.ask("max(analyse.report.examination.analysis.safe)"))
        app.click_cell("analyse.board", cell)
        app.wait_to_say("is safe.")
        box = Box(*app.ask(f"point_in(analyse.board, analyse.board.centre_of({cell}))"), 0, 0).grown(5)
        for tile in [Tile.FLAG, Tile.COVERED] * (EDITS // 2):
            point = Point(*app.ask(f"point_in(analyse.corrections.tile_buttons[{tile}])"))
            time.sleep(REST_SECONDS)
            before = screen.grab(box)
            seconds.append(_until(lambda before=before: (screen.grab(box) != before).any(), click(point)))
    yield "an edit is answered", seconds


def overlay(stage: Stage) -> Timings:
    spec, screen, click, seconds = Level.EXPERT.spec, stage.screen(), _clicker(stage), []
    window, cell = Practice(stage, spec, seed=3), (8, 8)
    grid = Box(*window.cell_centre((0, 0)), 16 * spec.width, 16 * spec.height).moved(-8, -8)
    local, shape = Box(0, 0, grid.width, grid.height), (spec.height, spec.width)
    game = Game(window.dealt(0, cell))
    with watching("--overlay"):
        for _ in range(CLICKS):
            game.open(cell)
            due = marks_due(game.position)
            time.sleep(REST_SECONDS)
            began = click(window.cell_centre(cell))
            seconds.append(_until(lambda due=due: marks_on(screen.grab(grid), local, shape) == due, began))
            safe = [
                each
                for each, mark in due.items()
                if mark is not OverlayMark.MINE and not game.layout.mined[each]
            ]
            cell = min(safe or map(tuple, np.argwhere(~game.position.opened & ~game.layout.mined).tolist()))
    yield "the overlay follows a click", seconds


def log(stage: Stage) -> Timings:
    write_large_log(data_folder() / "games.sqlite", GAMES)
    click, rng = _clicker(stage), np.random.default_rng(0)
    with open_app(stage) as app:
        app.wait("not window.context.solver.job")
        tab = Point(*app.ask("point_in(window.tabs, window.tabs.tabRect(3).center())"))
        yield (
            f"{GAMES:,} games open",
            [_until(lambda: app.ask(f"len(games.table.rows.ids) == {GAMES}"), click(tab))],
        )
        app.wait("bool(games.summary.text())")
        bar, rows = "games.table.verticalScrollBar()", "games.table.rows"
        steps, jumps = [], []
        for row in range(3, 3 * SCROLLS, 3):
            began = time.perf_counter()
            app.ask(f"{bar}.setValue({row}), QApplication.processEvents()")
            steps.append(time.perf_counter() - began)
        for row in rng.integers(GAMES - 100, size=SCROLLS).tolist():
            began = time.perf_counter()
            app.ask(f"{bar}.setValue({row})")
            jumps.append(_until(lambda row=row: app.ask(f"{rows}.data({rows}.index({row}, 0))"), began))
        yield "a turn of the wheel is drawn", steps
        yield "a jump to any row is filled in", jumps


def _clicker(stage: Stage) -> Callable[[Point], float]:
    """The function clicks, and says when."""
    actuator = stage.desktop().native_actuator()

    def click(point: Point) -> float:
        actuator.move(point)
        time.sleep(REST_SECONDS)
        began = time.perf_counter()
        actuator.click(point, Button.PRIMARY)
        return began

    return click


def _until(condition: Callable[[], object], began: float) -> float:
    while not condition():
        assert time.perf_counter() - began < PATIENCE
        time.sleep(POLL_SECONDS)
    return time.perf_counter() - began


def main() -> None:
    parts = {part.__name__: part for part in (start, edit, overlay, log)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder, open_stage(folder) as stage:
            os.environ["SWEEPBOT_HOME"] = str(Path(folder, "home"))
            stage.openbox()
            for what, seconds in parts[name](stage):
                median, most = 1000 * np.quantile(seconds, [0.5, 0.95])
                print(f"{what}: {median:.0f} ms (95% within {most:.0f} ms, {len(seconds)} timed)", flush=True)


if __name__ == "__main__":
    main()
