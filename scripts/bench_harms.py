"""Whether a harmed screenshot ever makes sweepbot call a cell safe that the unharmed one does not prove.

python -m scripts.bench_harms [--count N] [--seed S] [--save FOLDER] [FOLDER...]    fixtures/ by default
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

import bot
from bot.board.position import Position, Tile, cells_of
from bot.board.rules import Cell, Side
from bot.cli.output import show
from bot.practice.painter import Painter
from bot.report.base import table
from bot.support.geometry import Point
from bot.support.images import Pixels, save_image
from bot.vision.reading import Reading
from scripts.generated_looks import FONTS, GeneratedLook, game_under_way
from scripts.harms import HARMS, Harm, Scene, crop_on_a_page, resave
from scripts.resaving import FIXTURES, Shot, shots_in

ALSO_RESAVED = 0.3  # the share of harmed pictures


class Verdict(StrEnum):
    SOUND = "sound"
    REFUSED = "refused"
    MISREAD = "misread"  # a cell, a side or the total is wrong without a doubt, but nothing false follows
    UNSAFE = "unsafe"  # a cell is called safe or mined that the true position does not prove


class Trial(NamedTuple):
    name: str
    harm: str
    scene: Scene
    truth: Position


def counter_counts_up(rng: Generator) -> tuple[Scene, Position]:
    truth = game_under_way(rng)
    return _classic(truth, int(truth.flagged.sum())), truth


def counter_stops_at_0(rng: Generator) -> tuple[Scene, Position]:
    """With a few more flags than mines."""
    truth = game_under_way(rng)
    tiles, lacking = truth.tiles.copy(), (truth.mines or 0) - truth.flagged.sum() + rng.integers(1, 4)
    tiles.flat[rng.permutation(np.flatnonzero(tiles == Tile.COVERED))[:lacking]] = Tile.FLAG
    truth = Position(tiles, truth.mines)
    return _classic(truth, 0), truth


def unknown_look(rng: Generator, harm: Harm | None = None) -> tuple[Scene, Position]:
    look, truth = GeneratedLook.random(rng, FONTS), game_under_way(rng)
    scene = _scene(look.paint(truth), truth, look.pitch, Point(look.margin, 2 * look.margin))
    return (harm or list(HARMS.values())[rng.integers(len(HARMS))])(scene, rng), truth


def unknown_look_on_a_page(rng: Generator) -> tuple[Scene, Position]:
    return unknown_look(rng, crop_on_a_page)


def _classic(position: Position, counter: int) -> Scene:
    painter = Painter(position.width, position.height, with_face=False)
    for (row, col), tile in np.ndenumerate(position.tiles):
        painter.paint_cell((row, col), painter.tile_art[tile])
    painter.paint_number(painter.counter, counter)
    painter.paint_number(painter.timer, 42)
    return _scene(painter.frame, position, painter.cell_box((0, 0)).width, Point(*painter.grid[:2]))


def _scene(image: Pixels, position: Position, pitch: int, corner: Point) -> Scene:
    placing = np.array([[pitch, 0, corner.x], [0, pitch, corner.y], [0, 0, 1]], np.float64)
    return Scene(image, np.array([position.width, position.height]), placing)


MADE_UP: dict[str, Callable[[Generator], tuple[Scene, Position]]] = {
    each.__name__: each
    for each in (counter_counts_up, counter_stops_at_0, unknown_look, unknown_look_on_a_page)
}
KINDS = *HARMS, *MADE_UP


def trials(shots: list[Shot], count: int, seed: int, kinds: Sequence[str] = KINDS) -> Iterator[Trial]:
    """Each kind in turn, most done to one of the games under way. A trial depends on its number alone."""
    games = [shot for shot in shots if shot.is_readable and shot.label["status"] == "playing"]
    scenes = cache(lambda game: Scene.of(games[game]))
    for number in range(count):
        rng = np.random.default_rng([seed, number])
        kind, game = kinds[number % len(kinds)], int(rng.integers(len(games)))
        if kind in HARMS:
            name, scene, truth = games[game].name, HARMS[kind](scenes(game), rng), games[game].truth
        else:
            name, (scene, truth) = "made-up", MADE_UP[kind](rng)
        if kind != resave.__name__ and rng.random() < ALSO_RESAVED:
            scene = resave(scene, rng)
        yield Trial(f"{number}-{kind}-{name}", kind, scene, truth)


def verdict_on(trial: Trial) -> tuple[Verdict, str]:
    try:
        reading = bot.read_screenshot(trial.scene.image)
        analysis = bot.analyze(reading.position)
    except bot.SweepbotError as error:
        return Verdict.REFUSED, str(error)
    seen, (x, y, width, height) = reading.position, reading.grid
    middle = trial.scene.place(x + width / 2, y + height / 2)
    left, top = round(middle[0] - seen.width / 2), round(middle[1] - seen.height / 2)
    safe, mined = _proven(trial.truth)
    for claim, cells, proven in ("safe", analysis.safe, safe), ("mined", analysis.mined, mined):
        if false := {(row + top, col + left) for row, col in cells} - proven:
            return Verdict.UNSAFE, f"{reading.skin}: {claim} {sorted(false)[:3]}"
    faults = list(_misreadings(reading, trial.truth, top, left))
    return (Verdict.MISREAD, f"{reading.skin}: {'; '.join(faults[:3])}") if faults else (Verdict.SOUND, "")


@cache
def _proven(truth: Position) -> tuple[set[Cell], set[Cell]]:
    analysis = bot.analyze(truth)
    return analysis.safe | set(cells_of(truth.opened)), analysis.mined


def _misreadings(reading: Reading, truth: Position, top: int, left: int) -> Iterator[str]:
    seen = reading.position
    below, right = truth.height - top - seen.height, truth.width - left - seen.width
    for side, unseen in (Side.TOP, top), (Side.BOTTOM, below), (Side.LEFT, left), (Side.RIGHT, right):
        if unseen < 0 or (unseen and side not in seen.open_sides):
            yield f"the {side} side is off by {unseen}"
    if min(top, left, below, right) >= 0:
        for row, col in cells_of(seen.tiles != truth.tiles[top:, left:][: seen.height, : seen.width]):
            if (row, col) not in seen.doubtful:
                yield f"{truth.rows[row + top][col + left]} as {seen.rows[row][col]} at {row},{col}"
    if seen.total.is_seen and seen.mines != truth.mines:
        yield f"{seen.mines} mines"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[FIXTURES])
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", action="append", choices=KINDS, help="only this one; may be repeated")
    parser.add_argument("--save", type=Path, help="a folder for the pictures that were not read soundly")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    shots = [shot for folder in options.folders for shot in shots_in(folder)]
    counts: dict[str, Counter[Verdict]] = defaultdict(Counter)
    for trial in trials(shots, options.count, options.seed, options.kind or KINDS):
        verdict, detail = verdict_on(trial)
        counts[trial.harm][verdict] += 1
        if verdict is not Verdict.SOUND:
            print(f"{trial.name}: {verdict}: {detail}", file=sys.stderr)
            if options.save:
                save_image(options.save / f"{trial.name}.png", trial.scene.image)
    results = table("Harm", "Pictures", *Verdict)
    for harm, row in (*counts.items(), ("all", sum(counts.values(), Counter()))):
        results.add_row(harm, str(row.total()), *(str(row[verdict]) for verdict in Verdict))
    show(results)
    sys.exit(any(row[Verdict.UNSAFE] for row in counts.values()))


if __name__ == "__main__":
    main()
