"""Lattices that no lines give away: digits, or tiles, of one height that stand in rows and columns."""

from collections.abc import Iterator

import cv2
import numpy as np

from bot.support.images import Pixels
from bot.vision.grid.lattice import Axis, Floats, Lattice, phasors
from bot.vision.grid.periods import MAX_SQUASH

_EDGE = 40  # levels
_HEIGHTS = 7 * 1.25 ** np.arange(14)  # pixels; a glyph counts for each that it is within 20% of
_MAX_GLYPHS, _MAX_LATTICES = 600, 3
_FEWEST_PAIRS = 2
_PITCH_SLACK = 0.07
_IN_PLACE = 0.15  # of a cell


def glyph_lattices(image: Pixels) -> Iterator[Lattice]:
    """Each around its glyphs, the best attested first."""
    boxes = _glyph_boxes(image)
    found: list[tuple[int, Lattice]] = []
    for height in _HEIGHTS:
        x, y, width, tall = boxes[np.abs(np.log(boxes[:, 3] / height)) < 0.2][:_MAX_GLYPHS].T
        if len(x) > _FEWEST_PAIRS and (attested := _lattice_of(x + width / 2, y + tall / 2, height)):
            found.append(attested)
    tried: list[Lattice] = []
    for _support, lattice in sorted(found, key=lambda entry: -entry[0]):
        if len(tried) < _MAX_LATTICES and not any(same_cells(lattice, other) for other in tried):
            tried.append(lattice)
            yield lattice


def same_cells(one: Lattice, other: Lattice) -> bool:
    """Whether two lattices overlap, and cut the picture alike there."""
    steps = [(theirs - ours.start) / ours.pitch for ours, axis in zip(one, other, strict=True)
             for theirs in (axis.start, axis.end)]  # fmt: skip
    in_step = abs(one.pitch / other.pitch - 1) < _PITCH_SLACK and all(abs(n - round(n)) < 0.1 for n in steps)
    return in_step and one.box.intersection(other.box).area > 0


def _glyph_boxes(image: Pixels) -> Floats:
    """Around each outline that stands alone, as the letters of a word do not."""
    steps = cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    edges = np.maximum.reduce(steps[:3]) > _EDGE
    boxes = cv2.connectedComponentsWithStats(edges.view(np.uint8))[2][1:, :4]
    boxes = boxes[(boxes[:, 3] > 6) & (boxes[:, 2] < 1.3 * boxes[:, 3])]
    return np.asarray(boxes - [0.5, 0.5, 0, 0], np.float32)


def _lattice_of(x: Floats, y: Floats, height: float) -> tuple[int, Lattice] | None:
    """From glyphs' centres: the pitch at which most have a neighbour both across and down."""
    dx, dy = x - x[:, None], y - y[:, None]
    across, down = (
        np.where((np.abs(aside) < height / 4) & (ahead > height / 4), ahead, np.inf).min(axis=1)
        for ahead, aside in ((dx, dy), (dy, dx))
    )
    pitches = height * np.geomspace(0.95, 5, 80)
    votes = [np.abs(gaps / pitches[:, None] - 1) < _PITCH_SLACK for gaps in (across, down)]
    squash = np.abs(np.log(pitches[:, None] / pitches))  # a row for each pitch across; most cells are square
    supports = np.minimum.outer(*(each.sum(axis=1) for each in votes)) * (squash < np.log(MAX_SQUASH))
    wide, tall = np.unravel_index((supports * (1 - squash)).argmax(), supports.shape)
    if supports[wide, tall] < _FEWEST_PAIRS:
        return None
    # The commonest gap down is exact, whereas a 1 stands off centre.
    pitch, paired = float(np.median(down[votes[1][tall]])), votes[0][wide] | votes[1][tall]
    left, pitch_x = _comb(x[paired], pitch if wide == tall else float(np.median(across[votes[0][wide]])))
    top, pitch_y = _comb(y[paired], pitch)
    cols, rows = (x - left) / pitch_x, (y - top) / pitch_y
    placed = np.maximum(np.abs(cols - cols.round()), np.abs(rows - rows.round())) < _IN_PLACE
    if (placed & paired).sum() <= _FEWEST_PAIRS or min(np.ptp(cols[placed]), np.ptp(rows[placed])) < 0.5:
        return None
    axes = _axis(x[placed], cols[placed].round()), _axis(y[placed], rows[placed].round())
    return int(supports[wide, tall]), Lattice(*axes)


def _comb(centres: Floats, about: float) -> tuple[float, float]:
    """The phase and the pitch that most of the centres keep to."""
    pitches = about * np.linspace(1 - _PITCH_SLACK, 1 + _PITCH_SLACK, 281)
    sums = phasors(centres / pitches[:, None]).sum(axis=1)
    best = np.abs(sums).argmax()
    return float(np.angle(sums[best]) / (2 * np.pi) * pitches[best]), float(pitches[best])


def _axis(centres: Floats, places: Floats) -> Axis:
    places = places - places.min()
    pitch, first = np.linalg.lstsq(np.column_stack([places, np.ones_like(places)]), centres)[0].tolist()
    return Axis(first - pitch / 2, pitch, int(places.max()) + 1)
