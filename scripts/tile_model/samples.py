"""What the model learns from: a window of cells on a made-up picture, with the truth about each."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from bot.board.position import Tile, Tiles
from bot.support.images import Pixels
from bot.vision.grid.lattice import Axis, Floats, Lattice
from bot.vision.model.network import NO_CELL, flattened
from scripts import harms
from scripts.harms import Scene
from scripts.resaving import compressed, tinted
from scripts.tile_model.glyphs import pick
from scripts.tile_model.looks import Look
from scripts.tile_model.pages import MARGIN, game, game_window, other_grid, with_a_banner, with_hints

# Rows and columns, batch by batch.
WINDOWS = (12, 12), (10, 10), (13, 13), (12, 14), (15, 18), (8, 9), (10, 10), (9, 13), (19, 19), (16, 30)
UNTOLD = -1  # in place of a truth that could be argued
_STAGES = ("ready",) * 2 + ("early",) * 3 + ("playing",) * 10 + ("won",) + ("lost",) * 5
_MARKS = harms.pen, harms.pen, harms.dot, harms.box, harms.box, harms.pointer, harms.tooltip, harms.confetti


class Sample(NamedTuple):
    pixels: Pixels
    tiles: Tiles  # or NO_CELL
    marked: Tiles  # 1 or 0
    offsets: Floats  # across and down, from each place to its cell


def sample(seed: int, window: tuple[int, int], fonts: str) -> Sample:
    rng = np.random.default_rng(seed)
    rows, cols = (int(rng.integers(max(4, side - 2 * MARGIN + 1), side + 6)) for side in window)
    pitch = int(pick((rng.integers(12, 20), rng.integers(16, 30), rng.integers(22, 38)), rng))
    if rng.random() < 0.06:
        tiles, scene = np.full((rows, cols), NO_CELL, np.int8), other_grid(rows, cols, pitch, rng, fonts)
    else:
        tiles = game(rows, cols, rng, pick(_STAGES, rng))
        scene = game_window(tiles, pitch, rng, fonts, skins=0.18)
    if rng.random() < 0.08:
        scene = harms.highlighter(scene, rng)
    if rng.random() < 0.2:
        _hover(scene, rng)
    clean = scene.image
    if rng.random() < 0.11:
        scene = with_hints(scene, tiles, rng, fonts)
    if rng.random() < 0.03:
        scene = with_a_banner(scene, rng, fonts)
    for _ in range(pick((0, 0, 0, 0, 1, 2, 4), rng)):
        scene = pick(_MARKS, rng)(scene, rng)
    marked = _marked(clean, scene.image, pitch)
    image, factor = _resaved(scene.image, pitch, rng)

    # The window lies anywhere on the board and its margin, and a little out of true.
    first = [_first(cells, side, rng) for cells, side in zip(tiles.shape, window, strict=True)]
    slips = rng.normal(0, pick((0.02, 0.04, 0.09), rng), (2, 2)) + rng.normal(0, 0.025, (2, 1))
    tiles = np.pad(tiles, MARGIN, constant_values=NO_CELL)
    if rng.random() < 0.05:  # no lattice of the board's
        tiles[:] = NO_CELL
        if rng.random() < 0.5:
            slips += np.array(pick(((0.5, 0), (0, 0.5), (0.5, 0.5)), rng))[:, None]
        else:
            slips[:, 1] += np.array(window) * pick((-0.5, -0.5, 1, 1, 0.5, -0.33), rng)
    down, across = (
        Axis((start + slip[0]) * pitch * scale, (1 + (slip[1] - slip[0]) / side) * pitch * scale, side)
        for start, slip, side, scale in zip(first, slips, window, factor, strict=True)
    )
    part = np.s_[first[0] : first[0] + window[0], first[1] : first[1] + window[1]]
    dy, dx = (-np.linspace(*slip, side) for slip, side in zip(slips, window, strict=True))
    offsets = np.array(np.meshgrid(dx, dy), np.float32)
    marked[tiles == NO_CELL] = UNTOLD
    pixels = flattened(image, Lattice(across, down))
    if rng.random() < 0.1:  # the picture's edge takes a strip of the outer cells
        for view in pixels, pixels[::-1], pixels.swapaxes(0, 1), pixels.swapaxes(0, 1)[::-1]:
            depth = int(rng.integers(6))
            view[:depth] = view[depth]
    return Sample(pixels, tiles[part], marked[part], offsets)


def sheet(rng: Generator, fonts: str) -> tuple[Pixels, Tiles]:
    """A row of rare tiles from each of many looks. A whole window shows few glyphs for what it costs."""
    pitch, tiles = int(rng.integers(14, 36)), np.empty((10, 6), np.int8)
    tiles[:, :2] = Tile.FLAG, Tile.MINE
    tiles[:, 2] = rng.choice([Tile.QUESTION, Tile.EXPLODED, Tile.WRONG_FLAG], len(tiles))
    tiles[:, 3:] = rng.integers(0, Tile.COVERED, (len(tiles), 3))
    tiles = rng.permuted(tiles, axis=1)
    image, _ = _resaved(np.vstack([Look(rng, fonts, pitch).paint(row[None]) for row in tiles]), pitch, rng)
    axes = (
        Axis(0, pixels / cells, cells)
        for pixels, cells in zip(image.shape[1::-1], tiles.shape[::-1], strict=True)
    )
    return flattened(image, Lattice(*axes)), tiles


def _first(cells: int, side: int, rng: Generator) -> int:
    spare = cells + 2 * MARGIN - side
    return int(np.clip(round(spare / 2 + rng.normal(0, 1.5)), 0, spare))


def _hover(scene: Scene, rng: Generator) -> None:
    """A cell that the pointer lights up, or that the keyboard's cursor outlines."""
    (x, y), side = scene.pixel(rng.integers(scene.size).astype(np.float64)), round(scene.pitch)
    if rng.random() < 0.3:
        cv2.rectangle(
            scene.image, (x + 1, y + 1), (x + side - 2, y + side - 2), rng.integers(256, size=3).tolist()
        )
        return
    part = scene.image[y + 1 : y + side, x + 1 : x + side]
    part[:] = part + (pick((255.0, 255.0, 0.0), rng) - part) * rng.uniform(0.08, 0.4)


