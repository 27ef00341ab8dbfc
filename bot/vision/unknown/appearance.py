"""How a cell looks when nothing is known of its game: its ground, and the ink on that.

The ground is the cell without its ink: a face colour, and a rim of lines, gaps or bevels.
"""

from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import Mask
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats, Indices, Lattice
from bot.vision.unknown.shapes import Shape, glyphs_of, shape_chances

SIDE = 32  # pixels of a cell; finer than a skin's tiles, because some games' digits are small
PLAINLY = 0.9  # the chance from which a shape is taken at its word
FAINTEST_INK = 10  # levels
_LUMA = np.array([0.114, 0.587, 0.299], np.float32)
# Compression smears colour far more than brightness, so colour counts half.
_PERCEIVED = (0.5 * np.eye(3) + 0.5 * _LUMA).astype(np.float32)
_BLUR = 0.7  # enough to melt dither
_RIM = 5
_FACE_REACH = 30  # levels
_INK_FLOOR, _INK_CEILING = 0.3, 0.8  # of the strongest ink: below is shading, above is all alike
_INSIDE_SHARE = 0.4  # a stroke has this much of itself inside the rim, and what is left of a bevel has not
_SMALLEST_DIGIT = 0.055  # as a `size`
_BATCH = 1024
_INSIDE = np.s_[:, _RIM:-_RIM, _RIM:-_RIM]
_MIDDLE = np.s_[:, 7:-7, 7:-7]
_STEPS = np.arange(SIDE)
_DEPTH = np.minimum.outer(*[np.minimum(_STEPS, _STEPS[::-1])] * 2)  # how far each pixel is from the edge
_RINGS = np.array(
    [
        ring[np.linspace(0, len(ring) - 1, 45).astype(int)]
        for ring in (np.flatnonzero(depth == _DEPTH) for depth in range(1, 8))
    ]
)


class Appearance(NamedTuple):
    """One row a cell. Colours are in levels, as perceived."""

    face: Floats
    rim: Floats  # brightness over the face's, at the top, bottom, left and right
    middle: Floats  # the same for the nine parts of the middle
    strength: Floats  # how far the strongest ink is from the face
    ink: Floats  # its colour, less the face's
    size: Floats  # its spread from top to bottom, in cells
    glyph: Floats  # its shape, of unit length
    chances: Floats  # of each shape

    def take(self, rows: Indices | Mask) -> "Appearance":
        return Appearance(*(part[rows] for part in self))

    @property
    def plain_digits(self) -> Mask:
        """The cells that show one of 1 to 8, by shape alone."""
        shaped = self.chances[:, 1 : Shape.FLAG].max(axis=1) > PLAINLY
        return np.asarray(shaped & (self.strength > FAINTEST_INK) & (self.size > _SMALLEST_DIGIT))


def joined(parts: list[Appearance]) -> Appearance:
    return Appearance(*map(np.concatenate, zip(*parts, strict=True)))


def cut_cells(image: Pixels, lattice: Lattice) -> Pixels:
    """The cells in reading order, SIDE pixels a side."""
    rows, cols = lattice.shape
    flat = lattice.flatten(image, SIDE * max(round(lattice.pitch / SIDE), 1))[:, :, :3]
    small = cv2.resize(flat, (cols * SIDE, rows * SIDE), interpolation=cv2.INTER_AREA)
    return np.asarray(small.reshape(rows, SIDE, cols, SIDE, 3).swapaxes(1, 2).reshape(-1, SIDE, SIDE, 3))


