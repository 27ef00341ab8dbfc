"""What a patch of ink shows, in any font: a small network that `python -m scripts.train_shapes` trains."""

from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np

from bot.board.position import Tile
from bot.vision.grid.lattice import Floats

WEIGHTS = Path(__file__).with_name("shapes.npz")
GLYPH = 16  # a glyph's side, in samples
_SPAN = 2.3  # standard deviations of the ink on each side of its centre


class Shape(IntEnum):
    """The shapes after the digits 0 to 8, which stand for themselves."""

    FLAG = 9  # or what games use for one: an exclamation mark, an F
    QUESTION = 10
    MINE = 11
    CROSS = 12
    OTHER = 13


SHAPES = max(Shape) + 1
TILE_OF_SHAPE = (*range(9), Tile.FLAG, Tile.QUESTION, Tile.MINE, Tile.WRONG_FLAG)


def glyphs_of(ink: Floats) -> tuple[Floats, Floats]:
    """Each square of ink, centred and brought to one size; and its ink's spread from top to bottom."""
    centre_y, spread_y = _moments(ink.sum(axis=2))
    centre_x, spread_x = _moments(ink.sum(axis=1))
    # The width is only half made up for, so that a 1 stays narrow.
    across = _sampler(centre_x, 0.5 * spread_x + 0.35 * spread_y, ink.shape[2])
    resampled = _sampler(centre_y, spread_y, ink.shape[1]) @ ink @ across.transpose(0, 2, 1)
    rows = resampled.reshape(len(ink), -1)
    rows -= rows.mean(axis=1, keepdims=True)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), spread_y[:, 0] / ink.shape[1]


def shape_chances(glyphs: Floats) -> Floats:
    """For each glyph, the chance of each of the SHAPES."""
    return softmax(activations(_layers(), glyphs)[-1])


def activations(layers: list[Floats], glyphs: Floats) -> list[Floats]:
    """The input of each layer, and then the scores. A layer's last row is its bias."""
    values = [glyphs * GLYPH]
    for layer in layers:
        sums = values[-1] @ layer[:-1] + layer[-1]
        values.append(sums if layer is layers[-1] else np.maximum(sums, 0))
    return values


def softmax(scores: Floats) -> Floats:
    odds = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), -30))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)


@cache
def _layers() -> list[Floats]:
    with np.load(WEIGHTS) as stored:
        return [layer.astype(np.float32) for layer in stored.values()]


def _moments(profile: Floats) -> tuple[Floats, Floats]:
    steps = np.arange(profile.shape[1], dtype=np.float32)
    share = profile / (profile.sum(axis=1, keepdims=True) + 1e-6)
    centre = (share @ steps)[:, None]
    return centre, np.sqrt((share * (steps - centre) ** 2).sum(axis=1, keepdims=True) + 0.25)


def _sampler(centre: Floats, spread: Floats, side: int) -> Floats:
    """For each square, the matrix that takes a row of its ink to GLYPH samples."""
    spots = centre + spread * np.linspace(-_SPAN, _SPAN, GLYPH, dtype=np.float32)
    reach = np.maximum(spread * (2 * _SPAN / GLYPH), 1)[:, :, None]
    return np.asarray(np.maximum(1 - np.abs(spots[:, :, None] - np.arange(side)) / reach, 0), np.float32)
