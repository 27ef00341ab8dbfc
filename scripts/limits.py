"""Measure how the time and memory of whole commands grow with the board, up to the limits and past them.

python -m scripts.limits        (Linux or macOS; run it twice, since the first run compiles)
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, Tile, cells_of
from bot.board.rules import BoardSpec, Level
from bot.formats.mbf import to_mbf
from bot.formats.text import MAX_TEXT_BYTES
from bot.lab.study import uniform_layout

EXPERT = Level.EXPERT.spec
SIZES = (30, 16), (60, 16), (60, 40), (100, 48), (255, 255)
RSS_PER_MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)
TANGLED_DENSITY, TANGLED_OPENED = 0.35, 0.4


def half_played(layout: Layout) -> Position:
    """Every opening is open, which leaves a long and ragged frontier."""
    game = Game(layout)
    for cell in cells_of((layout.numbers == 0) & ~layout.mined):
        game.open(cell)
    return game.position


def tangled(width: int, height: int, rng: np.random.Generator) -> Position:
    """Lone clues all over a dense board, which makes counting explode."""
    layout = Layout(rng.random((height, width)) < TANGLED_DENSITY)
    opened = ~layout.mined & (rng.random((height, width)) < TANGLED_OPENED)
    return Position(np.where(opened, layout.numbers, Tile.COVERED), layout.spec.mines)


def as_text(position: Position) -> bytes:
    return f"{position.width}x{position.height}x{position.mines}\n{position}\n".encode("ascii")


def measure(label: str, suffix: str, content: bytes, *command: str) -> None:
    if sys.platform == "win32":
        sys.exit("Windows does not report a child's peak memory this way. Run it on Linux or macOS.")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, f"board{suffix}")).write_bytes(content)
        arguments = [sys.executable, "-m", "bot", *command, str(path), "--json"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            output = child.stdout.read() if child.stdout else b""
            _, status, usage = os.wait4(child.pid, 0)
    verdict = "refused" if status else "inexact" if b'exact": false' in output else "exact"
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_PER_MEGABYTE
    print(
        f"{' '.join(command):<32}{label:<18}{seconds:6.1f} CPU s {megabytes:5.0f} MB  {verdict}", flush=True
    )


def main() -> None:
    rng = np.random.default_rng(1)
    for width, height in SIZES:
        spec = BoardSpec(width, height, width * height * EXPERT.mines // EXPERT.cells)
        layout = uniform_layout(spec, rng)
        for label, position in (
            (str(spec), half_played(layout)),
            (f"{width}x{height} tangled", tangled(width, height, rng)),
        ):
            measure(label, ".txt", as_text(position), "analyze")
            measure(label, ".txt", as_text(position), "analyze", "--explain", "--layouts", "1")
        measure(str(spec), ".mbf", to_mbf(layout), "rate")
    measure("one long line", ".txt", b"." * MAX_TEXT_BYTES, "analyze")
    measure("many lines", ".txt", b"\n" * MAX_TEXT_BYTES, "analyze")
    measure("too large", ".txt", b"." * (MAX_TEXT_BYTES + 1), "analyze")


if __name__ == "__main__":
    main()
