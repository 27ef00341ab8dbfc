"""The mark on a cell, cut out of its ground and redrawn dark on light at one size, and which digit it is.

A screen has no noise, so this frees a small or faint digit from whatever shows through behind it.
"""

import cv2
import numpy as np

from bot.board.position import LARGEST_NUMBER
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats
from bot.vision.model.network import glyph_chances
from bot.vision.window.numbers import Number

_FAINTEST = 14  # levels
_SOLID, _BADGE = 0.4, 0.55  # shares: of the strongest ink, and of a badge's box
_HEIGHT = 15  # pixels of a tile
_PLAIN, _SURE = 0.995, 0.9  # chances
_SPECK = 0.08  # of the mark's largest part


def glyph_of(cell: Pixels) -> Floats | None:
    """TILE x TILE, from 0 on the ground to 1. None for a blank cell."""
    side = len(cell)
    middle = Box(0, 0, side, side).grown(-side // 4)
    around = cell[middle.grown(side // 8).slices]
    ground = _median(np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]]))
    if (ink := _ink(cell, ground, middle)) is None:
        return None
    if (on_a_badge := _on_a_badge(cell, ink)) is not None:
        ink = on_a_badge
    box = Box(*cv2.boundingRect((ink > _SOLID).view(np.uint8)))
    zoom = _HEIGHT / max(box.width, box.height)
    fine = 4 * zoom
    x, y = (2 * TILE - fine * (at + (size - 1) / 2) - 0.5 for at, size in (box[::2], box[1::2]))
    large = cv2.warpAffine(ink, np.array([[fine, 0, x], [0, fine, y]]), (4 * TILE, 4 * TILE))
    return np.asarray(cv2.resize(large, (TILE, TILE), interpolation=cv2.INTER_AREA), np.float32)


def digit_chances(glyphs: Floats) -> Floats:
    """For each, of the numbers from 0 up; that of 0 is nil.

    The model of tiles expects the common numbers. That of counters does not, so it is heard on the rest.
    """
    pictures = np.repeat(225 - 205 * glyphs[..., None], 3, axis=-1).astype(np.uint8)
    chances = glyph_chances(pictures)[:, : LARGEST_NUMBER + 1]
    chances[:, 0] = 0
    place = Number(
        0, Box(TILE + (TILE - _HEIGHT // 2) // 2, TILE // 2, _HEIGHT // 2, _HEIGHT), 1, None, False
    )
    for glyph, picture, own in zip(glyphs, pictures, chances, strict=True):
        if not glyph.any():
            own[:] = 0
        elif own.max() < _PLAIN:
            number = place.read_again(np.pad(picture, [(TILE // 3,) * 2, (TILE, TILE), (0, 0)], "edge"))
            if number and 0 <= number.value <= LARGEST_NUMBER:
                share = 0.5 if own.max() > _SURE else _PLAIN
                own *= 1 - share
                own[number.value] += share * bool(number.value)
    return chances


def _median(pixels: Pixels) -> Floats:
    return np.asarray(np.median(pixels.reshape(-1, 3), axis=0), np.float32)


def _ink(cell: Pixels, ground: Floats, middle: Box) -> Floats | None:
    """What stands out in the middle, without the bevels and lines around it."""
    gaps = np.linalg.norm(cell - ground, axis=2)
    if (strongest := np.quantile(gaps[middle.slices], 0.99)) < _FAINTEST:
        return None
    ink = np.minimum(gaps / strongest, 1)
    _count, parts, stats, _centres = cv2.connectedComponentsWithStats((ink > _SOLID).view(np.uint8))
    own = np.intersect1d(parts[middle.slices], np.flatnonzero(stats[:, 2:4].max(axis=1) < len(cell) - 1))
    own = own[own > 0]
    if not len(own):
        return None
    own = own[stats[own, 4] > _SPECK * stats[own, 4].max()]
    near = cv2.dilate(np.isin(parts, own).view(np.uint8), np.ones((3, 3), np.uint8))
    return np.asarray(ink * near, np.float32)


def _on_a_badge(cell: Pixels, ink: Floats) -> Floats | None:
    solid = (ink > _SOLID).view(np.uint8)
    box = Box(*cv2.boundingRect(solid))
    if solid[box.slices].mean() < _BADGE or abs(box.width - box.height) > box.height / 6:
        return None
    return _ink(cell, _median(cell[solid > 0]), box.grown(-box.height // 4))
