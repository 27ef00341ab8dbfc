"""Which of the numbers around a board is its mine counter."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import Position
from bot.board.rules import Choice
from bot.board.total import TotalSource
from bot.board.total_tracker import TotalTracker
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import Lattice, bounds
from bot.vision.reading import Reading
from bot.vision.window.numbers import Number, numbers_in, numbers_in_room, numbers_near

_DENSITIES = 0.05, 0.4  # of mines, in games that people play
_LAMPS = 3  # a panel of lamps has at least so many, so fewer mean that one is hidden
_LIGHT = 0.5  # of a lit lamp's brightness; a panel has nothing as light in another colour
_SAME_GROUND = 45  # levels
_REACH = 4.0  # how many cells from the grid a skin's counter may lie
_SMALLEST, _SMALLEST_LAMP = 0.3, 0.6  # a digit's height, in cells


class Corner(Choice):
    TOP_LEFT = "top left"
    TOP_RIGHT = "top right"
    BOTTOM_LEFT = "bottom left"
    BOTTOM_RIGHT = "bottom right"


class Ink(Choice):
    RED = "red"  # lamps
    GREEN = "green"
    WHITE = "white"  # on a dark, coloured plate
    LABELLED = "labelled"  # of any colour, beside a flag, a mine or a word for them


class Counter(NamedTuple):
    value: int
    box: Box  # with room for any other value


@dataclass(frozen=True)
class CounterStyle:
    """Where a look keeps its count of the mines that are left."""

    corner: Corner
    ink: Ink

    def find(self, image: Pixels, lattice: Lattice) -> Counter | None:
        """It starts in its own half of the board, because the other holds the timer."""
        rows, cols = lattice.shape
        top, bottom = (-_REACH, 0) if "top" in self.corner else (rows, rows + _REACH)
        middle = max(cols / 2, _REACH)  # over a narrow board it reaches into the other half
        left, right = (-_REACH / 2, middle) if "left" in self.corner else (cols - middle, cols + _REACH / 2)
        inward = 1 if "left" in self.corner else -1
        zone = lattice.box_of(left, top, right, bottom).intersection(bounds(image))
        if not zone.area:
            return None
        pixels = image[zone.slices]
        found = numbers_in(self._clear(pixels), [bounds(pixels)], self._smallest * lattice.pitch)
        numbers = [
            number
            for number in (
                each._replace(box=each.box.moved(zone.x, zone.y))
                for each in found
                if self._fits(each, pixels)
            )
            if (number.box.centre.x - lattice.box.centre.x) * inward < lattice.pitch
            and (number.labelled or self.ink is not Ink.LABELLED)
            and (number.digits <= _LAMPS or number.value <= lattice.cells)  # a panel's edge may pass for a 1
        ]
        number = min(numbers, key=lambda each: abs(each.box.centre.y - lattice.box.centre.y), default=None)
        return number and Counter(number.value, number.room.intersection(bounds(image)))

    def read(self, pixels: Pixels) -> Counter | None:
        """What the pixels of a counter's box hold now; None if that is in doubt."""
        values = [each.value for each in numbers_in_room(self._clear(pixels)) if self._fits(each, pixels)]
        return Counter(values[0], bounds(pixels)) if len(values) == 1 else None

    @property
    def _smallest(self) -> float:
        return _SMALLEST_LAMP if self.ink in (Ink.RED, Ink.GREEN) else _SMALLEST

    def _clear(self, pixels: Pixels) -> Pixels:
        return _lamps_alone(pixels, self.ink) if self.ink in (Ink.RED, Ink.GREEN) else pixels

    def _fits(self, number: Number, image: Pixels) -> bool:
        """Whether it is in this ink, and whole."""
        if number.out_of is not None or not _is_in_view(number, image):
            return False
        blue, green, red = cv2.split(cv2.blur(image[number.box.grown(-1).slices], (2, 2)))[:3]
        if self.ink in (Ink.RED, Ink.GREEN):
            own, other = (red, green) if self.ink is Ink.RED else (green, red)
            is_panel = np.quantile(np.maximum(other, blue), 0.995) < _LIGHT * own.max()
            return bool(is_panel and number.digits >= _LAMPS)
        is_on_plate = np.quantile(red / (np.maximum(blue, green) + 1.0), 0.25) < (1 + _LIGHT) / 2
        return (bool(is_on_plate) or self.ink is Ink.LABELLED) and (
            number.digits >= _LAMPS or _stands_free(number, image)
        )


