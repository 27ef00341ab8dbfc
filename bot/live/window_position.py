"""Where a game's window is, and whether it is still there and in full view."""

from itertools import product
from typing import NamedTuple

from bot.desktop.base import Desktop, Handle, Window
from bot.support.errors import SweepbotError
from bot.support.geometry import Box, Point
from bot.support.language import _

COVERED = _("Another window covers the board. Close it, or move it aside.")
CLOSED = _("The game's window has closed.")
LOCKED = _("The screen is locked, or the system is asking for permission.")

_EDGE_PIXELS = 5  # how far a found grid may overhang its window


class DisturbedError(SweepbotError):
    """The board is not as it was last seen, so nothing may be clicked until it is found again."""


class WindowPosition(NamedTuple):
    """A window, and the box that it filled when its pixels were read."""

    window: Window
    box: Box

    def check_unmoved(self, desktop: Desktop) -> None:
        box = desktop.box_of(self.window.handle)
        if box != self.box:
            raise DisturbedError(CLOSED if box is None else _("The game's window has moved or changed size."))

    def check_reaches(self, desktop: Desktop, point: Point) -> None:
        """Raise unless a click at `point` would land on this window, just where it was aimed."""
        self.check_unmoved(desktop)
        if desktop.window_at(point) != self.window.handle:
            raise DisturbedError(LOCKED if desktop.is_locked() else COVERED)

    def check_in_view(self, desktop: Desktop, area: Box) -> None:
        self.check_reaches(desktop, area.centre)  # a minimised window has nothing above it
        if self.covers(desktop, area):
            raise DisturbedError(COVERED)

    def covers(self, desktop: Desktop, area: Box) -> dict[Handle, Box]:
        """The windows that hide some of `area`. Overlays that let clicks through do not count."""
        area = area.intersection(self.box)
        boxes = {other: desktop.box_of(other) for other in desktop.windows_above(self.window.handle)}
        return {
            other: box
            for other, box in boxes.items()
            if box
            and (overlap := box.intersection(area)).area
            and desktop.window_at(overlap.centre) != self.window.handle
        }


def window_around(desktop: Desktop, cells: Box) -> WindowPosition | None:
    """The window that these cells are drawn in, though others may hide some of them."""
    inner = cells.grown(-_EDGE_PIXELS)
    spots = product((inner.centre.x, inner.x, inner.right), (inner.centre.y, inner.y, inner.bottom))
    locations = (window_position_at(desktop, Point(x, y)) for x, y in spots)
    return next(
        (location for location in locations if location and location.box.intersection(inner) == inner), None
    )


def window_position_at(desktop: Desktop, point: Point) -> WindowPosition | None:
    """The window that shows at `point`, if any does."""
    handle = desktop.window_at(point)
    box = desktop.box_of(handle) if handle else None
    return WindowPosition(desktop.describe(handle), box) if handle and box else None
