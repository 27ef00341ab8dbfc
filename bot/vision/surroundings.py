"""What lies around a grid, and what it tells: the restart face, and whether the whole board is in view."""

import cv2
import numpy as np

from bot.board.position import Mask, Tile, Tiles
from bot.geometry import Box, Point
from bot.images import Pixels
from bot.vision.consistency import around
from bot.vision.lattice import Axis, Floats, Lattice, bounds

_FACE_REACH = 3.2  # cells above the grid
_FACE_SIZES = 0.55, 2.2  # in cells
_YELLOWNESS = 80
_MAX_FACE_OFFSET = 0.42  # cells; a hidden column moves the middle by half a cell
_HIDDEN_BLOCK = 9  # a mouse pointer never covers three cells by three
_STRIP = 0.14, 0.26  # how far beyond the grid, in cells, its lines are looked for
_ECHO = 0.5
_BORDER_DEPTHS = 0.12, 0.25, 0.4  # in cells
_BORDER_STEP, _BORDER_SHARE = 32, 0.15


class Border:
    """A few pixels just outside the grid. They change when the window moves, is resized or is covered."""

    def __init__(self, pixels: Pixels, lattice: Lattice) -> None:
        rows, cols = lattice.shape
        along, depth = np.meshgrid(np.linspace(0.01, 0.99, 53), _BORDER_DEPTHS)
        across = np.stack([-depth, cols + depth, along * cols, along * cols]).reshape(4, -1)
        down = np.stack([along * rows, along * rows, -depth, rows + depth]).reshape(4, -1)
        xs, ys = across * lattice.x.pitch + lattice.x.start, down * lattice.y.pitch + lattice.y.start
        xs, ys = (np.floor(spots).astype(np.intp) for spots in (xs, ys))
        inside = (xs >= 0) & (xs < pixels.shape[1]) & (ys >= 0) & (ys < pixels.shape[0])
        self._spots, self._sides = (ys[inside], xs[inside]), np.nonzero(inside)[0]
        self._cells = (
            down[inside].clip(0, rows - 1).astype(np.intp),
            across[inside].clip(0, cols - 1).astype(np.intp),
        )
        self._limits = _BORDER_SHARE * inside.sum(axis=1)
        self._colours = pixels[self._spots][:, :3].astype(np.int16)

    def has_changed(self, pixels: Pixels, hidden: Mask) -> bool:
        """Beside `hidden` cells a change is expected: the dialog that hides them may reach further."""
        changed = np.abs(pixels[self._spots][:, :3] - self._colours).max(axis=1, initial=0) > _BORDER_STEP
        return bool(
            (np.bincount(self._sides[changed & ~hidden[self._cells]], minlength=4) > self._limits).any()
        )


def find_face(image: Pixels, lattice: Lattice) -> Box | None:
    """The round yellow thing above the grid that is nearest its middle."""
    zone = lattice.box_of(0, -_FACE_REACH, lattice.x.cells, -0.3).intersection(bounds(image))
    if not zone.area:
        return None
    blue, green, red = (image[zone.slices][:, :, channel].astype(np.int16) for channel in range(3))
    yellow = (np.minimum(red, green) - blue > _YELLOWNESS).astype(np.uint8)
    closed = cv2.morphologyEx(
        yellow, cv2.MORPH_CLOSE, np.ones((int(lattice.pitch / 6) * 2 + 1,) * 2, np.uint8)
    )
    blobs = [
        Box(*map(int, row[:4])).moved(zone.x, zone.y)
        for row in cv2.connectedComponentsWithStats(closed)[2][1:]
    ]
    smallest, largest = (size * lattice.pitch for size in _FACE_SIZES)
    faces = [
        blob
        for blob in blobs
        if smallest < min(blob[2:]) and max(blob[2:]) < min(largest, 1.4 * min(blob[2:]))
    ]
    return min(faces, key=lambda face: abs(face.centre.x - lattice.box.centre.x), default=None)


def drawn_at(image: Pixels, point: Point, pitch: float) -> Box | None:
    """A box around the point if something is drawn there: some faces turn grey on a loss."""
    box = Box(*point, 0, 0).grown(round(pitch / 3))
    patch = image[box.slices][:, :, :3]
    return box if patch.size and patch.std(axis=(0, 1)).max() > _BORDER_STEP else None


def hidden_cells(strange: Mask) -> Mask:
    """Of the cells that match nothing, those too close together for a pointer, with all beside them."""
    if np.count_nonzero(strange) < _HIDDEN_BLOCK:
        return np.zeros_like(strange)
    _, groups = cv2.connectedComponents(strange.view(np.uint8), connectivity=8)
    solid = np.unique(groups[strange & (around(strange) == _HIDDEN_BLOCK - 1)])
    hidden = np.zeros_like(strange)
    # A flat part of a dialog may pass for tiles, so everything within its outline goes too.
    for group in solid:
        hidden[Box(*cv2.boundingRect((groups == group).view(np.uint8))).grown(1).slices] = True
    return hidden


def open_sides(image: Pixels, lattice: Lattice, tiles: Tiles, has_face: bool) -> list[Box]:
    """For each side on which the board evidently goes on, the place of the next line of cells."""
    rows, cols = lattice.shape
    beyond = Box(-1, 0, 1, rows), Box(cols, 0, 1, rows), Box(0, -1, cols, 1), Box(0, rows, cols, 1)
    face = find_face(image, lattice) if has_face else None
    lean = 0.0 if face is None else (face.x + face.width / 2 - lattice.x.at(cols / 2)) / lattice.x.pitch
    faced = lean < -_MAX_FACE_OFFSET, lean > _MAX_FACE_OFFSET, False, False
    starved = (tiles < Tile.COVERED) & (around(tiles >= Tile.COVERED.value) < tiles)
    # A few numbers that lack mines, all on the outermost lines, have them out of sight.
    lacking = [
        line.sum() >= 2 and not starved[1:-1, 1:-1].any() for line in (*starved.T[[0, -1]], *starved[[0, -1]])
    ]
    views = [(image, *lattice), (image.transpose(1, 0, 2), *lattice[::-1])]
    ruled = [_lines_go_on(*view, outward) for view in views for outward in (-1, 1)]
    return [
        lattice.part(line).box
        for line, *signs in zip(beyond, faced, lacking, ruled, strict=True)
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
    return bool(outer @ inner > _ECHO * max(inner @ inner, 0.5 * outer @ outer, 1.0))


def _ripple(image: Pixels, near: float, far: float, along: Axis) -> Floats | None:
    """How the strength of level edges in an upright strip varies within a cell."""
    left, right = max(int(min(near, far)), 0), min(int(max(near, far)) + 1, image.shape[1])
    if left >= right:
        return None
    strip = image[:, left:right, :3].mean(axis=(1, 2))
    steps = np.abs(np.gradient(np.interp(along.spots(16), np.arange(len(strip)), strip).ravel()))
    folded = np.sqrt(np.median(steps.reshape(along.cells, -1), axis=0))
    return np.asarray(folded - folded.mean(), np.float32)
