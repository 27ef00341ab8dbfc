"""Starting a new game: close the dialogs, then press the face or a key, until the board is ready."""

from collections.abc import Callable, Iterator
from typing import Protocol

from bot.desktop.keys import Keystroke
from bot.errors import BadInputError
from bot.geometry import Box, Point
from bot.language import _
from bot.vision.skins import Offset

USUAL_KEYS = "f2", "n", "r", "ctrl+r", "ctrl+n", "f5"  # Ctrl+N can lead away to a menu, so it comes late
BROWSER_KEYS = "ctrl+r", "ctrl+n", "f5"  # a browser keeps these for itself

Way = Point | Keystroke  # where the face is, or the key


class Restartable(Protocol):
    def close_dialogs(self) -> bool: ...

    def press_face(self, face: Point) -> None: ...

    def strike(self, keystroke: Keystroke) -> None: ...


def restart(board: Restartable, ways: Iterator[Way], is_ready: Callable[[bool], bool]) -> bool:
    """False once the ways run out. `is_ready` is told whether anything has been closed or pressed yet."""
    way = None
    while not is_ready(board.close_dialogs() or way is not None):
        if (way := next(ways, None)) is None:
            return False
        if isinstance(way, Point):
            board.press_face(way)
        else:
            board.strike(way)
    return True


def button_offset(button: Point, window: Box, grid: Box, columns: int) -> Offset:
    """A button's place by the board, which holds when the window moves or the page is zoomed.

    >>> grid = Box(100, 100, 180, 180)
    >>> offset = button_offset(Point(190, 70), Box(0, 0, 400, 400), grid, 9)
    >>> offset, button_point(offset, Box(0, 100, 360, 360), 9)
    ((4.5, -1.5), Point(x=180, y=40))
    """
    if not window.contains(button):
        raise BadInputError(
            _("{x},{y} lies outside the game's window. Correct --restart-at.").format(x=button.x, y=button.y)
        )
    pitch = grid.width / columns
    return round((button.x - grid.x) / pitch, 2), round((button.y - grid.y) / pitch, 2)


def button_point(offset: Offset, grid: Box, columns: int) -> Point:
    pitch = grid.width / columns
    return Point(round(grid.x + offset[0] * pitch), round(grid.y + offset[1] * pitch))