def _lamps_alone(pixels: Pixels, ink: Ink) -> Pixels:
    """Red where a lamp of that colour is lit. Unlit segments glow too, and are dimmed."""
    blue, green, red = (pixels[:, :, channel].astype(np.float32) for channel in range(3))
    own, other = (red, green) if ink is Ink.RED else (green, red)
    shine = own * np.clip((1 - np.maximum(other, blue) / (own + 1)) / _LIGHT, 0, 1)
    lit = np.zeros((*own.shape, 3), np.uint8)
    lit[:, :, 2] = 255 * (shine / (shine.max() + 1)) ** 2
    return lit


def with_any_counter(reading: Reading, image: Pixels, lattice: Lattice) -> Reading:
    """For a look whose counter has no known place, nor a known meaning.

    It may show the mines left, the flags placed or the total, so it proves cells only where these agree
    with something else: with the flags, as 3/10 can, or with the usual total of a board of this size.
    """
    position, known = reading.position, reading.position.total
    flags = int(position.flagged.sum())
    usual = known.count if known.source is TotalSource.ASSUMED else None
    numbers = [each for each in numbers_near(image, lattice.box, lattice.pitch) if _is_in_view(each, image)]
    totals = {each.out_of for each in numbers if each.out_of and each.value in (flags, each.out_of - flags)}
    counter = _counter_among([each for each in numbers if each.out_of is None], usual and usual - flags)
    totals = {total for total in totals if _may_be_total(total, position)}
    if counter is not None and not _may_be_total(counter + flags, position):
        counter = None
    if len(totals) == 1:
        total = TotalTracker(known).see_stated(position, totals.pop())
    elif counter is not None:
        total = TotalTracker(known).see(position, counter, counts_left=False)
    else:
        return reading
    return replace(reading, position=position.with_mines(total), counter=counter, counts_left=False)


def _may_be_total(count: int, position: Position) -> bool:
    """If not, it is more likely lives or a level, or has lost a digit."""
    return _DENSITIES[0] < count / position.tiles.size < _DENSITIES[1]


def _counter_among(numbers: list[Number], expected: int | None) -> int | None:
    """The one with a label; or else the left of a header's two, if the usual total leaves just so many."""
    if labelled := {number.value for number in numbers if number.labelled}:
        return labelled.pop() if len(labelled) == 1 else None
    for number in numbers:
        line = [other for other in numbers if abs(other.box.y - number.box.y) < number.box.height / 2]
        if number.value == expected and len(line) == 2 and number.box == min(other.box for other in line):
            return number.value
    return None


def _is_in_view(number: Number, image: Pixels) -> bool:
    """The picture's edge may have cut off a digit."""
    margin = number.box.height // 3 * (number.digits < _LAMPS)
    return margin <= number.box.x and number.box.right + margin <= image.shape[1]


def _stands_free(number: Number, image: Pixels) -> bool:
    """Whether one ground lies behind it and on both its sides, so that nothing hides a digit."""
    x, y, width, height = number.box
    sides = (Box(left, y, max(height // 6, 1), height) for left in (x - height // 2, x + width + height // 3))
    parts = [image[box.slices][:, :, :3].reshape(-1, 3) for box in sides]
    if not all(map(len, parts)):
        return False
    left, right = (np.quantile(part, (0.2, 0.8), axis=0) for part in parts)
    return bool(np.abs(left - right).max() < _SAME_GROUND)
