"""A picture of one window that users can share: it holds nothing of any other."""

import numpy as np

from bot.capture import Screen
from bot.desktop.base import Desktop, Handle
from bot.geometry import Box, Point
from bot.images import Pixels
from bot.language import _
from bot.live.window_position import CLOSED, DisturbedError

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
