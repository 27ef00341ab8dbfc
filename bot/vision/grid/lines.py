"""From a periodic patch to a grid: the exact pitch, where the lines fall, and how far they run.

Nothing here knows a skin, so it serves games that have never been seen as well.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import Mask
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import Axis, Floats, Lattice, bounds, phasors
from bot.vision.grid.periods import MAX_SQUASH, Patch, periodic_patches, upright_edges

MIN_SIDE = 3
MAX_OVERHANG = 3.6  # pixels of a cell that the picture's edge may take
_MAX_OVERHANG_SHARE = 0.28  # or this much of a larger cell
_MAX_TRIES = 40
_LEAST_PROMISE, _PROMISE_FOR_ANOTHER = 0.04, 0.5  # a beginner's board of the smallest cells has about 1
_MAX_ROUNDS = 8
_HARMONICS = np.arange(1, 5)
_CELL = 16  # pixels a side while lines are measured
_REACH = 2  # of those, how far from its place a line may lie
_STRETCHES = np.array([2, 4, 10, 12])  # where along a side it is measured, two pixels at a time
_LINE_SHARE, _LINE_STEP = 0.35, (2.5, 10)  # a line has this share of the usual strength, in grey levels
_NEARLY_SQUARE = 0.04


class Grid(NamedTuple):
    """A lattice, and which of its cells have lines around them."""

    lattice: Lattice
    lined: Mask


def find_grids(image: Pixels, taken: list[Box], patches: list[Patch] | None = None) -> Iterator[Grid]:
    """Every grid, the plainest first. Boxes added to `taken` meanwhile are passed over."""
    found: list[Lattice] = []
    tries = 0

    def alike(pitch: float, shrink: int) -> list[Box]:
        return taken + [lattice.box for lattice in found if abs(lattice.x.pitch - pitch) < 1.2 * shrink]

    for patch in periodic_patches(image) if patches is None else patches:
        if patch.promise < (_PROMISE_FOR_ANOTHER if taken else _LEAST_PROMISE):
            return
        if taken and abs(patch.lag - patch.lag_down) > 1:
            continue  # many things repeat in nearly square cells, and a second board seldom does
        box = Box(*(side * patch.shrink for side in patch.box))
        known = [other.grown(patch.shrink * 24) for other in alike(patch.lag * patch.shrink, patch.shrink)]
        if sum(box.intersection(other).area for other in known) > 0.6 * box.area:
            continue
        for grid in _grids_in(patch):
            if not any(
                _mostly_in(grid.lattice.box, other) for other in alike(grid.lattice.x.pitch, patch.shrink)
            ):
                found.append(grid.lattice)
                yield grid
        if (tries := tries + 1) == _MAX_TRIES:
            return


def blocks(cells: Mask) -> list[Box]:
    """The boxes around each solid group of cells, largest first. Strays and lone lines do not count."""
    square = np.ones((2, 2), np.uint8)
    cores = cv2.erode(np.pad(cells, 2).astype(np.uint8), square, anchor=(0, 0))
    solid = cv2.dilate(cores, square, anchor=(1, 1))
    stats = cv2.connectedComponentsWithStats(solid, connectivity=8)[2][1:]
    boxes = [Box(*map(int, row[:4])).moved(-2, -2) for row in stats]
    return sorted(boxes, key=lambda box: -box.area)


def _mostly_in(box: Box, other: Box) -> bool:
    return box.intersection(other).area > 0.8 * box.area


def _grids_in(patch: Patch) -> Iterator[Grid]:
    """Fit a lattice to the patch, and follow each block of lined cells on it to its ends."""
    lattice = _fit(patch.grey, patch.box, patch.lag, patch.lag_down)
    if lattice is None:
        return
    lattice = widened(lattice, 0, patch.grey, patch.shrink)
    for block in blocks(lined_cells(patch.grey, lattice, lattice))[:4]:
        if min(block.width, block.height) >= 2 and block.area >= 6:
            grid = _follow(patch, lattice.part(block))
            if grid is not None and min(grid.lined.shape) >= MIN_SIDE:
                yield Grid(grid.lattice.scaled(patch.shrink), grid.lined)


def _follow(patch: Patch, lattice: Lattice) -> Grid | None:
    grid = None
    for turn in range(_MAX_ROUNDS):
        known = lattice.box.grown(2).intersection(bounds(patch.grey))
        fitted = _fit(patch.grey, known, lattice.x.pitch, lattice.y.pitch)
        if fitted is None:
            return None
        if (grid := grid_around(patch.grey, fitted, known, 3 * 2**turn, patch.shrink)) is None:
            return None
        if grid.lattice.cells <= lattice.cells:
            break
        lattice = grid.lattice
    return grid


def grid_around(grey: Pixels, lattice: Lattice, known: Box, margin: int, shrink: int = 1) -> Grid | None:
    """The lined cells that join the `known` box, up to `margin` cells beyond the lattice."""
    wide = widened(lattice, margin, grey, shrink)
    lined = lined_cells(grey, wide, lattice)
    ours = [block for block in blocks(lined) if wide.part(block).box.intersection(known.grown(-4)).area]
    if not ours:
        return None
    block = reduce(Box.union, ours)
    return Grid(wide.part(block), lined[block.slices])


def widened(lattice: Lattice, margin: int, picture: Pixels, shrink: int = 1) -> Lattice:
    """With `margin` more cells on every side, as far as whole cells fit in the picture."""
    slack = max(MAX_OVERHANG / shrink, _MAX_OVERHANG_SHARE * lattice.pitch)
    axes = []
    for axis, size in zip(lattice, picture.shape[1::-1], strict=True):
        first = max(-margin, int(np.ceil((-slack - axis.start) / axis.pitch)))
        stop = min(axis.cells + margin, int((size + slack - axis.start) // axis.pitch))
        axes.append(axis.part(first, max(stop, first + 1)))
    return Lattice(*axes)


def _fit(grey: Pixels, box: Box, across: float, down: float) -> Lattice | None:
    """The lattice of about these pitches that fills the box."""
    cells = min(box.width / across, box.height / down)
    if cells < 1.9:
        return None
    crop = grey[box.slices]
    pitch_x, pitch_y = _exact_pitch(crop, across), _exact_pitch(np.asarray(cv2.transpose(crop)), down)
    if not 1 / MAX_SQUASH < pitch_x / pitch_y < MAX_SQUASH:
        return None
    # A side of few cells tells its pitch poorly, and most cells are square.
    if cells < 6 and abs(pitch_x / pitch_y - 1) < _NEARLY_SQUARE:
        pitch_x = pitch_y = pitch_x if box.width > box.height else pitch_y
    rough = Lattice(
        Axis(box.x, pitch_x, max(int(box.width // pitch_x), 1)),
        Axis(box.y, pitch_y, max(int(box.height // pitch_y), 1)),
    )
    flat = rough.flatten(grey, _CELL)
    axes = []
    for axis, size, view in (
        (rough.x, box.width, flat),
        (rough.y, box.height, np.ascontiguousarray(flat.T)),
    ):
        offset = _line_offset(view) * axis.pitch
        axes.append(Axis(axis.start + offset, axis.pitch, max(round((size - offset) / axis.pitch), 1)))
    return Lattice(*axes)


def _exact_pitch(grey: Pixels, about: float) -> float:
    """The pitch whose harmonics hold the most of the upright edges' profile."""
    profile = upright_edges(grey).mean(axis=0)
    size = 1 << (16 * len(profile)).bit_length()
    spectrum = np.abs(np.fft.rfft(profile - profile.mean(), size))
    pitches = np.linspace(about - 0.9, about + 0.9, 601 + len(profile))
    strength = np.interp(_HARMONICS[:, None] * size / pitches, np.arange(len(spectrum)), spectrum)
    return float(pitches[(strength**2).sum(axis=0).argmax()])


