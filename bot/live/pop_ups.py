"""What a game's own window can put over its board: a browser's `alert()`, or a pop-up in the page."""

import cv2
import numpy as np

from bot.board.position import Mask
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats

BROWSER_BARS = 400  # pixels; the page begins no further down its window

_EDGE = 3  # grey levels between two rows of pixels
_LEAST_WIDTH, _MOST_OFF_CENTRE = 300, 20
_MOST_OVERLAP = 12  # pixels by which a browser's dialog reaches up into its bars
_WHOLE, _MOSTLY = 0.95, 0.6
_BUTTON_HEIGHT = 26  # pixels; no line of a dialog's text is as high
_GAINS = np.linspace(1, 0.1, 46, dtype=np.float32)  # the shares of the light that a sheet may let through
_SAMPLES, _ANCHORS, _OFF = 500, 8, 3.0  # the last is in levels
_STEP, _DIMMED = 7, 0.8  # one pixel in so many is looked at, and this share of those must change
_FLAT = 12
_SAME_SHAPE = 0.5


def has_browser_dialog(top: Pixels) -> bool:
    """Whether a box in the middle breaks the line under a browser's bars. No page can draw across that line.

    `top` is the whole width of the window, down to `BROWSER_BARS`.
    """
    return _dialog_row(top) is not None


def only_button(top: Pixels) -> Point | None:
    """That of a browser's `alert()`, which leaves no choice. Its other dialogs have two."""
    if (found := _dialog_content(top)) is None:
        return None
    inside, drawn = found
    holes = cv2.findContours(drawn, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    buttons = [box for hole in holes if (box := Box(*cv2.boundingRect(hole))).height >= _BUTTON_HEIGHT]
    return buttons[0].moved(inside.x, inside.y).centre if len(buttons) == 1 else None


def dialog_words(top: Pixels) -> bytes | None:
    """Something that is the same only for a browser's dialogs that say the same."""
    found = _dialog_content(top)
    return found and np.packbits(found[1]).tobytes()


def _dialog_content(top: Pixels) -> tuple[Box, Pixels] | None:
    """The inside of a dialog that is wholly in view, and 1 wherever something is drawn there."""
    if (row := _dialog_row(top)) is None:
        return None
    ground = (top[:, :, :3] == top[row + 1, top.shape[1] // 2, :3]).all(axis=2)
    parts = cv2.connectedComponents(ground.view(np.uint8), connectivity=4)[1]
    dialog = parts == parts[row + 1, top.shape[1] // 2]
    inside = Box(*cv2.boundingRect(dialog.view(np.uint8))).grown(-_MOST_OVERLAP // 2)
    is_whole = inside.area > 0 and inside.bottom + _MOST_OVERLAP < len(top)
    return (inside, (~dialog[inside.slices]).view(np.uint8)) if is_whole else None


def _dialog_row(top: Pixels) -> int | None:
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
            return int(row)
    return None


def is_dimmed(now: Pixels, before: Pixels) -> bool:
    """Whether nearly all of a board with its frame has changed, or nearly all of the frame alone.

    A white panel on white cells leaves much of a dimmed board as it was.
    """
    changed = np.abs(now[::_STEP, ::_STEP].astype(np.int16) - before[::_STEP, ::_STEP]).max(axis=2) > _OFF
    frame = np.concatenate([changed[0], changed[-1], changed[:, 0], changed[:, -1]])
    return bool(changed.mean() > _DIMMED or (frame.mean() > _DIMMED and changed.mean() > 0.5))


def panel_in(now: Pixels, before: Pixels) -> Mask:
    """On a dimmed board, the pixels of the commonest colour, if that has taken the place of many."""
    colours = np.ascontiguousarray(now).view(np.uint32)[:, :, 0]
    each, counts = np.unique(colours[::_STEP, ::_STEP], return_counts=True)
    plain = colours == each[counts.argmax()]
    hides = is_dimmed(now, before) and plain.mean() < _WHOLE and before[plain].std(axis=0).max() > _FLAT
    return np.asarray(plain & hides)


def undimmed(now: Pixels, before: Pixels) -> Pixels:
    """`now` without the see-through sheet that a page lays behind its pop-up. Most of it was `before`."""
    under = ~panel_in(now, before)
    gain, lift = sheet_over(before[under][:, :3], now[under][:, :3])
    restored = now.copy()
    restored[:, :, :3] = np.clip(((now[:, :, :3] - lift) / gain).round(), 0, 255)
    return restored


def sheet_over(before: Pixels | Floats, now: Pixels | Floats) -> tuple[float, Floats]:
    """The gain and the added colour that turn the most of these colours into the others."""
    sample = np.random.default_rng(0).integers(len(now), size=_SAMPLES)
    old, new = before[sample].astype(np.float32), now[sample].astype(np.float32)
    lifts = new - _GAINS[:, None, None] * old
    agree = (np.abs(lifts[:, :_ANCHORS, None] - lifts[:, None]) < _OFF).all(axis=3)
    best, anchor = np.unravel_index(agree.sum(axis=2).argmax(), agree.shape[:2])
    old, new = old[agree[best, anchor]], new[agree[best, anchor]]
    spread = old - old.mean(axis=0)
    # A board of one colour fits any gain, and is left with the first.
    gain = float(((spread * new).sum() + _GAINS[best] * _SAMPLES) / ((spread**2).sum() + _SAMPLES))
    return max(gain, float(_GAINS[-1])), (new - gain * old).mean(axis=0)


def has_blank_patch(cells: Pixels, pitch: int) -> bool:
    """Whether some stretch of three cells shows no line. A board that has only shifted has none such."""
    spread = cv2.morphologyEx(_grey(cells), cv2.MORPH_GRADIENT, np.ones((pitch // 2, 3 * pitch), np.uint8))
    return bool((spread[pitch // 2 : -pitch // 2, 2 * pitch : -2 * pitch] <= _FLAT).any())


def same_shape(one: Pixels, other: Pixels) -> bool:
    """Whether two pictures of one size are alike but for their brightness, as a face is in any mood."""
    return bool(cv2.matchTemplate(_grey(one), _grey(other), cv2.TM_CCOEFF_NORMED).item() > _SAME_SHAPE)


def _grey(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY), np.uint8)
