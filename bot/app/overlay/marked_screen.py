"""A screen that shows marks to everyone, and whose own grabs hold the game's pixels alone.

What lay under a mark is kept, and put back into each grab for as long as the rest of the cell is
unchanged. Once it changes, nothing is assumed: the mark is lifted, and the screen is grabbed again.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter, sleep

import numpy as np
from numpy.typing import NDArray

from bot.app.overlay.marks import Drawing, OverlayMark, sprite
from bot.desktop.base import DesktopError
from bot.desktop.capture import Screen
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.support.language import _

CALM_SECONDS = 0.15  # a cell that was pressed or hovered over gets its mark back after standing this long
_RETRY_SECONDS = 0.002
_REPAINT_SECONDS = 0.5  # for a game to fill the hole that a mark has left
_LIFT_SECONDS = 5.0
_LATE_SECONDS = 2.0  # a mark that was asked for may still appear this long after it was lifted


@dataclass
class _MarkedCell:
    """A cell that has a mark, or lately had one."""

    mark: OverlayMark
    own_pixels: Pixels
    shown: bool = True
    last_marked: float = 0.0
    last_changed: float = 0.0
    seen_bare: bool = False

    def restore(self, pixels: Pixels, waited: float) -> bool:
        """Make this cell's `pixels` the game's own. False if that has to wait for the mark to go."""
        now, unchanged = perf_counter(), self._is_unchanged_in(pixels)
        if not unchanged:
            self.last_changed = now
        if not self.shown and self._is_bare_in(pixels, not self.seen_bare and waited < _REPAINT_SECONDS):
            self.own_pixels, self.seen_bare = pixels.copy(), True
            return True
        self.last_marked, self.seen_bare = now, False
        if unchanged:
            pixels[:] = self.own_pixels
        else:
            self.shown = False
        return unchanged

    def _is_unchanged_in(self, pixels: Pixels) -> bool:
        same = _packed(pixels) == _packed(self.own_pixels)
        return bool((same | sprite(self.mark, len(pixels)).covered).all())

    def _is_bare_in(self, pixels: Pixels, may_have_hole: bool) -> bool:
        """A mark is known by its shape, since a display may shift colours.

        With no compositor it leaves a hole of one plain colour, until the game has repainted.
        """
        if np.array_equal(pixels, self.own_pixels):
            return True
        for mark in OverlayMark:  # the cell's previous mark may show late too
            stroke, outline, beside = (
                set(_packed(pixels)[part].tolist()) for part in sprite(mark, len(pixels))
            )
            if len(stroke) == len(outline) == 1:
                is_hole = mark is self.mark and may_have_hole and beside != stroke
                if stroke != outline or is_hole:
                    return False
        return True


class MarkedScreen:
    """A `Screen`. `draw` puts a drawing on the real one, and need not wait until it is there."""

    def __init__(self, screen: Screen, draw: Callable[[Drawing], None]) -> None:
        self._screen, self._draw = screen, draw
        self._lock = threading.Lock()
        self._wanted: dict[Box, OverlayMark] = {}
        self._caption = ""
        self._cells: dict[Box, _MarkedCell] = {}
        self._area, self._frame = Box(0, 0, 0, 0), np.empty((0, 0, 4), np.uint8)  # the last grab
        self._marked = b""  # and as it came, marks and all
        self._drawn = Drawing(self._area, {})

    def show(self, marks: dict[Box, OverlayMark], caption: str = "") -> None:
        """These and no others, from any thread. Marks go only on what is being grabbed."""
        with self._lock:
            self._wanted, self._caption = marks, caption
            self._redraw()

    def bounds(self) -> Box:
        return self._screen.bounds()

    def grab(self, box: Box) -> Pixels:
        began = perf_counter()
        while (waited := perf_counter() - began) < _LIFT_SECONDS:
            with self._lock:
                restored = self._take_frame(self._with_whole_cells(box), waited)
                self._redraw()
                if restored:
                    return self._own_pixels(box)
            sleep(_RETRY_SECONDS)
        raise DesktopError(_("The overlay does not answer. Start watching again."))

    def _take_frame(self, area: Box, waited: float) -> bool:
        pixels = self._screen.grab(area)
        cells = {box: cell for box, cell in self._cells.items() if _holds(area, box)}
        marked = pixels.tobytes()
        if (area, marked) == (self._area, self._marked) and all(
            c.shown or c.seen_bare for c in cells.values()
        ):
            return True
        restored = [
            cell.restore(pixels[box.moved(-area.x, -area.y).slices], waited) for box, cell in cells.items()
        ]
        if all(restored):
            self._area, self._frame, self._marked = area, pixels, marked
        return all(restored)

    def _own_pixels(self, box: Box) -> Pixels:
        return self._frame[box.moved(-self._area.x, -self._area.y).slices].copy()

    def _with_whole_cells(self, box: Box) -> Box:
        area = box
        for cell in self._cells:
            if not _holds(box, cell) and box.intersection(cell).area:
                area = area.union(cell)
        return area

    def _redraw(self) -> None:
        now, area = perf_counter(), self._area
        for box, cell in list(self._cells.items()):
            if cell.shown and self._wanted.get(box) is not cell.mark:
                cell.shown, cell.last_marked = False, now
            elif not cell.shown and cell.seen_bare and now - cell.last_marked > _LATE_SECONDS:
                del self._cells[box]
        for box, mark in self._wanted.items():
            old = self._cells.get(box)
            if (not old or (old.seen_bare and now - old.last_changed > CALM_SECONDS)) and _holds(area, box):
                self._cells[box] = _MarkedCell(mark, self._frame[box.moved(-area.x, -area.y).slices].copy())
        marks = {box: cell.mark for box, cell in self._cells.items() if cell.shown}
        drawing = Drawing(area, marks, self._caption if OverlayMark.GUESS in marks.values() else "")
        if drawing != self._drawn and (marks or self._drawn.marks):
            self._drawn = drawing
            self._draw(drawing)


def _packed(pixels: Pixels) -> NDArray[np.uint32]:
    return pixels.view(np.uint32)[:, :, 0]


def _holds(outer: Box, inner: Box) -> bool:
    return (
        outer.x <= inner.x
        and outer.y <= inner.y
        and inner.right <= outer.right
        and inner.bottom <= outer.bottom
    )