def _line_offset(flat: Pixels) -> float:
    """Where in its cells the upright lines of a flattened lattice fall, from -0.5 to 0.5.

    Ink has upright edges too, but only lines run the whole height of a cell.
    """
    smooth = cv2.blur(flat, (1, 2))
    steps = np.sqrt(cv2.absdiff(smooth, np.roll(smooth, 1, axis=1)), dtype=np.float32)
    folded = steps.reshape(-1, _CELL, steps.shape[1]).mean(axis=0).reshape(_CELL, -1, _CELL).mean(axis=1)
    lines = np.sort(folded, axis=0)[1 : _CELL // 4 + 1].mean(axis=0)
    weights = np.maximum(lines - np.median(lines), 0)
    return float(np.angle(weights @ phasors(np.arange(_CELL) / _CELL)) / (2 * np.pi))


def lined_cells(grey: Pixels, lattice: Lattice, known: Lattice) -> Mask:
    """The cells with a line on three sides or more. The picture's edge counts as a line."""
    core = lattice.cells_of(known)
    if not core.area:
        return np.zeros(lattice.shape, np.bool_)
    ring = Box(0, 0, lattice.x.cells, lattice.y.cells).grown(1)
    flat = lattice.part(ring).flatten(grey, _CELL)
    upright, level = _line_strengths(flat), _line_strengths(np.asarray(cv2.transpose(flat)))
    usual = np.quantile(np.concatenate([upright[core.slices], level[core.slices[::-1]]], axis=None), 0.2)
    sides = []
    for strengths, axis, size in (upright, lattice.x, grey.shape[1]), (level, lattice.y, grey.shape[0]):
        line = strengths > np.clip(_LINE_SHARE * usual, *_LINE_STEP)
        line[:, 0] |= axis.start < 2
        line[:, -1] |= axis.end > size - 2
        sides.append(line[:, 1:].astype(np.int8) + line[:, :-1])
    return np.asarray(sides[0] + sides[1].T >= 3)


def _line_strengths(flat: Pixels) -> Floats:
    """For each upright side of each cell but the outer ring, the step that holds all along it.

    The side's middle is left out, because the spikes of a mine reach it.
    """
    rows, cols = flat.shape[0] // _CELL - 2, flat.shape[1] // _CELL - 1
    body = flat[_CELL:-_CELL, _CELL // 2 : -_CELL // 2].reshape(rows, _CELL, cols, _CELL)
    near = body[..., _CELL // 2 - _REACH - 1 : _CELL // 2 + _REACH + 1].astype(np.int16)
    stretches = near[:, _STRETCHES] + near[:, _STRETCHES + 1]
    steps = stretches[..., 2:] - stretches[..., :-2]
    steady = np.maximum(steps.min(axis=1), -steps.max(axis=1))
    return np.asarray(steady.max(axis=2) / 2, np.float32)
