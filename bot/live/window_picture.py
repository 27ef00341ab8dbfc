"""Grabs that leave windows out: all but the game's, or our own, which draw boards too."""

import os
from itertools import product

import numpy as np

from bot.desktop.base import Desktop, Handle
from bot.desktop.capture import Screen
from bot.live.window_position import CLOSED, DisturbedError
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _

_BLACK = 0, 0, 0, 255


def window_picture(screen: Screen, desktop: Desktop, window: Handle) -> Pixels:
    """Black wherever another window lies over it. Raises if none of it is in view."""
    if (whole := desktop.painted_box(window)) is None:
        raise DisturbedError(CLOSED)
    box = whole.intersection(screen.bounds())
    if box.area:
        covers = _covers(desktop, window, box)
        pixels, shown = screen.grab(box), np.ones((box.height, box.width), bool)
        for cover in covers + _covers(desktop, window, box):  # one may come or go during the grab
            shown[cover.moved(-box.x, -box.y).slices] = False
        pixels[~shown] = _BLACK
        rows, columns = shown.nonzero()
        # A window that is minimised, or on another desktop, still has a box and nothing above it.
        if len(rows) and desktop.painted_box(window) == whole:
            middle = len(rows) // 2
            if desktop.window_at(Point(box.x + int(columns[middle]), box.y + int(rows[middle]))) == window:
                return pixels
    raise DisturbedError(_("The game's window is not in view."))


def _covers(desktop: Desktop, window: Handle, box: Box) -> list[Box]:
    """All but see-through sheets over the whole window, such as a graphics driver's overlay."""
    others = filter(None, map(desktop.box_of, desktop.drawn_above(window)))
    overlaps = [overlap for other in others if (overlap := other.intersection(box)).area]
    return [overlap for overlap in overlaps if overlap != box or desktop.window_at(box.centre) != window]


_STEP = 100  # pixels; no smaller window holds a board


def windows_in_view(desktop: Desktop, box: Box) -> set[Handle]:
    spots = product(range(box.x, box.right, _STEP), range(box.y, box.bottom, _STEP))
    return set(filter(None, (desktop.window_at(Point(*spot)) for spot in spots)))


def without_own_windows(pixels: Pixels, box: Box, desktop: Desktop) -> Pixels:
    """`pixels`, a grab of `box`, with black wherever a window of this process shows."""
    blanked = pixels
    for handle in windows_in_view(desktop, box):
        if desktop.describe(handle).process == os.getpid() and (own := desktop.box_of(handle)):
            pixels, blanked = blanked, blanked.copy()
            blanked[own.moved(-box.x, -box.y).slices] = 0
            for cover in filter(None, map(desktop.box_of, desktop.windows_above(handle))):
                patch = cover.moved(-box.x, -box.y).slices
                blanked[patch] = pixels[patch]
    return blanked
