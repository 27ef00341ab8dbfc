"""Time the review in the app: opening an expert replay, playing it, and the trends of a large log.

QT_QPA_PLATFORM=offscreen python -m scripts.bench_review [--games 100000]
"""

import os
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import typer

REPLAY = Path(__file__).parent.parent / "fixtures/replays/arbiter-eleven-guesses.avf"
PLAYED_SECONDS = 5


def main(games: int = 100_000, replay: Path = REPLAY) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SWEEPBOT_HOME"] = folder
        _write_log(replay, games)
        _time_app(replay, games)


def _write_log(replay: Path, games: int) -> None:
    """All are wins of one player, which is the most work for the trends."""
    from bot.games.importer.replay_review import review_file
    from bot.games.log.game_log import GameLog

    with GameLog() as log:
        log.add(review_file(replay)[0])
    with closing(sqlite3.connect(log.path)) as connection, connection:
        names = [name for _, name, *_ in connection.execute("PRAGMA table_info(games)")][1:]
        copy = f"INSERT INTO games SELECT NULL, {', '.join(names)} FROM games WHERE id = ?"
        connection.executemany(copy, [(1,)] * (games - 1))
        connection.execute(
            "UPDATE games SET started = started - 600 * id, seconds = 40 + id * 7919 % 997 / 50.0"
        )


def _time_app(replay: Path, games: int) -> None:
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from bot.app.settings import Settings
    from bot.app.window import MainWindow

    application = QApplication([])
    (heartbeat := QTimer(interval=20)).start()
    (window := MainWindow(Settings())).show()

    def until(condition: Callable[[], object]) -> None:
        while not condition():
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def timed(name: str, act: Callable[[], object], condition: Callable[[], object]) -> float:
        until(lambda: not window.context.jobs.running)
        before = os.times()
        act()
        until(condition)
        *cpu, seconds = (now - then for now, then in zip(os.times(), before, strict=True))
        print(f"{name}: {seconds:.2f} s ({sum(cpu):.2f} s of CPU)")
        return sum(cpu)

    until(lambda: window.pages)
    assert window.pages
    page = window.pages.games
    window.tabs.setCurrentIndex(window.pages.in_order.index(page))
    trends = page.trends.picture
    timed(
        f"trends of {games} wins", lambda: page.tabs.setCurrentIndex(2), lambda: not trends.pixmap().isNull()
    )
    for name, source in ("the first replay file", replay), ("another", replay), ("a logged game", 1):
        last = page.stepper.review
        timed(name, lambda s=source: page.step_through(s), lambda last=last: page.stepper.review is not last)  # type: ignore[misc]

    player, frames = page.stepper.player, list[float]()
    draw = player.board.draw_over
    assert draw
    player.board.draw_over = lambda painter: (draw(painter), frames.append(time.perf_counter()))[0]
    for chances in False, True:
        player.chances.setChecked(chances)
        player.go_to(0)
        frames.clear()
        cpu = timed(
            f"playing, chances {chances}", player.play_or_pause, lambda: player.seconds > PLAYED_SECONDS
        )
        print(f"  {len(frames) / PLAYED_SECONDS:.0f} frames a second, {1000 * cpu / len(frames):.1f} ms each")
    heartbeat.stop()
    window.close()


if __name__ == "__main__":
    typer.run(main)