def _marked(clean: Pixels, drawn: Pixels, pitch: int) -> Tiles:
    """A mark that only grazes a cell's rim leaves it plain to read."""
    rows, cols = (side // pitch for side in clean.shape[:2])
    if drawn is clean:
        return np.zeros((rows, cols), np.int8)
    changed = cv2.cvtColor(cv2.absdiff(clean, drawn), cv2.COLOR_BGR2GRAY) > 10
    rim = round(pitch / 7)
    share = changed.reshape(rows, pitch, cols, pitch)[:, rim:-rim, :, rim:-rim].mean(axis=(1, 3))
    return np.where(share > 0.07, 1, np.where(share > 0.015, UNTOLD, 0)).astype(np.int8)


def _resaved(image: Pixels, pitch: int, rng: Generator) -> tuple[Pixels, list[float]]:
    """With how much it has been stretched, down and across."""
    shape = image.shape[:2]
    if rng.random() < 0.4:
        scales = max(rng.uniform(0.55, 1.3), 8 / pitch) * np.array(
            [1, pick((1, 1, rng.uniform(0.8, 1.25)), rng)]
        )
        method = pick((cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_NEAREST_EXACT), rng)
        image = cv2.resize(image, (scales * shape).astype(int).tolist()[::-1], interpolation=method)
    if rng.random() < 0.08:
        image = cv2.GaussianBlur(image, (3, 3), rng.uniform(0.5, 1))
    if rng.random() < 0.08:
        red, green, blue = rng.uniform(0.75, 1.15) * (1 - rng.uniform(0, 0.35) * np.array([0, 0.45, 1]))
        image = tinted(image, (red, green, blue), rng.uniform(0.8, 1.2))
    if rng.random() < 0.05:  # a GIF's few colours, dithered
        step = int(rng.integers(8, 36))
        noise = rng.integers(step, size=(*image.shape[:2], 1), dtype=np.uint8).repeat(3, axis=2)
        image = cv2.add(image, noise) // step * step
    if rng.random() < 0.04:
        image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.35:
        image = compressed(image, int(rng.integers(45, 95)))
    return image, [new / old for new, old in zip(image.shape, shape, strict=False)]
