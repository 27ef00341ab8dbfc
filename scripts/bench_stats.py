"""Time `sweepbot stats` on a large log, and reviewing and logging one game.

python -m scripts.bench_stats [--games 100000] [--keep FOLDER]
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import typer

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.record import GameRecord, Move, Result
from bot.board.rules import Level, Rule, Strength
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review, warm_up
from bot.solver.analysis import safe_cells
from bot.solver.moves import best_move
from bot.support.paths import MEGABYTE

PLAYED_GAMES = 200  # the rest of the log is copies of these
SECONDS_APART = 60
RUNS = 5


def main(games: int = 100_000, keep: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        path = folder / "games.sqlite"
        write_large_log(path, games)
        print(f"{games} games take {path.stat().st_size / MEGABYTE:.0f} MB")
        start = time.perf_counter()
        with GameLog(path):
            print(f"opening it for writing: {time.perf_counter() - start:.2f} s")
        for options in [], ["--json"], ["--csv", f"{folder}/games.csv"], ["--plot", f"{folder}/games.png"]:
            seconds, cpu_seconds = np.median([_time_stats(path, options) for _ in range(RUNS)], axis=0)
            print(f"{' '.join(['stats', *options[:1]])}: {seconds:.2f} s ({cpu_seconds:.2f} s of CPU)")


def write_large_log(path: Path, games: int) -> None:
    _log_played_games(path)
    _multiply(path, games)


def _log_played_games(path: Path) -> None:
    warm_up()
    rng = np.random.default_rng(0)
    reviewing, logging = [], []
    with GameLog(path) as log:
        for _ in range(PLAYED_GAMES):
            record = _play(rng)
            start = time.perf_counter()
            game = review(record)
            reviewed = time.perf_counter()
            log.add(game)
            if record.result is Result.WON:
                reviewing.append(reviewed - start)
                logging.append(time.perf_counter() - reviewed)
    for name, times in ("reviewing", reviewing), ("logging", logging):
        print(f"{name} a won expert game: {1000 * statistics.median(times):.1f} ms")


def _play(rng: np.random.Generator) -> GameRecord:
    game = Game(Layout.deal(Level.EXPERT.spec, Rule.SAFE, (0, 0), rng))
    start, moves, batch = game.position, [], [(0, 0)]
    while True:
        for cell in batch:
            game.open(cell)
            moves.append(Move(cell))
        if game.over:
            return GameRecord(
                start=start, final=game.position, moves=moves, result=Result(game.status), seconds=1
            )
        batch = safe_cells(game.position) or [best_move(game.position, Rule.SAFE, Strength.FAST)]


def _multiply(path: Path, games: int) -> None:
    """Fill all three tables with copies of games drawn at random."""
    originals = np.random.default_rng(0).integers(1, PLAYED_GAMES + 1, games).tolist()
    pairs = list(enumerate(originals, 1))[PLAYED_GAMES:]
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, key in ("games", "id"), ("replays", "game"), ("guesses", "game"):
            others = [
                name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})") if name != key
            ]
            connection.executemany(
                f"INSERT INTO {table} SELECT ?, {', '.join(others)} FROM {table} WHERE {key} = ?", pairs
            )
        connection.execute("UPDATE games SET started = started - ? * (? - id)", (SECONDS_APART, games))


def _time_stats(path: Path, options: list[str]) -> tuple[float, float]:
    """By the clock, and in CPU seconds."""
    command = [sys.executable, "-m", "bot", "stats", "--log", str(path), *options]
    before = os.times()
    subprocess.run(command, check=True, capture_output=True)
    spent = np.subtract(os.times(), before)
    _, _, user, system, elapsed = spent.tolist()
    return elapsed, user + system


if __name__ == "__main__":
    typer.run(main)
