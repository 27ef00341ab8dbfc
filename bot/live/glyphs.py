"""The mark on a cell, cut out of its ground and redrawn dark on light at one size, and which digit it is.

A screen has no noise, so this frees a small or faint digit from whatever shows through behind it.
"""

from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import LARGEST_NUMBER
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, bounds
from bot.vision.model.network import glyph_chances
from bot.vision.window.numbers import Number

_FAINTEST = 14  # levels
_SOLID = 0.4  # of the strongest ink
_HEIGHT = 15  # pixels of a tile
_PLAIN, _SURE = 0.995, 0.9  # chances
_WIDEST = 0.7  # of a cell; a wider mark is a shadow or a frame
_SPECK = 0.08  # of the mark's largest part
_IN_A_LINE = Box(TILE + TILE // 3, TILE // 2, TILE // 3, _HEIGHT)  # once it has been padded


class Glyph(NamedTuple):
    shape: Floats  # TILE x TILE, from 0 on the ground to 1
    digits: Floats  # the chance of each number; that of 0 is nil


def glyph_of(cell: Pixels) -> Glyph:
    """All 0 for a blank. The mark fills the cell, unless a digit stands on a badge or within a frame."""
    whole = _read(_on_the_cell(cell))
    if whole.digits.max() >= _SURE:
        return whole
    inner = _read(_on_a_plate(cell))
    return inner if inner.digits.max() >= _SURE else whole


def _on_the_cell(cell: Pixels) -> Floats:
    """What stands out in the middle, without the bevels and lines around it."""
    side = len(cell)
    middle, around = bounds(cell).grown(-side // 4).slices, cell[bounds(cell).grown(-side // 8).slices]
    ground = np.median(np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]]), axis=0)
    gaps = np.linalg.norm(cell - ground, axis=2).astype(np.float32)
    strongest = float(np.quantile(gaps[middle], 0.99))
    ink = np.minimum(gaps / max(strongest, _FAINTEST), 1) * (strongest >= _FAINTEST)
    _count, parts, stats, _centres = cv2.connectedComponentsWithStats((ink > _SOLID).view(np.uint8))
    own = np.intersect1d(parts[middle], np.flatnonzero(stats[:, 2:4].max(axis=1) < side - 1))
    own = own[own > 0]
    own = own[stats[own, 4] > _SPECK * stats[own, 4].max(initial=0)]
    return np.asarray(ink * cv2.dilate(np.isin(parts, own).view(np.uint8), np.ones((3, 3), np.uint8)))


def _on_a_plate(cell: Pixels) -> Floats:
    """The one mark nearest the middle that the middle's commonest colour surrounds, wherever it stands."""
    side = len(cell)
    middle = bounds(cell).grown(-side // 4).slices
    gaps = np.linalg.norm(cell - np.median(cell[middle].reshape(-1, 3), axis=0), axis=2)
    parts = cv2.connectedComponents((gaps < _FAINTEST).view(np.uint8), connectivity=4)[1]
    counts, nothing = np.bincount(parts[middle].ravel()), np.zeros((side, side), np.float32)
    if len(counts) < 2:
        return nothing
    plate = (parts == 1 + counts[1:].argmax()).view(np.uint8)
    outlines, family = cv2.findContours(plate, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [each for each, kin in zip(outlines, family[0], strict=True) if kin[3] >= 0]
    boxes = [Box(*cv2.boundingRect(each)) for each in holes]
    holes = [
        each
        for each, box in zip(holes, boxes, strict=True)
        if box.height > side / 6 and box.width < _WIDEST * side
    ]
    if not holes:
        return nothing
    nearest = max(holes, key=lambda each: cv2.pointPolygonTest(each, (side / 2, side / 2), True))
    ink = gaps * cv2.fillPoly(nothing, [nearest], (1,))
    return np.asarray(np.minimum(ink / np.quantile(ink[ink > 0], 0.9), 1), np.float32)


def _read(ink: Floats) -> Glyph:
    """The model of tiles expects the common numbers. That of counters does not, and is heard on the rest."""
    box = Box(*cv2.boundingRect((ink > _SOLID).view(np.uint8)))
    if not box.area:
        return Glyph(np.zeros((TILE, TILE), np.float32), np.zeros(LARGEST_NUMBER + 1, np.float32))
    zoom = 4 * _HEIGHT / max(box.width, box.height)
    x, y = (2 * TILE - zoom * (at + (size - 1) / 2) - 0.5 for at, size in (box[::2], box[1::2]))
    large = cv2.warpAffine(ink, np.array([[zoom, 0, x], [0, zoom, y]]), (4 * TILE, 4 * TILE))
    shape = np.asarray(cv2.resize(large, (TILE, TILE), interpolation=cv2.INTER_AREA), np.float32)
    picture = np.repeat(225 - 205 * shape[..., None], 3, axis=2).astype(np.uint8)
    digits = glyph_chances(picture[None])[0, : LARGEST_NUMBER + 1]
    digits[0] = 0
    if digits.max() < _PLAIN:
        line = np.pad(picture, [(TILE // 3, TILE // 3), (TILE, TILE), (0, 0)], "edge")
        number = Number(0, _IN_A_LINE, 1, None, False).read_again(line)
        is_solid = ink[box.slices][box.height // 4 : -box.height // 4 or None, box.width // 2].min() > _SOLID
        if (
            number and 0 <= number.value <= LARGEST_NUMBER and not (is_solid and number.value > 1)
        ):  # a blob is no 6
            share = 0.5 if digits.max() > _SURE else _PLAIN
            digits *= 1 - share
            digits[number.value] += share * bool(number.value)
    return Glyph(shape, digits)
