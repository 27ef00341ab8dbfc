"""What lies around a grid: the restart face, and the frame that shows whether the board has moved."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.position import Mask
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import Lattice, bounds

_FACE_REACH = 3.2  # cells above the grid
_FACE_SIZES = 0.55, 2.2  # in cells
_YELLOWNESS = 80
_BUTTON_STROKES = 100  # grey levels of change along a row
_BORDER_DEPTHS = 0.12, 0.25, 0.4  # in cells
_BORDER_STEP, _BORDER_SHARE = 32, 0.15


class Border:
    """A few pixels just outside the grid. They change when the window moves, is resized or is covered."""

    def __init__(self, pixels: Pixels, lattice: Lattice) -> None:
        rows, cols = lattice.shape
        along, depth = np.meshgrid(np.linspace(0.01, 0.99, 53), _BORDER_DEPTHS)
        across = np.stack([-depth, cols + depth, along * cols, along * cols]).reshape(4, -1)
        down = np.stack([along * rows, along * rows, -depth, rows + depth]).reshape(4, -1)
        xs = np.floor(across * lattice.x.pitch + lattice.x.start).astype(np.intp)
        ys = np.floor(down * lattice.y.pitch + lattice.y.start).astype(np.intp)
        inside = (xs >= 0) & (xs < pixels.shape[1]) & (ys >= 0) & (ys < pixels.shape[0])
        self._spots, self._sides = ys[inside] * pixels.shape[1] + xs[inside], np.nonzero(inside)[0]
        self._cells = (
            down[inside].clip(0, rows - 1).astype(np.intp),
            across[inside].clip(0, cols - 1).astype(np.intp),
        )
        self._limits = _BORDER_SHARE * inside.sum(axis=1)
        self._colours = self._colours_in(pixels)

    def has_changed(self, pixels: Pixels, hidden: Mask) -> bool:
        """Beside `hidden` cells a change is expected: the dialog that hides them may reach further."""
        changed = np.abs(self._colours_in(pixels) - self._colours).max(axis=0) > _BORDER_STEP
        if not changed.any():
            return False
        by_side = np.bincount(self._sides[changed & ~hidden[self._cells]], minlength=4)
        return bool((by_side > self._limits).any())

    def _colours_in(self, pixels: Pixels) -> NDArray[np.int16]:
        """A row for each of blue, green and red."""
        spots = pixels.reshape(-1, pixels.shape[2]).take(self._spots, axis=0)
        return np.ascontiguousarray(spots.T[:3], np.int16)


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


def find_button(image: Pixels, lattice: Lattice) -> Box | None:
    """Something drawn above the grid's middle, alone: a face that has turned grey, or was never yellow."""
    middle, side = lattice.x.cells / 2, round(lattice.pitch)
    zone = lattice.box_of(middle - 2, -_FACE_REACH, middle + 2, -0.3).intersection(bounds(image))
    if zone.height < side or zone.width < 3 * side:
        return None
    # Blurring melts a dithered panel, and leaves the strokes of a face.
    grey = cv2.blur(cv2.cvtColor(image[zone.slices], cv2.COLOR_BGR2GRAY), (2, 2))
    strokes = cv2.blur(
        np.abs(np.diff(grey.astype(np.float32), axis=1)), (1, side), borderType=cv2.BORDER_CONSTANT
    )
    inner = strokes[:, (zone.width - side) // 2 : (zone.width + side) // 2].mean(axis=1)
    outer = np.maximum(strokes[:, : side // 2].mean(axis=1), strokes[:, -side // 2 :].mean(axis=1))
    row = int((inner - 2 * outer).argmax())
    found = (inner[row] - 2 * outer[row]) * side > _BUTTON_STROKES
    return Box(zone.centre.x, zone.y + row, 0, 0).grown(side // 2) if found else None
