"""Time the upgrade of a version 2 log, full of a scripted person's won expert games.

python -m scripts.bench_upgrade [--games 100000] [--boards 40]
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import typer

from bot.games.importer.replay_review import review_for_log
from bot.games.log.rows import GameRows, insert
from bot.support.paths import MEGABYTE
from scripts.bench_import import won_games
from scripts.replay_writing import evf, pointer_events

SAMPLE = Path(__file__).resolve().parents[1] / "fixtures/logs/version-2.sqlite"


def main(games: int = 100_000, boards: int = 40) -> None:
    played = [
        review_for_log(evf(layout, pointer_events(moves)), ".evf", 0, None).rows
        for layout, moves in islice(won_games(), boards)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(shutil.copy(SAMPLE, scratch))
        _fill(path, played, games)
        guesses = sum(len(rows.guesses) for rows in played) / boards
        print(f"{games} games with {guesses:.1f} guesses each, in {path.stat().st_size / MEGABYTE:.0f} MB")
        before, began = os.times(), time.perf_counter()
        subprocess.run([sys.executable, "-m", "bot", "players", "--log", str(path)], check=True)
        cpu_seconds = sum(os.times()[2:4]) - sum(before[2:4])
        print(f"upgraded in {cpu_seconds:.1f} s of CPU, {time.perf_counter() - began:.0f} s by the clock")


def _fill(path: Path, played: list[GameRows], games: int) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        columns = {
            table: {name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")}
            for table in ("games", "replays", "guesses")
        }

        def add(table: str, row: dict[str, object]) -> int:
            return insert(connection, table, {name: row[name] for name in row if name in columns[table]})

        for index in range(games):
            rows = played[index % len(played)]
            owner = {"game": add("games", rows.game)}
            add("replays", rows.replay | owner)
            for guess in rows.guesses:
                add("guesses", guess | owner)


if __name__ == "__main__":
    typer.run(main)
