"""Hold the generator against an independent solver, and time it against its peers.

    python -m scripts.generator_check solve [--boards 10000] [--seed 1]
    python -m scripts.generator_check speed

`speed` needs ms-toollib, and Simon Tatham's Mines as `sgt-mines`. Its times are CPU time.
"""

import os
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, islice

import psutil
import typer
from scipy.stats import chisquare

from bot.board.rules import BoardSpec, Cell
from bot.lab.generator import BoardRequest, DealMethod, boards, generate, warm_up
from scripts.plain_solver import clears

WIDTH, HEIGHT, CENTRE, CORNER = 30, 16, (8, 15), (0, 0)
MINE_COUNTS = 99, 120, 170, 240
LEAST_P = 0.001

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def solve(count: int = typer.Option(10_000, "--boards"), seed: int = 1) -> None:
    """Half of the boards start in the corner, and half in the centre."""
    p_value, qualifying = evenness(BoardSpec(5, 4, 4), CORNER, 30, seed)
    print(f"5x4/4: {qualifying} boards qualify, and chi-squared gives p = {p_value:.3f}", flush=True)
    passed = p_value > LEAST_P
    for mines in MINE_COUNTS:
        cleared, methods = 0, Counter[str]()
        for start, share in (CORNER, count // 2), (CENTRE, count - count // 2):
            for board in islice(boards(BoardRequest(BoardSpec(WIDTH, HEIGHT, mines), start), seed), share):
                cleared += "".join(board.rows).count("*") == mines and clears(board.rows, start)
                methods[board.method.value] += 1
        print(f"{mines} mines: {cleared} of {count} cleared, {dict(methods)}", flush=True)
        passed &= cleared == count
    raise typer.Exit(not passed)


def evenness(spec: BoardSpec, start: Cell, draws_each: int, seed: int) -> tuple[float, int]:
    """The p-value of even boards against the full list, and the list's length."""
    drawn = {}
    for mined in combinations(range(spec.cells), spec.mines):
        cells = "".join("*" if cell in mined else "." for cell in range(spec.cells))
        rows = tuple(cells[first : first + spec.width] for first in range(0, spec.cells, spec.width))
        if clears(rows, start):
            drawn[rows] = 0
    for board in islice(boards(BoardRequest(spec, start), seed), draws_each * len(drawn)):
        drawn[tuple(board.rows)] += 1  # a board that is not on the list is a KeyError
    return float(chisquare(list(drawn.values())).pvalue), len(drawn)


@app.command()
def speed() -> None:
    """Each board is a call of `bot.generate`, and the choice of the method counts in its time."""
    warm_up()
    passed = True
    for mines, count in (99, 1000), (120, 100):
        for start in CENTRE, CORNER:
            theirs = _each(partial(_toollib, mines, start), count)
            ours = _each(partial(_ours, mines, start, DealMethod.EVEN), 3 * count)
            passed &= _compare(f"{mines} mines from {start}", "ms-toollib", theirs, ours, 5)
    for mines, count in (170, 100), (240, 30):
        ours = _each(partial(_ours, mines, CENTRE, DealMethod.REPAIRED), count)
        passed &= _compare(f"{mines} mines", "Tatham", _tatham(mines, count), ours, 1)
    raise typer.Exit(not passed)


def _each(make: Callable[[int], None], count: int) -> float:
    began = time.process_time()
    for seed in range(count):
        make(seed)
    return (time.process_time() - began) / count


def _ours(mines: int, start: Cell, method: DealMethod, seed: int) -> None:
    assert generate(WIDTH, HEIGHT, mines, start, seed).method is method


def _toollib(mines: int, start: Cell, _seed: int) -> None:
    from ms_toollib import laymine_solvable

    assert laymine_solvable(HEIGHT, WIDTH, mines, *start)[1]


def _tatham(mines: int, count: int) -> float:
    program = shutil.which("sgt-mines", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not program:
        raise SystemExit("Install sgt-puzzles.")
    before = psutil.Process().cpu_times().children_user
    command = [program, "--generate", str(count), f"{WIDTH}x{HEIGHT}n{mines}"]
    assert len(subprocess.run(command, check=True, capture_output=True).stdout.split()) == count
    return float(psutil.Process().cpu_times().children_user - before) / count


def _compare(what: str, peer: str, theirs: float, ours: float, target: int) -> bool:
    print(f"{what}: {1000 * ours:.2f} ms, {peer} {1000 * theirs:.2f} ms: {theirs / ours:.1f} times as fast")
    return theirs / ours >= target


if __name__ == "__main__":
    app()
