"""The vision's accuracy on re-saved screenshots, and its speed.

python -m scripts.bench_vision labelled [FOLDER...]    labelled screenshots as they are; fixtures/ by default
python -m scripts.bench_vision accuracy [FOLDER...]    the same, re-saved in many ways
python -m scripts.bench_vision looks [COUNT]           500 made-up looks, in fonts and styles new to the model
python -m scripts.bench_vision speed [FOLDER...]
"""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np

from bot.board.position import Position, Tile
from bot.cli.output import show
from bot.report.base import table
from bot.support.images import Pixels, load_image
from bot.support.paths import TEMPLATES
from bot.vision.finder import find_boards
from bot.vision.reading import VisionError
from bot.vision.screenshot import read_screenshot
from scripts.generated_looks import FONTS, generated_picture
from scripts.resaving import FIXTURES, RESAVINGS, Outcome, Shot, judge, scaled, shots_in
from scripts.tile_model.glyphs import HELD_OUT, families

SCREENS = {"1920x1080": (1920, 1080), "3840x2160": (3840, 2160)}
UNSEEN_LOOKS = range(930_000, 930_500)  # seeds that no fitting may use
_TIMED_LOOKS = 20


def labelled(pictures: Iterable[tuple[str, Pixels, dict[str, Any]]]) -> None:
    counts: Counter[Outcome] = Counter()
    slowest = 0.0
    for name, image, label in pictures:
        began = time.process_time()
        outcome, detail = judge(image, label)
        slowest = max(slowest, time.process_time() - began)
        counts[outcome] += 1
        if outcome is not Outcome.EXACT:
            print(f"{name}: {outcome}: {detail}", file=sys.stderr)
    results = table("Pictures", *Outcome, "Slowest, CPU s")
    results.add_row(str(counts.total()), *(str(counts[outcome]) for outcome in Outcome), f"{slowest:.2f}")
    show(results)


def generated_shot(seed: int, fonts: list[Path] = FONTS) -> tuple[Pixels, dict[str, Any]]:
    image, position = generated_picture(seed, fonts)
    return image, {"rows": position.rows, "status": "playing", "counter": position.mines, "look": "other"}


def unseen_looks() -> Iterator[tuple[str, Pixels, dict[str, Any]]]:
    fonts = [font for font in FONTS if "DejaVu" not in font.name]
    fonts += [font for family in families(HELD_OUT) for font in family[:: len(family) // 4 + 1]]
    return ((f"look {seed}", *generated_shot(seed, fonts)) for seed in UNSEEN_LOOKS)


def accuracy(shots: list[Shot]) -> None:
    by_look: dict[str, Counter[Outcome]] = defaultdict(Counter)
    for shot in shots:
        for name, resaving in RESAVINGS.items():
            if (image := resaving.apply(shot)) is not None:
                outcome, detail = judge(image, shot.label)
                by_look[shot.look][outcome] += 1
                if outcome is not Outcome.EXACT:
                    print(f"{shot.name}, {name}: {outcome}: {detail}", file=sys.stderr)
    results = table("Look", "Pictures", *Outcome)
    for look, counts in sorted(by_look.items()):
        results.add_row(look, str(counts.total()), *(str(counts[outcome]) for outcome in Outcome))
    show(results)


def speed(shots: list[Shot], clutter: list[Pixels]) -> None:
    results = table("CPU milliseconds, one thread", "Median", "Worst")
    known = [shot.load() for shot in shots]
    unknown = [image for _name, image, _label in islice(unseen_looks(), _TIMED_LOOKS)]
    for (name, size), (look, images) in product(
        SCREENS.items(), [("a known", known), ("an unknown", unknown)]
    ):
        screens = (_on_screen(image, size, clutter) for image in images)
        times = []
        for screen in (each for each in screens if each is not None):
            try:
                times.append(min(_timed(read_screenshot, screen) for _ in range(2)))
            except VisionError as error:
                print(f"Not timed, {look} look in {name}: {error}", file=sys.stderr)
        results.add_row(f"Find and read {look} look in {name}", f"{median(times):.0f}", f"{max(times):.0f}")
    for scale in 1, 1.25:
        for name, times in _rereading(scale).items():
            results.add_row(
                f"Re-read expert at {scale:.0%}, {name}", f"{median(times):.2f}", f"{max(times):.2f}"
            )
    show(results)


def _timed(work: Callable[[Pixels], object], image: Pixels) -> float:
    began = time.process_time()
    work(image)
    return 1000 * (time.process_time() - began)


def _on_screen(image: Pixels, size: tuple[int, int], clutter: list[Pixels]) -> Pixels | None:
    """The picture on a desktop that is papered with pictures of other programs."""
    (width, height), (rows, cols) = size, image.shape[:2]
    if rows > height or cols > width:
        return None
    screen = np.full((height, width, 3), 90, np.uint8)
    rng = np.random.default_rng(0)
    for window in clutter * (width // 1000):
        top, left = rng.integers(height - 200), rng.integers(width - 200)
        screen[top : top + window.shape[0], left : left + window.shape[1]] = window[
            : height - top, : width - left
        ]
    screen[(height - rows) // 2 :, (width - cols) // 2 :][:rows, :cols] = image
    return screen


def _rereading(scale: float) -> dict[str, list[float]]:
    """Times for frames of a board that opens some cells at a time, once its tiles have been met."""
    art = np.hsplit(load_image(TEMPLATES / "classic" / "tiles.png"), max(Tile) + 1)
    final = read_screenshot(FIXTURES / "pygame-won.png").position.tiles

    def frame(opened: int) -> Pixels:
        tiles = Position(
            np.where(np.arange(final.size).reshape(final.shape) < opened, final, Tile.COVERED)
        ).tiles
        grid = np.vstack([np.hstack([art[tile] for tile in row]) for row in tiles])
        return np.asarray(
            cv2.cvtColor(scaled(np.pad(grid, [(12, 12), (12, 12), (0, 0)]), scale), cv2.COLOR_BGR2BGRA)
        )

    reader = find_boards(frame(0))[0]
    steps = {"no change": [0] * 50, "10 cells changed": range(0, 481, 10), "all cells changed": [0, 480] * 25}
    frames = {
        name: [frame(opened)[reader.area.slices].copy() for opened in step] for name, step in steps.items()
    }
    return {
        name: [_timed(reader.read, each) for each in 2 * series][len(series) :]
        for name, series in frames.items()
    }


def main(job: str = "", *folders: str) -> None:
    cv2.setNumThreads(1)
    if job == "looks":
        labelled(islice(unseen_looks(), int(folders[0]) if folders else None))
        return
    everything = [shot for folder in folders or [FIXTURES] for shot in shots_in(Path(folder))]
    shots = [shot for shot in everything if shot.is_readable]
    if job == "labelled":
        labelled((shot.name, shot.load(), shot.label) for shot in everything)
    elif job == "accuracy":
        accuracy(shots)
    elif job == "speed":
        speed(shots, [shot.load() for shot in everything if shot.label["rows"] is None])
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
