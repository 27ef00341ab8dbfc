"""The mine counter: finding it beside the grid, and reading its digits by template matching."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import Mask
from bot.board.rules import Choice
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats, Lattice, bounds
from bot.vision.match.features import unit

GLYPHS = "0123456789-"
_HEIGHT = 23  # glyphs are compared at this height
_BLANK_ROWS = (0.5, 0.5), (0.5, 1.5), (1.5, 0.5), (1.3, 1.3), (2.3, 2.3)  # a lit 1 is shorter than a 0
_STRETCHES = 1.02, 0.95, 1.1, 0.88
_MAX_GLYPHS = 5
_LAMPS = 3  # a panel of lamps has at least so many, so fewer mean that one is hidden
_LIGHT = 0.45  # of a lit lamp's brightness; a panel has nothing as light in another colour
_REACH = 4.0  # how many cells from the grid the counter may lie
_LOWEST, _HIGHEST = 0.3, 2.6  # a digit's height, in cells
_FEWEST_ROWS = 7  # of pixels
_IMPURE, _PURE = 0.22, 0.55  # compression drains a thin lamp of much of its colour
_PLATE_HEIGHT, _PLATE_ASPECT = 1.7, 1.2  # at most, in cells; and at least
_MIN_FIT, _CLOSE_FIT = 0.7, 0.9  # the share of the ink that the digits must explain, and one hard to beat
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


class _Number(NamedTuple):
    """A row of glyphs laid over some ink."""

    fit: float  # the share of the ink that it explains
    box: Box
    glyphs: int
    value: int | None  # None if a glyph is in doubt


@dataclass(frozen=True, eq=False)
class CounterStyle:
    """Where a look keeps its counter, and a grey picture of each of GLYPHS in one font or more."""

    corner: Corner
    ink: Ink
    glyphs: Pixels

    def find(self, image: Pixels, lattice: Lattice) -> Counter | None:
        """It starts in its own half of the board, because the other holds the timer."""
        rows, cols = lattice.shape
        top, bottom = (-_REACH, -0.1) if "top" in self.corner else (rows + 0.1, rows + _REACH)
        middle = max(cols / 2, _REACH)  # over a narrow board it reaches into the other half
        left, right = (-_REACH / 2, middle) if "left" in self.corner else (cols - middle, cols + _REACH / 2)
        zone = lattice.box_of(left, top, right, bottom).intersection(bounds(image))
        counter = self.read(image[zone.slices], lattice.pitch) if zone.area else None
        if counter is None:
            return None
        box = counter.box.moved(zone.x, zone.y)
        inward = (box.centre.x - lattice.box.centre.x) * (1 if "left" in self.corner else -1)
        return Counter(counter.value, box) if inward < lattice.pitch else None

    def read(self, pixels: Pixels, pitch: float) -> Counter | None:
        """The number that these pixels hold, or None if there is none or it is in doubt."""
        if self.ink is Ink.WHITE:
            ink, panel = _plate_ink(pixels, pitch), np.ones(pixels.shape[:2], np.bool_)
        else:
            ink, panel = _lamp_ink(pixels, self.ink)
        best = max(
            filter(None, (self._decode(ink, box) for box in _numbers(ink, panel, pitch))), default=None
        )
        if best is None or best.value is None or not (self.ink is Ink.WHITE or _are_whole_lamps(best, panel)):
            return None
        box = best.box
        room = Box(box.x - box.height, box.y, box.width + 2 * box.height, box.height)
        return Counter(best.value, room.grown(box.height * 2 // 3).intersection(bounds(pixels)))

    def _templates(self, softness: float) -> Floats:
        """A row of unit length for each glyph."""
        size = max(round(self.glyphs.shape[2] * _HEIGHT / self.glyphs.shape[1]), 4), _HEIGHT
        glyphs = [_soft(cv2.resize(glyph, size).astype(np.float32) ** 1.4, softness) for glyph in self.glyphs]
        return unit(np.array(glyphs) + 1e-3)

    def _decode(self, ink: Floats, box: Box) -> _Number | None:
        """Lay rows of evenly spaced glyphs over the ink, and keep the one that explains the largest share."""
        coarseness = 0.6 * _HEIGHT / box.height  # of small digits
        softness = max(_PLATE_SOFTNESS if self.ink is Ink.WHITE else _SOFTNESS, coarseness)
        templates = self._templates(softness)
        width = templates.shape[1] // _HEIGHT
        best_fit, best = _MIN_FIT, None
        for sharp, left, step in _lines(ink, box, width):
            if best_fit > _CLOSE_FIT:
                break
            line = _soft(sharp, softness)
            windows = np.lib.stride_tricks.sliding_window_view(line, width, axis=1).transpose(1, 0, 2)
            scores = windows.reshape(len(windows), -1) @ templates.T
            gains = scores.max(axis=1) ** 2 / (line**2).sum()
            for count in range(1, min(len(gains) // width + 1, _MAX_GLYPHS) + 1):
                slots = np.arange(len(gains) - (count - 1) * width)[:, None] + width * np.arange(count)
                # Each glyph has to earn its place, or a blank would be read as a faint one.
                fits = gains[slots].sum(axis=1) - 0.02 * count
                if fits.max(initial=0) > best_fit:
                    best_fit, chosen = fits.max(), slots[fits.argmax()]
                    span = box._replace(x=round(left + step * chosen[0]), width=round(step * width * count))
                    best = span, scores[chosen]
        return best and _Number(best_fit, best[0], len(best[1]), _spell(best[1], templates))


def _are_whole_lamps(number: _Number, panel: Mask) -> bool:
    """Whether every lamp lies on the panel, with nothing in front of it."""
    inner = number.box.grown(-round(number.box.height / 8))
    return number.glyphs >= _LAMPS and np.count_nonzero(panel[inner.slices]) == inner.area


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


def _lines(ink: Floats, box: Box, margin: int) -> Iterator[tuple[Floats, float, float]]:
    """The ink in the box at the templates' height, stretched and cropped in the few ways that may fit.

    With each line come the place in `ink` of its first column, and the width there of a column.
    """
    inner = np.pad(ink[box.grown(1).slices], ((int(box.y == 0), 0), (int(box.x == 0), 0)))
    shrink = min(_HEIGHT / box.height, 1.0)
    inner = np.asarray(
        cv2.resize(inner, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.float32
    )
    for stretch, (top, bottom) in product(_STRETCHES, _BLANK_ROWS):
        scale_y = (_HEIGHT - top - bottom) / (box.height * shrink)
        scale_x = stretch * scale_y
        place = [[scale_x, 0, margin * 0.8], [0, scale_y, top + scale_y * (0.5 - shrink) - 0.5]]
        size = round(inner.shape[1] * scale_x + 1.4 * margin), _HEIGHT
        step = 1 / (scale_x * shrink)
        yield np.asarray(cv2.warpAffine(inner, np.array(place), size)), box.x - 1 - step * margin * 0.8, step


def _numbers(ink: Floats, panel: Mask, pitch: float) -> Iterator[Box]:
    """The boxes around runs of bright glyphs of about the right height, on one panel."""
    lit = (ink > max(0.36 * ink.max(), 25)).astype(np.uint8)
    gap_x, gap_y = round(0.8 * pitch), round(0.25 * pitch)
    joined = cv2.bitwise_and(cv2.dilate(lit, np.ones((gap_y + 1, gap_x + 1), np.uint8)), panel | lit)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
    for label in np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:6] + 1:
        box = Box(*cv2.boundingRect(lit * (labels == label)))
        if (
            max(_LOWEST * pitch, _FEWEST_ROWS) <= box.height <= _HIGHEST * pitch
            and box.width < _MAX_GLYPHS * box.height
        ):
            yield box


def _lamp_ink(pixels: Pixels, ink: Ink) -> tuple[Floats, Mask]:
    """How brightly each pixel shines in a pure colour, and which are dark in every other, as a panel is."""
    blue, green, red = (pixels[:, :, channel].astype(np.float32) for channel in range(3))
    own, other = (red, green) if ink is Ink.RED else (green, red)
    purity = 1 - np.maximum(other, blue) / (own + 1)
    shine = np.maximum(own - 30, 0) * np.clip((purity - _IMPURE) / (_PURE - _IMPURE), 0, 1)
    panel = cv2.blur(np.maximum(other, blue), (2, 2)) < _LIGHT * (shine.max() + 30)
    return shine**2 / (shine.max() + 1), panel  # unlit segments glow too: dim them


def _plate_ink(pixels: Pixels, pitch: float) -> Floats:
    """How much lighter than a dark, coloured plate each pixel on it is."""
    light = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))
    stroke = np.ones((int(pitch / 7) * 2 + 3,) * 2, np.uint8)
    ground, weakest = (
        cv2.morphologyEx(plane, cv2.MORPH_OPEN, stroke) for plane in (light, pixels[:, :, :3].min(axis=2))
    )
    dark = (ground < 0.76 * np.quantile(light, 0.75)) & (weakest < 0.92 * ground)
    ink = np.zeros(light.shape, np.float32)
    solid = cv2.morphologyEx(dark.view(np.uint8), cv2.MORPH_OPEN, stroke, borderValue=0)
    for stats in cv2.connectedComponentsWithStats(solid)[2][1:]:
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
