"""What a game's own window can put over its board: a browser's `alert()`, or a pop-up in the page."""

import cv2
import numpy as np

from bot.support.images import Pixels

BROWSER_BARS = 400  # pixels; the page begins no further down its window

_EDGE = 3  # grey levels between two rows of pixels
_LEAST_WIDTH, _MOST_OFF_CENTRE = 300, 20
_MOST_OVERLAP = 12  # pixels by which a browser's dialog reaches up into its bars
_WHOLE, _MOSTLY = 0.95, 0.6
_COMMON_GREYS = 5
_LEAST_CONTRAST = 0.08
_FLAT = 12
_SAME_SHAPE = 0.5


def has_browser_dialog(top: Pixels) -> bool:
    """Whether a box in the middle breaks the line under a browser's bars. No page can draw across that line.

    `top` is the whole width of the window, down to `BROWSER_BARS`.
    """
    edges = np.abs(np.diff(_grey(top).astype(np.int16), axis=0)) >= _EDGE
    middle = edges.shape[1] // 2
    narrowest = slice(max(middle - _LEAST_WIDTH // 2, 0), middle + _LEAST_WIDTH // 2)
    lined = edges[:, narrowest].mean(axis=1)
    box_tops = (lined > _WHOLE) & (edges.mean(axis=1) < _WHOLE)
    for row in np.flatnonzero((lined == 0) & edges[:, :middle].any(axis=1) & edges[:, middle:].any(axis=1)):
        left, right = edges[row, :middle][::-1], edges[row, middle:]  # both from the middle outwards
        if (
            abs(int(left.argmax()) - int(right.argmax())) <= _MOST_OFF_CENTRE
            and all(side[side.argmax() :].mean() > _MOSTLY for side in (left, right))
            and box_tops[max(row - _MOST_OVERLAP, 0) : row].any()
        ):
            return True
    return False


def undimmed(now: Pixels, before: Pixels) -> Pixels:
    """`now` without the see-through sheet that a page lays behind its pop-up. Most of it was `before`."""
    restored = now.copy()
    for channel in range(3):
        old, new = before[:, :, channel], now[:, :, channel]
        counts = np.bincount(old.ravel())
        levels = [level for level in np.argsort(-counts)[:_COMMON_GREYS] if counts[level]]
        became = [np.bincount(new[old == level]).argmax() for level in levels]
        if len(levels) < 2:
            return now.copy()
        contrast, lift = np.polyfit(levels, became, 1, w=np.sqrt(counts[levels]))
        if contrast < _LEAST_CONTRAST:
            return now.copy()
        restored[:, :, channel] = np.clip(((new - lift) / contrast).round(), 0, 255)
    return restored


def has_blank_patch(cells: Pixels, pitch: int) -> bool:
    """Whether some stretch of three cells shows no line. A board that has only shifted has none such."""
    spread = cv2.morphologyEx(_grey(cells), cv2.MORPH_GRADIENT, np.ones((pitch // 2, 3 * pitch), np.uint8))
    return bool((spread[pitch // 2 : -pitch // 2, 2 * pitch : -2 * pitch] <= _FLAT).any())


def same_shape(one: Pixels, other: Pixels) -> bool:
    """Whether two pictures of one size are alike but for their brightness, as a face is in any mood."""
    return bool(cv2.matchTemplate(_grey(one), _grey(other), cv2.TM_CCOEFF_NORMED).item() > _SAME_SHAPE)


def _grey(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY), np.uint8)
