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

from bot.board.position import Mask
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, Indices

RIM = 3
INSET = 4  # clear of the rim's corners
SHAPE = 12  # a shape's side, in samples
LUMA = np.array([0.114, 0.587, 0.299], np.float32)
# Compression smears colour far more than brightness, so ink is measured with colour at half weight.
_PERCEIVED = (0.5 * np.eye(3) + 0.5 * LUMA).astype(np.float32)
_VIVID = (3 * np.eye(3) - 2 * LUMA[:, None]).astype(np.float32)  # gives it back, and more
_FACE_REACH = 65  # in levels
_STARTS, _SIDE_SPOTS = 5, 7
_RIM_LIMIT = 70
_INK_FLOOR, _INK_CEILING = 0.28, 0.75  # of the strongest ink: below is shading, above is all alike
_SHAPE_SPAN = 2.0  # standard deviations of the ink on each side of its centre
_MIDDLE = slice(TILE // 4, -TILE // 4)
_STEPS = np.arange(TILE, dtype=np.float32)
# The rim bleeds into the outer pixels.
_FADE = np.clip(0.45 * (np.minimum(_STEPS, _STEPS[::-1]) - RIM) + 0.6, 0, 1)
_TAPER = np.outer(_FADE, _FADE)
_SLOPES = np.linalg.qr(np.array([[1, x, y] for y in _STEPS[_MIDDLE] for x in _STEPS[_MIDDLE]], np.float32))[0]
_BATCH = 96  # so many stay in the processor's cache
_BELL_REACH = 6


class Features(NamedTuple):
    """One row a tile."""

    face: Floats  # BGR
    rim: Floats  # brightness over the face's, at the top, bottom, left and right
    relief: Floats  # how far the rim stands out from the face, across and down alike
    contrast: Floats  # how much the middle varies: near 0 without ink
    colourful: Floats  # how much of that is in hue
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
    planes = np.ascontiguousarray(tiles.transpose(0, 3, 1, 2)).reshape(count, 3, -1).astype(np.float32)
    face = _face(planes)
    planes -= face[:, :, None]
    lines = (LUMA @ planes @ _RIM_LINES).reshape(count, 2, 2, RIM)
    relief = np.sqrt((lines**2).mean(axis=(2, 3)).min(axis=1))
    soft = _BLUR @ ((_PERCEIVED @ planes).reshape(-1, TILE) @ _BLUR.T).reshape(count, 3, TILE, TILE)
    ink = _ink(soft)
    shape, size, upper = _shape(ink)
    weights = np.stack([ink * upper, ink * ~upper], axis=1).reshape(count, 2, -1) ** 2
    colours = (
        weights @ soft.reshape(count, 3, -1).transpose(0, 2, 1) / (weights.sum(axis=2, keepdims=True) + 1e-9)
    )
    middle = soft[:, :, _MIDDLE, _MIDDLE].reshape(count, 3, -1)
    contrast, colourful = _contrast(middle), _contrast(middle - (LUMA @ middle)[:, None])
    rim = _RIM_LIMIT * np.tanh(lines.mean(axis=3).reshape(count, 4) / _RIM_LIMIT)
    return Features(face, rim, relief, contrast, colourful, shape, colours @ _VIVID, size)


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length 1."""
    rows = vectors.reshape(len(vectors), -1)
    return np.asarray(rows / (np.sqrt((rows**2).sum(axis=1, keepdims=True)) + 1e-6), np.float32)


def bell(distances: Floats) -> Floats:
    """Gaussian weights, cut off where they no longer matter: Intel processors crawl on tiny floats."""
    return np.asarray(np.exp(-(distances**2) / 2) * (np.abs(distances) < _BELL_REACH), np.float32)


def _face(planes: Floats) -> Floats:
    """Of the usual colours along the four sides, take the commonest, and move to the peak near it.

    Any one side may lie in shadow, or be covered by a digit's foot.
    """
    samples = np.take(planes, _FACE_SPOTS, axis=2).sum(axis=2) / len(_FACE_SPOTS)
    sides = samples[:, :, : _STARTS * _SIDE_SPOTS].reshape(len(planes), 3, _STARTS, _SIDE_SPOTS)
    starts = np.sort(sides, axis=3)[..., _SIDE_SPOTS // 2]
    support = _nearness(samples, starts).sum(axis=2)
    face = np.take_along_axis(starts, support.argmax(axis=1)[:, None, None], axis=2)
    for _ in range(2):
        weights = _nearness(samples, face)
        face = samples @ weights.transpose(0, 2, 1) / weights.sum(axis=2, keepdims=True)
    return np.asarray(face[:, :, 0], np.float32)


def _nearness(colours: Floats, others: Floats) -> Floats:
    """From 1 down to 0, for each of `others` (a column) and each of `colours`."""
    lengths = (
        np.einsum("nck,nck->nk", others, others)[:, :, None]
        + np.einsum("ncs,ncs->ns", colours, colours)[:, None]
    )
    weights = _FACE_REACH**2 / (_FACE_REACH**2 + lengths - 2 * others.transpose(0, 2, 1) @ colours)
    return np.asarray(weights * weights * weights, np.float32)


def _ink(soft: Floats) -> Floats:
    """How much ink each pixel holds. What runs from side to side is a shadow or a line, never ink."""
    amount = np.sqrt(np.einsum("ncyx,ncyx->nyx", soft, soft))
    across = np.ascontiguousarray(amount.transpose(2, 0, 1)).min(axis=0)
    amount -= np.maximum(across[:, :, None], amount.min(axis=1)[:, None])
    amount *= _TAPER
    share = amount / (amount.max(axis=(1, 2), keepdims=True) + 1e-3)
    return np.asarray(share.clip(_INK_FLOOR, _INK_CEILING) - (_INK_FLOOR - 1e-5))


def _contrast(middle: Floats) -> Floats:
    """The spread that is left once an even slope of light is taken out."""
    slopes = middle.reshape(-1, len(_SLOPES)) @ _SLOPES
    energy = np.einsum("ncs,ncs->n", middle, middle) - (slopes.reshape(len(middle), -1) ** 2).sum(axis=1)
    return np.asarray(np.sqrt(np.maximum(energy, 0) / middle[0].size), np.float32)


def _shape(ink: Floats) -> tuple[Floats, Floats, Mask]:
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
    """Blurs a row of a tile just enough to melt dither."""
    weights = bell((_STEPS[:, None] - _STEPS) / 0.75)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _face_spots() -> Indices:
    """Runs of three pixels along each side, which melt dither; then single ones further in."""
    index = np.arange(TILE * TILE).reshape(TILE, TILE)
    along = np.linspace(INSET, TILE - INSET - 1, _SIDE_SPOTS).round().astype(np.intp)
    level = np.concatenate([index[RIM, along], index[-RIM - 1, along]])
    # Tiles that darken towards the rim show their face only beside the digit.
    beside = index[[7, 10, 13, 16, 9, 12, 15], [6, 6, 6, 6, -7, -7, -7]]
    within = index[INSET:-INSET:3, INSET:-INSET:3].ravel()
    upright = np.concatenate([index[along, RIM], index[along, -RIM - 1]])
    run = np.array([[-1], [0], [1]])
    return np.hstack([level + run, upright + run * TILE, np.tile(np.append(beside, within), (len(run), 1))])


def _rim_lines() -> Floats:
    """Takes a tile to the mean of each line of its rim: top, bottom, left, right."""
    top = np.zeros((RIM, TILE, TILE), np.float32)
    top[range(RIM), range(RIM), INSET:-INSET] = 1 / (TILE - 2 * INSET)
    sides = [np.rot90(top, turns, axes=(1, 2)) for turns in (0, 2, 1, 3)]
    return np.ascontiguousarray(np.reshape(sides, (4 * RIM, -1)).T)


_BLUR, _FACE_SPOTS, _RIM_LINES = _blur_matrix(), _face_spots(), _rim_lines()
