"""A small vector canvas. A tile is 16 units wide, whatever its size in pixels."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from PIL import Image, ImageDraw

from bot.support.images import Pixels

Colour = tuple[int, int, int]  # RGB
Spot = tuple[float, float]

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
FINE = 12  # pixels to a unit while drawing


class Canvas:
    def __init__(self, colour: Colour, width: int = 16, height: int = 16) -> None:
        self._size = width, height
        self._picture = Image.new("RGB", (width * FINE, height * FINE), colour)
        self._draw = ImageDraw.Draw(self._picture)

    def box(
        self, left: float, top: float, right: float, bottom: float, colour: Colour, radius: float = 0
    ) -> None:
        corners = round(left * FINE), round(top * FINE), round(right * FINE) - 1, round(bottom * FINE) - 1
        self._draw.rounded_rectangle(corners, round(radius * FINE), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.ellipse([FINE * edge for edge in (x - radius, y - radius, x + radius, y + radius)], colour)

    def polygon(self, corners: Sequence[Spot], colour: Colour) -> None:
        self._draw.polygon([(x * FINE - 0.5, y * FINE - 0.5) for x, y in corners], colour)

    def line(self, spots: Sequence[Spot], width: float, colour: Colour) -> None:
        self._draw.line([(x * FINE, y * FINE) for x, y in spots], colour, round(width * FINE))
        for x, y in spots:
            self.disc(x, y, width / 2, colour)

    def bevel(self, width: float, light: Colour, dark: Colour) -> None:
        """A raised edge, lit from the top left."""
        right, bottom = self._size
        low, high = (width, bottom - width), (right - width, width)
        self.polygon([(0, 0), (right, 0), high, (width, width), low, (0, bottom)], light)
        self.polygon(
            [(right, bottom), (0, bottom), low, (right - width, bottom - width), high, (right, 0)], dark
        )

    def rule(self, width: float, colour: Colour) -> None:
        """A line along the top and the left."""
        self.box(0, 0, self._size[0], width, colour)
        self.box(0, 0, width, self._size[1], colour)

    def pixels(self, scale: int = 1) -> Pixels:
        """The drawing in BGR, at `scale` pixels to a unit."""
        return np.asarray(self._picture.reduce(FINE // scale))[:, :, ::-1]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, with `share` of `second` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


Drawings = Iterator[tuple[int, Canvas]]  # each with the tile that it shows


def numerals(
    blank: Callable[[], Canvas], write: Callable[[Canvas, str, Colour], None], colours: Sequence[Colour]
) -> Drawings:
    """The opened tiles 0 to 8."""
    yield 0, blank()
    for digit, colour in enumerate(colours, 1):
        write(canvas := blank(), str(digit), colour)
        yield digit, canvas
