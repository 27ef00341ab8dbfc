"""Films `sweepbot play` at the built-in game on a private display, for the README.

python -m scripts.record_demo
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import typer

from bot.desktop.capture import MonitorScreen
from bot.practice.launch import game_window, private_display
from bot.practice.setup import Setup
from bot.report.drawing.animation import GifFrame, encode_gif
from bot.support.paths import write_file

FRAME_SECONDS = 0.08
PAUSE_SECONDS = 1.5  # on the first frame and the last


def main(seed: int = 1, out: Path = Path("docs/demo.gif")) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        private_display(),
        game_window(Setup(30, 16, 99, seed=seed)) as window,
        closing(MonitorScreen()) as screen,
    ):
        options = "--speed", "60", "--flags", "--log", str(Path(folder) / "games.sqlite")
        player = subprocess.Popen([sys.executable, "-m", "bot", "play", *options])
        pictures = [screen.grab(window)[:, :, :3].copy()]
        while player.poll() is None:
            time.sleep(FRAME_SECONDS)
            picture = screen.grab(window)[:, :, :3].copy()
            if not np.array_equal(picture, pictures[-1]):
                pictures.append(picture)
    ends = 0, len(pictures) - 1
    seconds = (PAUSE_SECONDS if index in ends else FRAME_SECONDS for index in range(len(pictures)))
    write_file(out, encode_gif(map(GifFrame, pictures, seconds)))


if __name__ == "__main__":
    typer.run(main)
