"""Our own windows draw boards too, and are never the game."""

import os
from itertools import product

from bot.desktop.base import Desktop
from bot.geometry import Box, Point
from bot.images import Pixels

_STEP = 100  # pixels; no smaller window holds a board


def without_own_windows(pixels: Pixels, box: Box, desktop: Desktop) -> Pixels:
    """`pixels`, a grab of `box`, with black wherever a window of this process shows."""
    spots = product(range(box.x, box.right, _STEP), range(box.y, box.bottom, _STEP))
    blanked = pixels
    for handle in filter(None, {desktop.window_at(Point(*spot)) for spot in spots}):
        if desktop.describe(handle).process == os.getpid() and (own := desktop.box_of(handle)):
            pixels, blanked = blanked, blanked.copy()
            blanked[own.moved(-box.x, -box.y).slices] = 0
            for cover in filter(None, map(desktop.box_of, desktop.windows_above(handle))):
                patch = cover.moved(-box.x, -box.y).slices
                blanked[patch] = pixels[patch]
    return blanked
