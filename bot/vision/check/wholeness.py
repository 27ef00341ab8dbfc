"""Whether all of a board is in view. Part of one reads like a smaller board, and would be solved wrongly."""

import cv2
import numpy as np

from bot.board.position import Mask, Tile, Tiles, count_around
from bot.board.rules import MAX_SIDE, standard_total
from bot.geometry import Box
from bot.images import Pixels
from bot.vision.grid.lattice import Axis, Floats, Lattice, beyond, bounds
from bot.vision.grid.lines import widened
from bot.vision.match.features import describe
from bot.vision.match.fitting import Fit
from bot.vision.reading import CutOffError, ObscuredError, VisionError
from bot.vision.window.surroundings import find_face

_MAX_FACE_OFFSET = 0.42  # cells; a hidden column moves the middle by half a cell
_HIDDEN_BLOCK = 9  # a mouse pointer never covers three cells by three
_STRIP = 0.14, 0.26  # how far beyond the grid, in cells, its lines are looked for
_ECHO = 0.5
_FLUSH = 0.2  # of a cell, between the board and the picture's edge
_SPILL = 3  # a run of this many cells beyond the board is more of it,
_SPILL_SLACK = 0.4  # if they cost no more than this above its own
_IN_STEP = 0.15  # of a cell


def fault_of(image: Pixels, fit: Fit) -> VisionError | None:
    """Why this is not a whole board, if it is not."""
    if max(fit.lattice.shape) > MAX_SIDE:
        return VisionError(
            f"The board is larger than the limit of {MAX_SIDE}x{MAX_SIDE} cells. Use a smaller one."
        )
    sides = _open_sides(image, fit.lattice, fit.costs.argmin(axis=2).astype("int8"), fit.skin.face)
    if not sides and not standard_total(*fit.lattice.shape[::-1]):
        sides = _subtly_open_sides(image, fit)
    if hidden_cells(fit.strange).any() or any(side.intersection(bounds(image)) == side for side in sides):
        return ObscuredError(
            "The board is obscured by a dialog or another window. Close or move it, and try again.",
            fit.lattice.box,
        )
    if sides:
        return CutOffError(
            "The board is cut off by the picture's edge. Take a screenshot of the whole game.",
            fit.lattice.box,
        )
    return None


def _subtly_open_sides(image: Pixels, fit: Fit) -> list[Box]:
    """A board that is cut just along a line of cells, which its odd size gives reason to look for."""
    lattice, picture = fit.lattice, bounds(image)
    lines = [lattice.part(line).box for line in beyond(Box(0, 0, lattice.x.cells, lattice.y.cells), 1)]
    flush = [line for line in lines if line.intersection(picture).area < _FLUSH * line.area]
    # Looks with a counter have a frame all round, and a crop to the cells is tight on more sides than one.
    if len(flush) == 1 and fit.skin.counter:
        return flush
    wide = widened(lattice, _SPILL, image)
    board, outside = wide.cells_of(lattice), np.ones(wide.shape, np.bool_)
    outside[board.slices] = False
    if not outside.any():
        return []
    costs = fit.templates.costs(describe(wide.tiles(image, np.flatnonzero(outside))))
    # Frames can pass for zeros, so a run of cells must hold something else too.
    alike, telling = np.zeros_like(outside), np.zeros_like(outside)
    alike[outside] = costs.min(axis=1) < np.quantile(fit.costs.min(axis=2), 0.9) + _SPILL_SLACK
    telling[outside] = costs.argmin(axis=1) > 0
    return [
        line
        for line, run, axis in zip(lines, beyond(board, _SPILL), (1, 1, 0, 0), strict=True)
        if ((alike[run.slices].sum(axis=axis) == _SPILL) & telling[run.slices].any(axis=axis)).any()
    ]


def same_board(one: Fit, other: Fit) -> bool:
    """Whether two pieces lie on one lattice, and span the same rows or columns: a dialog has parted them."""
    pairs = list(zip(one.lattice, other.lattice, strict=True))
    steps = [(b.start - a.start) / a.pitch for a, b in pairs]
    in_step = all(abs(step - round(step)) < _IN_STEP for step in steps)
    abreast = any(abs(a.start - b.start) + abs(a.end - b.end) < _IN_STEP * 2 * a.pitch for a, b in pairs)
    # Two games of a standard size, side by side, are no pieces of anything.
    return one.skin is other.skin and in_step and abreast and not standard_total(*one.lattice.shape[::-1])


def hidden_cells(strange: Mask) -> Mask:
    """Of the cells that match nothing, those too close together for a pointer, with all beside them."""
    if np.count_nonzero(strange) < _HIDDEN_BLOCK:
        return np.zeros_like(strange)
    _, groups = cv2.connectedComponents(strange.view(np.uint8), connectivity=8)
    solid = np.unique(groups[strange & (count_around(strange) == _HIDDEN_BLOCK - 1)])
    hidden = np.zeros_like(strange)
    # A flat part of a dialog may pass for tiles, so everything within its outline goes too.
    for group in solid:
        hidden[Box(*cv2.boundingRect((groups == group).view(np.uint8))).grown(1).slices] = True
    return hidden


def _open_sides(image: Pixels, lattice: Lattice, tiles: Tiles, has_face: bool) -> list[Box]:
    """For each side on which the board evidently goes on, the place of the next line of cells."""
    lines = beyond(Box(0, 0, lattice.x.cells, lattice.y.cells), 1)
    face = find_face(image, lattice) if has_face else None
    middle = lattice.x.at(lattice.x.cells / 2)
    lean = (face.x + face.width / 2 - middle) / lattice.x.pitch if face else 0.0
    faced = lean < -_MAX_FACE_OFFSET, lean > _MAX_FACE_OFFSET, False, False
    starved = (tiles < Tile.COVERED) & (count_around(tiles >= Tile.COVERED.value) < tiles)
    # A few numbers that lack mines, all on the outermost lines, have them out of sight.
    lacking = [
        line.sum() >= 2 and not starved[1:-1, 1:-1].any() for line in (*starved.T[[0, -1]], *starved[[0, -1]])
    ]
    views = [(image, *lattice), (image.transpose(1, 0, 2), *lattice[::-1])]
    ruled = [_lines_go_on(*view, outward) for view in views for outward in (-1, 1)]
    return [
        lattice.part(line).box
        for line, *signs in zip(lines, faced, lacking, ruled, strict=True)
        if any(signs)
    ]


def _lines_go_on(image: Pixels, across: Axis, along: Axis, outward: int) -> bool:
    """Whether the lines between rows run on past the left or right end of the grid. A frame has none."""
    edge = across.start if outward < 0 else across.end
    near, far = (edge + outward * depth * across.pitch for depth in _STRIP)
    outer = _ripple(image, near, far, along)
    inner = _ripple(image, near - outward * across.pitch, far - outward * across.pitch, along)
    if outer is None or inner is None:
        return False
    return bool(outer @ inner > _ECHO * max(float(inner @ inner), float(outer @ outer) / 2, 1.0))


def _ripple(image: Pixels, near: float, far: float, along: Axis) -> Floats | None:
    """How the strength of level edges in an upright strip varies within a cell."""
    left, right = max(int(min(near, far)), 0), min(int(max(near, far)) + 1, image.shape[1])
    if left >= right:
        return None
    strip = image[:, left:right, :3].mean(axis=(1, 2))
    steps = np.abs(np.gradient(np.interp(along.spots(16), np.arange(len(strip)), strip).ravel()))
    folded = np.sqrt(np.median(steps.reshape(along.cells, -1), axis=0))
    return np.asarray(folded - folded.mean(), np.float32)
