"""What a tile looks like: its face, its rim, and the ink on it, each apart from the others.

+----------+
|   rim    |   The face is the tile's own ground colour. Rim and ink are measured against it, so that
|  +----+  |   gradients and tints drop out. The ink's shape is centred and brought to one size, so
|  |ink |  |   that fonts of any size, and lattices a little out of place, match the same template.
|  +----+  |
+----------+
"""

from typing import NamedTuple

import numpy as np

from bot.images import Pixels
from bot.vision.lattice import TILE, Floats, Indices

RIM = 3
INSET = 4  # the ink lies further in than this
SHAPE = 12  # a shape's side, in samples
LUMA = np.array([0.114, 0.587, 0.299], np.float32)
# Compression smears colour far more than brightness, so ink is measured with colour at half weight.
_PERCEIVED = (0.5 * np.eye(3) + 0.5 * LUMA[:, None]).astype(np.float32)
_INK_FLOOR = 0.3  # of the strongest ink: anything fainter is shading
_SHAPE_SPAN = 2.0  # standard deviations of the ink on each side of its centre
_SIDE = TILE - 2 * INSET
_STEPS = np.arange(_SIDE, dtype=np.float32)
_TAPER = np.outer(*[np.where((_STEPS == 0) | (_STEPS == _SIDE - 1), 0.6, 1)] * 2).astype(np.float32)
_BATCH = 2048


class Features(NamedTuple):
    """One row a tile."""

    face: Floats  # BGR
    rim: Floats  # brightness over the face's, at the top, left, bottom and right
    contrast: Floats  # how much the middle varies: near 0 without ink
    shape: Floats  # SHAPE x SHAPE, of unit length
    ink: Floats  # the colour of the ink's upper and lower half, less the face's
    size: Floats  # the ink's spread from top to bottom

    def take(self, rows: Indices) -> "Features":
        return Features(*(part[rows] for part in self))


def describe(tiles: Pixels) -> Features:
    if len(tiles) > _BATCH:
        batches = [describe(tiles[first : first + _BATCH]) for first in range(0, len(tiles), _BATCH)]
        return Features(*map(np.concatenate, zip(*batches, strict=True)))
    count = len(tiles)
    pixels = tiles.astype(np.float32)
    face = _face(pixels)
    inner = pixels[:, INSET:-INSET, INSET:-INSET] - face[:, None, None]
    soft = _soften(inner.reshape(-1, 3) @ _PERCEIVED, count)
    amount = np.sqrt((soft**2).sum(axis=1)) * _TAPER
    ink = np.maximum(amount - _INK_FLOOR * amount.max(axis=(1, 2), keepdims=True), 0) + 1e-3
    shape, size, upper = _shape(ink)
    weights = np.stack([ink * upper, ink * ~upper], axis=1).reshape(count, 2, -1) ** 2
    colours = weights @ inner.reshape(count, -1, 3) / (weights.sum(axis=2, keepdims=True) + 1e-9)
    middle = soft[:, :, 2:-2, 2:-2].reshape(count, 3, -1)
    rim = (pixels.reshape(-1, 3) @ LUMA).reshape(count, -1) @ _RIM_BANDS - (face @ LUMA)[:, None]
    return Features(face, rim, np.sqrt(middle.var(axis=2).mean(axis=1)), shape, colours, size)


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length 1."""
    rows = vectors.reshape(len(vectors), -1)
    return np.asarray(rows / (np.sqrt((rows**2).sum(axis=1, keepdims=True)) + 1e-6), np.float32)


def _face(pixels: Floats) -> Floats:
    """The commonest colour of the places where ink is rare."""
    samples = np.ascontiguousarray(pixels.reshape(len(pixels), -1, 3)[:, _FACE_SPOTS].transpose(0, 2, 1))
    guess = np.sort(samples, axis=2)[:, :, len(_FACE_SPOTS) // 2, None]
    weights = 1 / (1 + ((samples - guess) ** 2).sum(axis=1, keepdims=True) / 2000) ** 2
    return np.asarray((samples * weights).sum(axis=2) / weights.sum(axis=2), np.float32)


def _soften(colours: Floats, count: int) -> Floats:
    """One plane a channel, blurred just enough to melt dither."""
    planes = np.ascontiguousarray(colours.reshape(count, _SIDE, _SIDE, 3).transpose(0, 3, 1, 2))
    return np.asarray(_BLUR @ planes @ _BLUR.T, np.float32)


def _shape(ink: Floats) -> tuple[Floats, Floats, Floats]:
    """The ink resampled around its own centre; its spread; and which rows lie above the centre."""
    centre_y, spread_y = _moments(ink.sum(axis=2))
    centre_x, spread_x = _moments(ink.sum(axis=1))
    # The width is only half made up for, so that a 1 stays narrow.
    span_x = 0.5 * spread_x + 0.35 * spread_y
    resampled = _sampler(centre_y, spread_y) @ ink @ _sampler(centre_x, span_x).transpose(0, 2, 1)
    shape = unit(resampled - resampled.mean(axis=(1, 2), keepdims=True))
    return shape, spread_y[:, 0], (centre_y > _STEPS)[:, :, None]


def _moments(profile: Floats) -> tuple[Floats, Floats]:
    share = profile / profile.sum(axis=1, keepdims=True)
    centre = (share @ _STEPS)[:, None]
    return centre, np.sqrt((share * (_STEPS - centre) ** 2).sum(axis=1, keepdims=True) + 0.25)


def _sampler(centre: Floats, spread: Floats) -> Floats:
    """For each tile, the matrix that takes a row of ink to SHAPE samples."""
    spots = centre + spread * np.linspace(-_SHAPE_SPAN, _SHAPE_SPAN, SHAPE, dtype=np.float32)
    return np.asarray(np.maximum(1.3 - np.abs(spots[:, :, None] - _STEPS), 0), np.float32)


def _blur_matrix() -> Floats:
    weights = np.exp(-((_STEPS[:, None] - _STEPS) ** 2) / (2 * 0.7**2))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _face_spots() -> Indices:
    spots = np.zeros((TILE, TILE), np.bool_)
    spots[[RIM, INSET, -INSET - 1, -RIM - 1], INSET:-INSET:2] = True
    spots |= spots.T
    spots[INSET + 1 : -INSET : 3, INSET + 1 : -INSET : 3] = True
    return np.flatnonzero(spots)


def _rim_bands() -> Floats:
    top = np.zeros((TILE, TILE), np.float32)
    top[:RIM, INSET:-INSET] = 1 / (RIM * _SIDE)
    return np.stack([np.rot90(top, turns).ravel() for turns in range(4)], axis=1)


_BLUR, _FACE_SPOTS, _RIM_BANDS = _blur_matrix(), _face_spots(), _rim_bands()
