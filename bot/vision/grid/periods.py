"""A quick scan for patches whose edges repeat at about the same distance across and down.

The picture is halved again and again, so that every pitch falls within LAGS at some level. Each level
is cut into overlapping windows, and each window's edge profiles are correlated with themselves.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats, bounds

LAGS = range(10, 27)
LEVELS = 1, 2, 4, 8, 16
STRIDE = 32
SPAN = 3  # strides to a window
MIN_CORRELATION = 0.3
MAX_SQUASH = 1.35  # a cell's longer side over its shorter one
RUN = 4  # edges are averaged over this length first, which cancels noise and dither
_NOISE = 1.5  # grey levels
_FAINTEST = 0.3  # a profile's least energy, below which it counts as flat


class Patch(NamedTuple):
    """Part of one level of the pyramid that repeats about every `lag` pixels across, and `lag_down` down."""

    promise: float
    grey: Pixels
    shrink: int
    box: Box
    lag: int
    lag_down: int


def periodic_patches(image: Pixels) -> list[Patch]:
    """The most promising first."""
    grey = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)
    patches: list[Patch] = []
    for shrink in LEVELS:
        height, width = (side // 2 for side in grey.shape)
        if min(height, width) < LAGS.start:
            break
        patches += _patches(grey, shrink)
        grey = np.asarray(
            cv2.resize(grey[: 2 * height, : 2 * width], (width, height), None, 0, 0, cv2.INTER_AREA), np.uint8
        )
    return sorted(patches, key=lambda patch: -patch.promise)


def upright_edges(grey: Pixels) -> Floats:
    """The strength of upright edges, compressed so that faint lines count beside strong ink.

    Column i holds the edge between pixels i and i + 1, and each row stands for RUN rows.
    """
    runs = max(len(grey) // RUN, 1)
    squat = cv2.resize(grey[: runs * RUN], (grey.shape[1], runs), interpolation=cv2.INTER_AREA)
    steps = cv2.absdiff(squat[:, 1:], squat[:, :-1])
    return np.asarray(cv2.LUT(steps, _COMPRESS))


_COMPRESS = np.sqrt(np.maximum(np.arange(256) - _NOISE, 0)).astype(np.float32)
# For each lag across, how much each lag down counts. Most cells are square.
_SQUASHES = np.abs(np.log(np.divide.outer(LAGS, LAGS)))
_SQUARENESS = np.where(np.log(MAX_SQUASH) + 0.02 > _SQUASHES, 1 - _SQUASHES, 0).astype(np.float32)


def _patches(grey: Pixels, shrink: int) -> Iterator[Patch]:
    across = _correlations(grey)
    down = _correlations(np.asarray(cv2.transpose(grey))).transpose(0, 2, 1).copy()
    near = [(down[weights > 0] * weights[weights > 0, None, None]).max(axis=0) for weights in _SQUARENESS]
    both = np.minimum(across, near)
    # What repeats at a lag repeats at twice that too, and the next level has that lag if it is the true one.
    for lag in range(2 * LAGS.start, LAGS.stop):
        half = np.maximum(both[lag // 2 - LAGS.start], both[(lag + 1) // 2 - LAGS.start])
        both[lag - LAGS.start] *= half < MIN_CORRELATION
    peak, lags = both.max(axis=0), both.argmax(axis=0)
    for index in np.unique(lags[peak > MIN_CORRELATION]):
        # A fractional pitch peaks at two lags, so the runner-up joins a patch but cannot start one.
        member = (both[index] > np.maximum(MIN_CORRELATION, 0.8 * peak)).astype(np.uint8)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(member)
        promise = np.bincount(labels.ravel(), (peak**3 * (lags == index)).ravel(), count)
        for label in np.flatnonzero(promise[1:]) + 1:
            x, y, width, height = (STRIDE * int(value) for value in stats[label, :4])
            box = Box(x, y, width, height).grown(STRIDE * (SPAN // 2)).intersection(bounds(grey))
            index_down = (down[:, labels == label].sum(axis=1) * _SQUARENESS[index]).argmax()
            yield Patch(float(promise[label]), grey, shrink, box, LAGS[index], LAGS[index_down])


def _correlations(grey: Pixels) -> Floats:
    """For each lag and the window around each stride, how well the upright edges repeat: at most 1."""
    rows, cols = (-(-side // STRIDE) for side in grey.shape)
    edges = upright_edges(grey)
    padded = np.zeros((rows * STRIDE // RUN, cols * STRIDE + LAGS.stop), np.float32)
    padded[: edges.shape[0], : edges.shape[1]] = edges
    strips = cv2.blur(padded.reshape(rows, -1, padded.shape[1]).mean(axis=1), (1, SPAN))
    profiles = cv2.GaussianBlur(strips, (3, 1), 0) - cv2.blur(strips, (LAGS.start + 1, 1))
    width, squares = cols * STRIDE, cv2.blur(profiles**2, (STRIDE, 1), anchor=(0, 0)) * STRIDE
    here = profiles[:, :width].reshape(rows, cols, STRIDE)
    product = [
        np.einsum("rcx,rcx->rc", here, profiles[:, lag:][:, :width].reshape(here.shape)) for lag in LAGS
    ]
    energy = [(squares[:, :width:STRIDE] + squares[:, lag:][:, :width:STRIDE]) / 2 for lag in LAGS]
    products, energies = (cv2.blur(np.vstack(sums), (SPAN, 1)) for sums in (product, energy))
    return np.asarray(products / (energies + _FAINTEST), np.float32).reshape(len(LAGS), rows, cols)