def appearance_of(cells: Pixels) -> Appearance:
    """Of square pictures of any one size."""
    if len(cells) > _BATCH:
        return joined(
            [appearance_of(cells[first : first + _BATCH]) for first in range(0, len(cells), _BATCH)]
        )
    if cells.shape[1] != SIDE:
        cells = np.array([cv2.resize(cell, (SIDE, SIDE)) for cell in cells], np.uint8)
    count = len(cells)
    perceived = cv2.transform(cells.reshape(-1, SIDE, 3).astype(np.float32), _PERCEIVED)
    colours = softened(np.asarray(perceived, np.float32))
    face = _face(colours)
    colours -= face[:, None, None]
    ink, strength = ink_in(np.sqrt(np.einsum("nyxc,nyxc->nyx", colours, colours) / 3))
    weights = (ink**2).reshape(count, 1, -1)
    colour = (weights @ colours.reshape(count, -1, 3))[:, 0] / (weights.sum(axis=2) + 1e-6)
    grey = colours @ _LUMA
    middle = grey[_MIDDLE].reshape(count, 3, 6, 3, 6).mean(axis=(2, 4)).reshape(count, -1)
    glyph, size = glyphs_of(ink)
    return Appearance(face, _rim(grey), middle, strength, colour, size, glyph, shape_chances(glyph))


def softened(column: Floats) -> Floats:
    """Cells that stand one below another, blurred, and then each on its own."""
    blurred = cv2.GaussianBlur(column, (3, 3), _BLUR)
    return np.asarray(blurred.reshape(-1, SIDE, *column.shape[1:]))


def ink_in(distance: Floats) -> tuple[Floats, Floats]:
    """From how far each pixel is from its cell's face: the ink, from 0 to 1, and its strength."""
    # What runs from side to side is a line, a gap or a shadow.
    amount = distance - np.maximum(distance.min(axis=2, keepdims=True), distance.min(axis=1, keepdims=True))
    strength = amount[_MIDDLE].max(axis=(1, 2))
    share = amount / (strength[:, None, None] + 1e-3) * (_DEPTH > 0)
    count, strokes = cv2.connectedComponents((share > _INK_FLOOR).reshape(-1, SIDE).view(np.uint8))
    strokes = strokes.reshape(share.shape)
    inside, whole = (np.bincount(part.ravel(), minlength=count) for part in (strokes[_INSIDE], strokes))
    ink = (share.clip(_INK_FLOOR, _INK_CEILING) - _INK_FLOOR) / (_INK_CEILING - _INK_FLOOR)
    return np.asarray(ink * (inside > _INSIDE_SHARE * whole)[strokes], np.float32), strength


def _face(colours: Floats) -> Floats:
    """The colour that runs unbroken around the ink, and fills much of the cell. A gap does only the first."""
    count = len(colours)
    rings = colours.reshape(count, -1, 3)[:, _RINGS]
    usual = np.sort(rings.swapaxes(2, 3), axis=3)[..., _RINGS.shape[1] // 2]
    inside = colours[_INSIDE][:, ::2, ::2].reshape(count, 1, -1, 3)
    unbroken, filling = _nearness(rings, usual).mean(axis=2), _nearness(inside, usual)
    best = (unbroken**3 * np.sqrt(filling.mean(axis=2))).argmax(axis=1)
    weights = filling[np.arange(count), best, None] + 1e-6
    return np.asarray((weights @ inside[:, 0])[:, 0] / weights.sum(axis=2))


def _nearness(samples: Floats, colours: Floats) -> Floats:
    """From 1 down to 0, for each ring's samples and that ring's colour."""
    gaps = samples - colours[:, :, None]
    return np.asarray(1 / (1 + (np.einsum("nrsc,nrsc->nrs", gaps, gaps) / (3 * _FACE_REACH**2)) ** 2))


def _rim(grey: Floats) -> Floats:
    """Measured near the corners, where digits seldom reach."""
    along = [_RIM, _RIM + 1, -_RIM - 2, -_RIM - 1]
    sides = [
        view[:, band][:, :, along] for view in (grey, grey.swapaxes(1, 2)) for band in np.s_[:_RIM, -_RIM:]
    ]
    return np.asarray(np.stack(sides, axis=1).mean(axis=(2, 3)))
