"""The overlay's marks, pixel by pixel: the window draws exactly what the watcher takes out.

They are opaque, as X11 has no transparency without a compositor, and thin, so that a change to the
cell always shows beside them.
"""

from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.support.geometry import Box
from bot.vision.grid.lattice import phasors


class OverlayMark(Enum):
    SAFE = auto()
    MINE = auto()
    GUESS = auto()


class Drawing(NamedTuple):
    """All that the overlay shows, in the desktop's pixels."""

    area: Box  # what the watcher reads: the caption stays out of it
    marks: dict[Box, OverlayMark]  # each box is a square
    caption: str = ""


class Sprite(NamedTuple):
    """Masks of a mark in its square, from the inside outwards."""

    stroke: NDArray[np.bool_]
    outline: NDArray[np.bool_]
    beside: NDArray[np.bool_]  # the cell's own pixels that touch the mark

    @property
    def covered(self) -> NDArray[np.bool_]:
        return self.stroke | self.outline


# The stroke's colour and the outline's: one or the other stands out on any game.
COLOURS = {
    OverlayMark.SAFE: ("#2fe06a", "#06361a"),
    OverlayMark.MINE: ("#d81e2c", "#ffffff"),
    OverlayMark.GUESS: ("#ffc21a", "#3d2a00"),
}

# Lines through points x + yj, in a square that runs from -1 to 1.
_LINES = {
    OverlayMark.SAFE: [[-0.55 + 0.05j, -0.15 + 0.45j, 0.55 - 0.45j]],
    OverlayMark.MINE: [[0.05 + 0.05j, 0.6 + 0.6j], [0.05 + 0.6j, 0.6 + 0.05j]],
    OverlayMark.GUESS: [list(0.62 * phasors(np.linspace(0, 1, 25)))],
}


@lru_cache(maxsize=32)
def sprite(mark: OverlayMark, side: int) -> Sprite:
    steps = np.arange(side) - (side - 1) / 2
    pixels = steps + 1j * steps[:, None]
    segments = [pair for line in _LINES[mark] for pair in pairwise(point * side / 2 for point in line)]
    distance = np.min([_distance(pixels, *segment) for segment in segments], axis=0)
    stroke = max(1.0, side / 15)
    outline = stroke + max(0.9, side / 25)
    return Sprite(
        distance <= stroke,
        (distance > stroke) & (distance <= outline),
        (distance > outline) & (distance <= outline + 1),
    )


def _distance(points: NDArray[np.complex128], start: complex, end: complex) -> NDArray[np.float64]:
    along = ((points - start) / (end - start)).real.clip(0, 1)
    return np.asarray(np.abs(points - start - along * (end - start)))
