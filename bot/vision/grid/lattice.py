"""Where the cells lie in a picture, to a fraction of a pixel, and cutting them out."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.rules import Side
from bot.support.geometry import Box, CellMap
from bot.support.images import Pixels

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

TILE = 24  # every cell is resampled to this many pixels a side
SIDES = Side.LEFT, Side.RIGHT, Side.TOP, Side.BOTTOM  # in the order of `beyond`; opposite ones are in pairs
_MAX_DRIFT, _MAX_SNAP = 0.8, 0.4  # pixels
_MAX_BATCH = 300  # cv2.remap writes at most 32767 rows


class Axis(NamedTuple):
    """`cells` cells of `pitch` pixels each. Pixel i spans i to i + 1."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.at(self.cells)

    def at(self, index: float) -> float:
        return self.start + index * self.pitch

    def part(self, first: int, stop: int) -> "Axis":
        """The cells from `first` up to `stop`, which may lie beyond either end."""
        return Axis(self.at(first), self.pitch, stop - first)

    def snapped(self) -> "Axis":
        """On whole pixels, if that moves it very little: most games draw their tiles so."""
        pitch = round(self.pitch)
        drift = (self.pitch - pitch) * self.cells
        if abs(drift) > _MAX_DRIFT:
            return self
        start = self.start + drift / 2
        return Axis(round(start) if abs(start - round(start)) < _MAX_SNAP else start, pitch, self.cells)

    def spots(self, per_cell: int) -> Floats:
        """Evenly spaced pixel coordinates, a row for each cell."""
        steps = (np.arange(self.cells * per_cell, dtype=np.float32) + 0.5) / per_cell
        return (self.start + steps * self.pitch - 0.5).astype(np.float32).reshape(self.cells, per_cell)


class Lattice(NamedTuple):
    x: Axis
    y: Axis

    @property
    def shape(self) -> tuple[int, int]:
        return self.y.cells, self.x.cells

    @property
    def size(self) -> str:
        return f"{self.x.cells}x{self.y.cells}"

    @property
    def cells(self) -> int:
        return self.y.cells * self.x.cells

    @property
    def pitch(self) -> float:
        return (self.x.pitch + self.y.pitch) / 2

    @property
    def box(self) -> Box:
        return self.box_of(0, 0, self.x.cells, self.y.cells)

    @property
    def cell_map(self) -> CellMap:
        return CellMap(*self.shape, complex(self.x.start, self.y.start), self.x.pitch, 1j * self.y.pitch)

    def box_of(self, left: float, top: float, right: float, bottom: float) -> Box:
        """The pixels of a rectangle that is measured in cells from the top left corner."""
        x, y = round(self.x.at(left)), round(self.y.at(top))
        return Box(x, y, round(self.x.at(right)) - x, round(self.y.at(bottom)) - y)

    def part(self, cells: Box) -> "Lattice":
        return Lattice(self.x.part(cells.x, cells.right), self.y.part(cells.y, cells.bottom))

    def cells_of(self, part: "Lattice") -> Box:
        """Which of the cells a part of this lattice has."""
        x, y = (
            round((inner.start - axis.start) / axis.pitch) for inner, axis in zip(part, self, strict=True)
        )
        return Box(x, y, part.x.cells, part.y.cells).intersection(Box(0, 0, self.x.cells, self.y.cells))

    def moved(self, dx: float, dy: float) -> "Lattice":
        return Lattice(self.x._replace(start=self.x.start + dx), self.y._replace(start=self.y.start + dy))

    def scaled(self, factor: float) -> "Lattice":
        return Lattice(*(Axis(axis.start * factor, axis.pitch * factor, axis.cells) for axis in self))

    def flatten(self, image: Pixels, per_cell: int) -> Pixels:
        """The lattice's part of the image, at exactly `per_cell` pixels a cell."""
        step_x, step_y = self.x.pitch / per_cell, self.y.pitch / per_cell
        crop, inside = self._cropped(image)
        source = [
            [step_x, 0, inside.x.start + step_x / 2 - 0.5],
            [0, step_y, inside.y.start + step_y / 2 - 0.5],
        ]
        size = self.x.cells * per_cell, self.y.cells * per_cell
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(crop, np.array(source), size, None, flags, cv2.BORDER_REPLICATE))

    def tiles(self, image: Pixels, cells: Indices | None = None, side: int = TILE) -> Pixels:
        """The cells with these indices in reading order (or all), each as side x side x BGR."""
        rows, cols = np.divmod(np.arange(self.cells) if cells is None else cells, self.x.cells)
        fine = side if self.pitch < 1.5 * side else 2 * side  # large cells are averaged, not picked from
        crop, inside = self._cropped(image)
        xs, ys = inside.x.spots(fine), inside.y.spots(fine)
        batches = []
        for first in range(0, len(rows), _MAX_BATCH):
            batch = slice(first, first + _MAX_BATCH)
            from_x, from_y = (
                xs[cols[batch]].repeat(fine, axis=0),
                ys[rows[batch]].repeat(fine).reshape(-1, fine),
            )
            column = cv2.remap(crop, from_x, from_y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
            column = cv2.resize(column, (side, len(column) * side // fine), interpolation=cv2.INTER_AREA)
            batches.append(column[:, :, :3].reshape(-1, side, side, 3))
        return np.concatenate(batches, dtype=np.uint8)

    def in_view(self, image: Pixels, cells: Indices) -> NDArray[np.bool_]:
        """Which pixels of these cells' tiles lie inside the picture."""
        rows, cols = np.divmod(cells, self.x.cells)
        across, down = (
            np.abs(axis.spots(TILE) + 0.5 - size / 2) < size / 2
            for axis, size in zip(self, image.shape[1::-1], strict=True)
        )
        return np.asarray(down[rows, :, None] & across[cols, None])

    def _cropped(self, image: Pixels) -> tuple[Pixels, "Lattice"]:
        box = self.box.grown(2)
        return image[box.slices], self.moved(-max(box.x, 0), -max(box.y, 0))


def beyond(box: Box, depth: int) -> tuple[Box, Box, Box, Box]:
    """The strips to the left and right of a box, and above and below it."""
    x, y, width, height = box
    return (
        Box(x - depth, y, depth, height),
        Box(x + width, y, depth, height),
        Box(x, y - depth, width, depth),
        Box(x, y + height, width, depth),
    )


def bounds(image: Pixels) -> Box:
    return Box(0, 0, image.shape[1], image.shape[0])


def phasors(turns: NDArray[np.floating]) -> NDArray[np.complex128]:
    """Points on the unit circle. Wine's C runtime, which the download is tried on, has no complex `exp`."""
    return np.asarray(np.cos(2 * np.pi * turns) + 1j * np.sin(2 * np.pi * turns))
