"""What a page does around its board: shift it, or bring up a button for the next game."""

from collections.abc import Sequence

import cv2
import numpy as np

from bot.support.geometry import Box, CellMap, Point
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats, bounds

_EDGE = 3  # grey levels
_FURTHEST = 250  # pixels
_SHAKE = 2
_BETTER, _FOUND = 0.015, 0.15  # shares of a perfect match
_COLOURS, _COMMON = 4, 0.04  # the shades of a gradient are rarer, and stay with the page

_NOISE = 6  # levels
_BUTTON_HEIGHTS, _BUTTON_ASPECTS = (16, 110), (1.7, 12)
_BUTTON_FILL = 0.88
_LABEL_SHARES = 0.02, 0.45
_BUTTON_REACH = 150  # pixels from the board


def shift_of(board: Pixels, window: Pixels, at: Point) -> Point | None:
    """How far the picture `board` has moved from `at` in the window, or None if it is nowhere near.

    Its edges count, since a game that ends often dims its board; and so do its colours, since the edges of
    opened cells lie elsewhere.
    """
    height, width = board.shape[:2]
    zone = Box(at.x, at.y, width, height).grown(_FURTHEST).intersection(bounds(window))
    if zone.width < width or zone.height < height:
        return None
    around, colours = window[zone.slices], _commonest(board)
    by_colour = _likeness(_planes(colours, board), _planes(colours, around)) if len(colours) else 0
    scores = (_likeness(_edges(board), _edges(around)) + by_colour) / 2
    _least, best, _where, (x, y) = cv2.minMaxLoc(scores)
    shift, here = Point(x + zone.x - at.x, y + zone.y - at.y), Point(at.x - zone.x, at.y - zone.y)
    if Box(0, 0, *scores.shape[::-1]).contains(here) and best < scores[here.y, here.x] + _BETTER:
        return Point(0, 0)
    return shift if best > _FOUND else None


def new_button(now: Pixels, earlier: Sequence[Pixels], cells: CellMap) -> Point | None:
    """The one button that has come up on, above or below the board. Of two, either might do anything."""
    grid = cells.box
    zone = grid.grown(_BUTTON_REACH)
    buttons = [box for box in _buttons(now, zone) if not _is_made_of_cells(box, cells)]
    for picture in earlier if buttons else ():
        old = _buttons(picture, zone.grown(_FURTHEST))  # the page may have shifted up or down
        buttons = [box for box in buttons if not any(_is_same_button(box, other) for other in old)]
    inner = [box for box in buttons if not any(box.intersection(other) == other != box for other in buttons)]
    return inner[0].centre if len(inner) == 1 and grid.x < inner[0].centre.x < grid.right else None


def _buttons(image: Pixels, zone: Box) -> list[Box]:
    """Plain oblongs with something written on them, wholly inside the zone."""
    zone = zone.intersection(bounds(image))
    _count, parts, stats, _centres = cv2.connectedComponentsWithStats(
        plain_pixels(image[zone.slices]), connectivity=4
    )
    buttons = []
    for number, (x, y, width, height, area) in enumerate(stats.tolist()):
        box = Box(x, y, width, height)
        is_shaped = number and _is_in(height, _BUTTON_HEIGHTS) and _is_in(width / height, _BUTTON_ASPECTS)
        if is_shaped and box.grown(1).intersection(zone._replace(x=0, y=0)) == box.grown(1):
            face = (parts[box.slices] == number).view(np.uint8)
            outline = cv2.findContours(face, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
            whole = cv2.contourArea(outline) + width + height
            if whole > _BUTTON_FILL * box.area and _is_in(1 - area / whole, _LABEL_SHARES):
                buttons.append(box.moved(zone.x, zone.y))
    return buttons


def plain_pixels(image: Pixels) -> Pixels:
    """1 wherever the colour is even, and 0 on edges."""
    steps = cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    return np.asarray(np.maximum.reduce(steps[:3]) <= _NOISE, np.uint8)


def _is_same_button(one: Box, other: Box) -> bool:
    return (
        max(abs(one.x - other.x), abs(one.width - other.width), abs(one.height - other.height)) <= _SHAKE + 1
    )


def _is_made_of_cells(box: Box, cells: CellMap) -> bool:
    """Opened cells with no lines between them make an oblong with writing on it too."""
    corners = np.array([complex(box.x, box.y), complex(box.right, box.bottom)]) - cells.corner
    steps = np.append(corners.real / abs(cells.across), corners.imag / abs(cells.down))
    return bool(np.abs(steps - steps.round()).max() * cells.pitch <= _SHAKE + 1)


def _is_in(value: float, limits: tuple[float, float]) -> bool:
    return limits[0] <= value <= limits[1]


def _likeness(ours: Floats, theirs: Floats) -> Floats:
    """For each place of ours in theirs, up to 1."""
    ours = ours - ours.mean(axis=(0, 1))
    return np.asarray(cv2.matchTemplate(theirs, ours, cv2.TM_CCORR) / ((ours**2).sum() + 1), np.float32)


def _commonest(pixels: Pixels) -> Pixels:
    colours, counts = np.unique(pixels[::3, ::3].copy().view(np.uint32), return_counts=True)
    order = np.argsort(-counts)[:_COLOURS]
    return np.asarray(colours[order[counts[order] > _COMMON * counts.sum()]])


def _planes(colours: Pixels, pixels: Pixels) -> Floats:
    """One for each of these colours, which are whole pixels as numbers."""
    return np.asarray(np.ascontiguousarray(pixels[:-1, :-1]).view(np.uint32) == colours, np.float32)


def _edges(pixels: Pixels) -> Floats:
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY).astype(np.int16)
    steps = np.dstack([np.diff(grey, axis=1)[:-1], np.diff(grey, axis=0)[:, :-1]])
    return np.asarray(np.abs(steps) >= _EDGE, np.float32)
