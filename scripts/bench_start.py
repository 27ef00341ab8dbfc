"""Time the first minute from outside: `analyze` and `demo` with an empty compile cache, then a full one.

python -m scripts.bench_start

It needs Linux and Xvfb, takes about five minutes, and exits with 1 if a target is missed.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from tests.command import command_line
from tests.needs import FIXTURES, ROOT
from tests.windows import open_stage, wait_for

FIRST_ANSWER, FIRST_CLICK, LATER_ANSWER = 8, 15, 1  # the targets, in seconds
RUNS = 5
EXPERT_GUESS = ["1" + "." * 29, *["." * 30] * 15]


def subjects(folder: Path) -> dict[str, list[object]]:
    (folder / "proven.txt").write_text("1...1\n1.2.1\n1...1\n", encoding="ascii")
    (folder / "guess.txt").write_text("\n".join(EXPERT_GUESS), encoding="ascii")
    (folder / "endgame.txt").write_text("1...\n....\n..2.\n....\n", encoding="ascii")
    return {
        "an expert screenshot": [FIXTURES / "screenshots" / "pygame-playing.png"],
        "a text": [folder / "proven.txt"],
        "an expert text that needs a guess": [folder / "guess.txt", "--mines", 99],
        "an endgame that needs a guess": [folder / "endgame.txt", "--mines", 4],
    }


@contextmanager
def empty_cache(folder: Path) -> Iterator[Path]:
    """On leaving, it waits for the background compile, which would slow the next measure."""
    cache = Path(tempfile.mkdtemp(dir=folder))
    os.environ["NUMBA_CACHE_DIR"] = str(cache)
    yield cache
    began = time.perf_counter()
    wait_for(lambda: list(cache.glob("*/*.done")), "the background compile", 900)
    print(f"  the background compile ended {time.perf_counter() - began:.0f} s later", flush=True)


def analyze(arguments: list[object]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    began, cpu = time.perf_counter(), _cpu()
    subprocess.run(command_line("analyze", *arguments), cwd=ROOT, check=True, capture_output=True)
    return time.perf_counter() - began, _cpu() - cpu


def demo(folder: Path) -> tuple[float, float]:
    """Seconds until the pointer is on the game, and the longest rest that it takes from then to the win."""
    with open_stage(folder) as stage:
        desktop, began = stage.desktop(), time.perf_counter()
        place, moves = desktop.pointer(), list[float]()
        running = stage.sweepbot("demo", "--seed", 3)
        while running.process.poll() is None:
            if place != (place := desktop.pointer()):
                moves.append(time.perf_counter())
            time.sleep(0.01)
        running.finish().check_returncode()
    return moves[1] - began, max(later - earlier for earlier, later in pairwise(moves))


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(name: str, seconds: float, target: float, more: str) -> bool:
    verdict = "met" if seconds <= target else "MISSED"
    print(f"{name}: {seconds:.2f} s ({more}); target {target} s {verdict}", flush=True)
    return seconds <= target


def measures(folder: Path) -> Iterator[bool]:
    cases = subjects(folder)
    with empty_cache(folder):
        click, rest = demo(folder)
        yield report("first demo, first click", click, FIRST_CLICK, f"longest pause {rest:.1f} s")
    for name, arguments in cases.items():
        runs = [analyze(arguments) for _ in range(RUNS)]
        wall, cpu = (statistics.median(each) for each in zip(*runs, strict=True))
        yield report(f"later analyze, {name}", wall, LATER_ANSWER, f"CPU {cpu:.2f} s, median of {RUNS}")
    for name, arguments in cases.items():
        with empty_cache(folder):
            wall, cpu = analyze(arguments)
            yield report(f"first analyze, {name}", wall, FIRST_ANSWER, f"CPU {cpu:.2f} s")


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SWEEPBOT_HOME"] = folder
        sys.exit(not all(list(measures(Path(folder)))))


if __name__ == "__main__":
    main()
