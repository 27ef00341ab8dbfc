"""Time `sweepbot import` on a scripted person's expert replays, twice over. It needs `ps`.

python -m scripts.bench_import [--games 10000] [--boards 100] [--travel 4] [--jobs 1]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np
import typer

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.record import Move
from bot.board.rules import Level, Rule, Status
from scripts.log_check.person import Habits, play
from scripts.replay_writing import evf, pointer_events

# A person who wins, so that every game is as long as can be. It still flags, chords and guesses needlessly.
HABITS = Habits(needless_guess=0.02, rash_flag=0, lift_flag=0.005, give_up=0, second_sight=1)
SECONDS_APART = 3600


def main(games: int = 10_000, boards: int = 100, travel: int = 4, jobs: int = 1) -> None:
    """Each of the `boards` is played once, and saved under many dates. Every copy is reviewed in full."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        played = [
            (layout, list(pointer_events(moves, travel))) for layout, moves in islice(won_games(), boards)
        ]
        for index in range(games):
            replay = evf(*played[index % boards], started=1_600_000_000 + SECONDS_APART * index)
            (folder / f"{index:06}.evf").write_bytes(replay)
        print(f"{games} replays, of {np.mean([len(events) for _, events in played]):.0f} mouse events each")
        for name in "first import", "second import":
            _time_import(name, folder, games, jobs)


def won_games() -> Iterator[tuple[Layout, list[Move]]]:
    for seed in count():
        rng, first = np.random.default_rng(seed), Move((8, 15))
        game = Game(Layout.deal(Level.EXPERT.spec, Rule.SAFE, first.cell, rng))
        game.open(first.cell)
        moves = [first, *play(game, HABITS, rng)]
        if game.status is Status.WON:
            yield game.layout, moves


def _time_import(name: str, folder: Path, games: int, jobs: int) -> None:
    options = ["--json", "--jobs", str(jobs), "--log", str(folder / "games.sqlite")]
    command = [sys.executable, "-m", "bot", "import", str(folder), *options]
    before, began, lines, memory = os.times(), time.perf_counter(), [], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        for line in process.stdout or ():
            lines.append(json.loads(line))
            if len(lines) in (games // 10, games // 2, games * 9 // 10):
                memory.append(f"{_megabytes(process.pid):.0f} MB at {len(lines)}")
    cpu_seconds = sum(os.times()[2:4]) - sum(before[2:4])
    clicks, needless = (np.mean([line[field] for line in lines]) for field in ("clicks", "needless_guesses"))
    print(
        f"{name}: {sum(line['new'] for line in lines)} of {len(lines)} new, {len(lines) / cpu_seconds:.1f} "
        f"a CPU second, {time.perf_counter() - began:.0f} s by the clock; {', '.join(memory)}; "
        f"{clicks:.0f} clicks and {needless:.1f} needless guesses a game"
    )


def _megabytes(pid: int) -> float:
    """Resident, in a process and its children."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = [list(map(int, line.split())) for line in listing.splitlines()]
    return sum(size for own, parent, size in rows if pid in (own, parent)) / 1024


if __name__ == "__main__":
    typer.run(main)
