"""The mine counter: finding it beside the grid, and reading its digits by template matching."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.rules import Choice
from bot.geometry import Box
from bot.images import Pixels
from bot.vision.grid.lattice import Floats, Lattice, bounds
from bot.vision.match.features import unit

GLYPHS = "0123456789-"
_HEIGHT = 23  # glyphs are compared at this height
_BLANK_ROWS = (0.5, 0.5), (0.5, 1.5), (1.5, 0.5), (1.3, 1.3), (2.3, 2.3)  # a lit 1 is shorter than a 0
_STRETCHES = 0.88, 0.95, 1.02, 1.1
_MAX_GLYPHS = 5
_REACH = 4.0  # how many cells from the grid the counter may lie
_LOWEST, _HIGHEST = 0.3, 2.6  # a digit's height, in cells
_FEWEST_ROWS = 7  # of pixels
_IMPURE, _PURE = 0.22, 0.55  # compression drains a thin lamp of much of its colour
_PLATE_HEIGHT, _PLATE_ASPECT = 1.5, 1.3  # at most, in cells; and at least
_MIN_FIT = 0.7  # the share of the ink that the digits must explain
_MIN_LEAD = 0.2  # of what tells the two likeliest glyphs apart
_SOFTNESS, _PLATE_SOFTNESS = 0.9, 1.4  # system fonts vary more than lamps do


class Corner(Choice):
    TOP_LEFT = "top left"
    TOP_RIGHT = "top right"
    BOTTOM_LEFT = "bottom left"
    BOTTOM_RIGHT = "bottom right"


class Ink(Choice):
    RED = "red"
    GREEN = "green"
    WHITE = "white"  # on a dark plate


class Counter(NamedTuple):
    value: int
    box: Box  # with room for any other value


@dataclass(frozen=True, eq=False)
class CounterStyle:
    """Where a look keeps its counter, and a grey picture of each of GLYPHS in one font or more."""

    corner: Corner
    ink: Ink
    glyphs: Pixels

    def find(self, image: Pixels, lattice: Lattice) -> Counter | None:
        """Only the counter's own half of the board is searched, because the other holds the timer."""
        rows, cols = lattice.shape
        top, bottom = (-_REACH, -0.1) if "top" in self.corner else (rows + 0.1, rows + _REACH)
        left, right = (-_REACH / 2, cols / 2) if "left" in self.corner else (cols / 2, cols + _REACH / 2)
        zone = lattice.box_of(left, top, right, bottom).intersection(bounds(image))
        counter = self.read(image[zone.slices], lattice.pitch) if zone.area else None
        return counter and Counter(counter.value, counter.box.moved(zone.x, zone.y))

    def read(self, pixels: Pixels, pitch: float) -> Counter | None:
        """The number that these pixels hold, or None if there is none or it is in doubt."""
        ink = _plate_ink(pixels, pitch) if self.ink is Ink.WHITE else _lamp_ink(pixels, self.ink)
        readings = [(*self._decode(ink, box), box) for box in _numbers(ink, pitch)]
        _, value, box = max(readings, key=lambda reading: reading[0], default=(0, None, None))
        if value is None or box is None:
            return None
        room = Box(box.x - box.height, box.y, box.width + 2 * box.height, box.height)
        return Counter(value, room.grown(box.height * 2 // 3).intersection(bounds(pixels)))

    def _templates(self, softness: float) -> Floats:
        """A row of unit length for each glyph."""
        size = max(round(self.glyphs.shape[2] * _HEIGHT / self.glyphs.shape[1]), 4), _HEIGHT
        glyphs = [_soft(cv2.resize(glyph, size).astype(np.float32) ** 1.4, softness) for glyph in self.glyphs]
        return unit(np.array(glyphs) + 1e-3)

    def _decode(self, ink: Floats, box: Box) -> tuple[float, int | None]:
        """Lay rows of evenly spaced glyphs over the ink, and keep the one that explains the largest share."""
        coarseness = 0.6 * _HEIGHT / box.height  # of small digits
        softness = max(_PLATE_SOFTNESS if self.ink is Ink.WHITE else _SOFTNESS, coarseness)
        templates = self._templates(softness)
        width = templates.shape[1] // _HEIGHT
        best_fit, best = _MIN_FIT, None
        for line in (_soft(line, softness) for line in _lines(ink, box, width)):
            windows = np.lib.stride_tricks.sliding_window_view(line, width, axis=1).transpose(1, 0, 2)
            scores = windows.reshape(len(windows), -1) @ templates.T
            gains = scores.max(axis=1) ** 2 / (line**2).sum()
            for count in range(1, min(len(gains) // width + 1, _MAX_GLYPHS) + 1):
                slots = np.arange(len(gains) - (count - 1) * width)[:, None] + width * np.arange(count)
                # Each glyph has to earn its place, or a blank would be read as a faint one.
                fits = gains[slots].sum(axis=1) - 0.02 * count
                if fits.max(initial=0) > best_fit:
                    best_fit, best = fits.max(), scores[slots[fits.argmax()]]
        return best_fit, None if best is None else _spell(best, templates)


def _spell(scores: Floats, templates: Floats) -> int | None:
    first = scores.argmax(axis=1)
    rivals = (np.arange(len(templates)) - first[:, None]) % len(GLYPHS) != 0
    second = (scores * rivals).argmax(axis=1)
    slots = np.arange(len(scores))
    apart = 1 - (templates[first] * templates[second]).sum(axis=1)
    lead = (1 - scores[slots, second] / scores[slots, first]) / (apart + 1e-6)
    text = "".join(GLYPHS[glyph % len(GLYPHS)] for glyph in first)
    # Some games keep the leading zeros, and put the minus after them.
    digits = text.lstrip("0") if "-" in text else text
    return int(digits) if lead.min() > _MIN_LEAD and digits.removeprefix("-").isdigit() else None


def _lines(ink: Floats, box: Box, margin: int) -> Iterator[Floats]:
    """The ink in the box at the templates' height, stretched and cropped in the few ways that may fit."""
    inner = np.pad(ink[box.grown(1).slices], ((int(box.y == 0), 0), (int(box.x == 0), 0)))
    shrink = min(_HEIGHT / box.height, 1.0)
    inner = np.asarray(
        cv2.resize(inner, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.float32
    )
    for (top, bottom), stretch in product(_BLANK_ROWS, _STRETCHES):
        scale_y = (_HEIGHT - top - bottom) / (box.height * shrink)
        scale_x = stretch * scale_y
        place = [[scale_x, 0, margin * 0.8], [0, scale_y, top + scale_y * (0.5 - shrink) - 0.5]]
        size = round(inner.shape[1] * scale_x + 1.4 * margin), _HEIGHT
        yield np.asarray(cv2.warpAffine(inner, np.array(place), size))


def _numbers(ink: Floats, pitch: float) -> Iterator[Box]:
    """The boxes around runs of bright glyphs of about the right height."""
    lit = (ink > max(0.36 * ink.max(), 25)).astype(np.uint8)
    gap_x, gap_y = round(0.8 * pitch), round(0.25 * pitch)
    joined = cv2.dilate(lit, np.ones((gap_y + 1, gap_x + 1), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
    for label in np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:6] + 1:
        box = Box(*cv2.boundingRect(lit * (labels == label)))
        if (
            max(_LOWEST * pitch, _FEWEST_ROWS) <= box.height <= _HIGHEST * pitch
            and box.width < _MAX_GLYPHS * box.height
        ):
            yield box


def _lamp_ink(pixels: Pixels, ink: Ink) -> Floats:
    """How brightly each pixel shines in a pure colour."""
    blue, green, red = (pixels[:, :, channel].astype(np.float32) for channel in range(3))
    own, other = (red, green) if ink is Ink.RED else (green, red)
    purity = 1 - np.maximum(other, blue) / (own + 1)
    shine = np.maximum(own - 30, 0) * np.clip((purity - _IMPURE) / (_PURE - _IMPURE), 0, 1)
    return np.asarray(shine**2 / (shine.max() + 1), np.float32)  # unlit segments glow too: dim them


def _plate_ink(pixels: Pixels, pitch: float) -> Floats:
    """How much lighter than a dark, coloured plate each pixel on it is."""
    light = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))
    stroke = np.ones((int(pitch / 7) * 2 + 3,) * 2, np.uint8)
    ground, weakest = (
        cv2.morphologyEx(plane, cv2.MORPH_OPEN, stroke) for plane in (light, pixels[:, :, :3].min(axis=2))
    )
    dark = (ground < 0.76 * np.quantile(light, 0.75)) & (weakest < 0.92 * ground)
    ink = np.zeros(light.shape, np.float32)
    for stats in cv2.connectedComponentsWithStats(
        cv2.morphologyEx(dark.view(np.uint8), cv2.MORPH_OPEN, stroke)
    )[2][1:]:
        plate = Box(*map(int, stats[:4]))
        if (
            _LOWEST * pitch < plate.height < _PLATE_HEIGHT * pitch
            and plate.width > _PLATE_ASPECT * plate.height
        ):
            inner = Box(
                plate.x + len(stroke) // 2, plate.y + 1, plate.width - len(stroke) + 1, plate.height - 1
            ).slices
            # Each row has its own level, so that the plate's light edge is no ink.
            ink[inner] = np.maximum(light[inner] - np.quantile(light[inner], 0.3, axis=1)[:, None] - 25, 0)
    return ink


def _soft(picture: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma), np.float32)
