"""Points, boxes and a board's cells, in pixels."""

from math import floor
from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width // 2, self.y + self.height // 2)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        """`image[box.slices]` is the part of the image inside the box."""
        return slice(max(self.y, 0), max(self.bottom, 0)), slice(max(self.x, 0), max(self.right, 0))

    def contains(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: int) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def intersection(self, other: "Box") -> "Box":
        """The part in both; its area is 0 if they do not meet.

        >>> Box(0, 0, 4, 4).intersection(Box(3, 1, 5, 5))
        Box(x=3, y=1, width=1, height=3)
        """
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(right - x, 0), max(bottom - y, 0))

    def union(self, other: "Box") -> "Box":
        """The smallest box around both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)


class CellMap(NamedTuple):
    """Where a board's cells lie. Clicks, marks and the overlay all go by it. A pixel is x + yj.

    >>> cells = CellMap.filling(Box(10, 10, 40, 20), rows=2, cols=4)
    >>> cells.centre_of((1, 3)), cells.cell_at(Point(45, 25)), cells.cell_at(Point(5, 5))
    (Point(x=45, y=25), (1, 3), None)
    """

    rows: int
    cols: int
    corner: complex  # of the first cell
    across: complex  # one cell further in its row, which in a tilted picture is not level
    down: complex

    @classmethod
    def filling(cls, box: Box, rows: int, cols: int) -> "CellMap":
        return cls(rows, cols, complex(box.x, box.y), box.width / cols, 1j * box.height / rows)

    @property
    def pitch(self) -> float:
        return min(abs(self.across), abs(self.down))

    @property
    def box(self) -> Box:
        """Upright, with the cells' middle and size."""
        half = complex(abs(self.across) * self.cols, abs(self.down) * self.rows) / 2
        middle = self.at(self.rows / 2, self.cols / 2)
        first, last = middle - half, middle + half
        x, y = round(first.real), round(first.imag)
        return Box(x, y, round(last.real) - x, round(last.imag) - y)

    def at(self, row: float, col: float) -> complex:
        return self.corner + col * self.across + row * self.down

    def centre_of(self, cell: tuple[int, int]) -> Point:
        centre = self.at(cell[0] + 0.5, cell[1] + 0.5)
        return Point(floor(centre.real), floor(centre.imag))

    def box_of(self, cell: tuple[int, int], side: int | None = None) -> Box:
        """The cell, or a square in its middle. All get one size, even where the pitch is no whole number."""
        width, height = (side or max(int(abs(step) + 1e-6), 1) for step in (self.across, self.down))
        centre = self.at(cell[0] + 0.5, cell[1] + 0.5)
        return Box(round(centre.real - width / 2), round(centre.imag - height / 2), width, height)

    def cell_at(self, point: Point) -> tuple[int, int] | None:
        offset = complex(*point) - self.corner
        row, col = floor((offset / self.down).real), floor((offset / self.across).real)
        return (row, col) if 0 <= row < self.rows and 0 <= col < self.cols else None

    def moved(self, dx: float, dy: float) -> "CellMap":
        return self._replace(corner=self.corner + complex(dx, dy))

    def turned(self, factor: complex, about: complex = 0) -> "CellMap":
        """Turned by the factor's angle, and enlarged by its length."""
        corner = about + (self.corner - about) * factor
        return CellMap(self.rows, self.cols, corner, self.across * factor, self.down * factor)
