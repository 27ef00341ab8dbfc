"""The project's own numerals, as pen strokes in a box 100 wide and 100 high."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scripts.art.canvas import Canvas, Colour, Spot

# A stroke is a list of x,y points; one that starts with ~ is a smooth curve through them.
ROUND = {
    "0": "~50,0 10,18 0,50 10,82 50,100 90,82 100,50 90,18 50,0",
    "1": "10,18 56,0 56,100; 10,100 100,100",
    "2": "~6,14 46,0 84,12 84,40 42,66 10,86 4,100; 2,100 100,100",
    "3": "~6,7 46,0 86,12 82,36 32,48; ~32,48 86,58 96,82 50,100 2,93",
    "4": "76,100 76,0 66,0 0,72 104,72",
    "5": "90,0 14,0 8,45; ~8,45 52,42 94,58 92,86 48,100 4,94",
    "6": "~86,3 48,2 10,22 0,60 12,90 52,100 92,86 96,58 56,41 4,56",
    "7": "0,0 100,0 34,100",
    "8": "~50,47 10,33 12,10 50,0 88,10 90,33 50,47; ~50,47 4,63 6,89 50,100 94,89 96,63 50,47",
    "9": "~14,97 52,98 90,78 100,40 88,10 48,0 8,14 4,42 44,59 96,44",
    "?": "~6,12 48,0 90,14 82,38 50,54 46,68; 46,98 46,100",
    "-": "25,58 75,58",
}
PLAIN = ROUND | {
    "?": "~0,8 50,0 94,12 88,32 50,48 42,64; 42,93 42,100",
    "1": "16,22 66,0 66,100",
    "3": "~2,20 18,4 52,0 90,14 84,38 42,48; ~42,48 90,60 94,86 50,100 16,95 0,78",
    "2": "~2,25 16,5 52,0 90,14 88,40 4,100; 4,100 100,100",
    "5": "92,0 18,0 8,50; ~8,50 52,38 94,54 94,84 50,100 16,95 2,79",
    "6": "~72,0 30,22 4,56 10,88 50,100 92,86 94,56 54,40 6,54",
}
SERIF = PLAIN | {
    "?": "~4,22 14,4 56,0 96,16 80,40 52,52 48,66; 48,95 48,100",
    "1": "20,12 54,0 54,100; 20,100 88,100",
    "2": "~4,22 20,4 50,0 82,16 74,48 4,100; 4,100 90,100 100,86",
    "3": "~8,16 46,0 80,12 74,32 36,48; ~36,48 84,56 90,82 48,100 4,94",
    "5": "90,0 32,0 12,34; ~12,34 62,42 90,62 80,90 42,100 4,94",
    "7": "0,16 10,0 100,0 42,100",
}
SQUARE = ROUND | {
    "0": "14,0 86,0 100,12 100,88 86,100 14,100 0,88 0,12 14,0",
    "1": "18,28 52,2 52,100; 14,100 90,100",
    "2": "0,14 14,0 86,0 100,14 96,32 6,78 0,100 100,100",
    "3": "0,0 86,0 100,14 100,36 84,50 100,64 100,86 86,100 0,100; 40,50 84,50",
    "4": "30,0 0,50 100,50; 84,0 84,100",
    "5": "100,0 0,0 0,48 86,48 100,62 100,86 86,100 0,100",
    "6": "86,0 14,0 0,14 0,86 14,100 86,100 100,86 100,62 86,50 0,50",
    "7": "0,0 100,0 100,22 52,100",
    "8": "16,50 0,36 0,14 14,0 86,0 100,14 100,36 84,50 16,50 0,64 0,86 14,100 86,100 100,86 100,64 84,50",
    "9": "14,100 86,100 100,86 100,14 86,0 14,0 0,14 0,38 14,50 100,50",
}
SEGMENTED = SQUARE | {
    "?": "~0,5 54,0 98,14 80,34 40,50 36,62; 36,90 36,100",
    "1": "50,0 50,100",
    "2": "0,0 100,0 100,50 0,50 0,100 100,100",
    "3": "0,0 100,0 100,100 0,100; 10,50 100,50",
    "4": "0,0 0,50 100,50; 100,0 100,100",
    "7": "0,0 100,0 100,100",
}
ALPHABETS = ROUND, PLAIN, SERIF, SQUARE, SEGMENTED
_CURVE_STEPS = 8


class Font(NamedTuple):
    """An alphabet at a size, in units. The pen is `upright` wide and `level` high."""

    alphabet: dict[str, str]
    width: float
    height: float
    upright: float
    level: float
    centre: Spot = (8, 8)

    def write(self, canvas: Canvas, symbol: str, colour: Colour) -> None:
        span = np.array([self.width - self.upright, self.height - self.level])
        slack = (self.upright - self.level) / 2
        for stroke in self.alphabet[symbol].split(";"):
            spots = (_trace(stroke.strip()) / 100 - 0.5) * span + self.centre
            for shift in np.linspace(-slack, slack, 5):
                canvas.line([(x + shift, y) for x, y in spots], self.level, colour)


def _trace(stroke: str) -> np.ndarray:
    spots = np.array([spot.split(",") for spot in stroke.lstrip("~").split()], float)
    if not stroke.startswith("~"):
        return spots
    t = np.linspace(0, 1, _CURVE_STEPS)[:, None]
    hermite = np.hstack([2 * t**3 - 3 * t**2 + 1, t**3 - 2 * t**2 + t, 3 * t**2 - 2 * t**3, t**3 - t**2])
    knots = zip(spots, np.gradient(spots, axis=0), strict=True)
    return np.vstack([hermite @ np.array([*start, *end]) for start, end in pairwise(knots)])
