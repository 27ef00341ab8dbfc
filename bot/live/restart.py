"""The ways to start a new game: a key, or a button whose place is known by the board."""

from bot.desktop.keys import Keystroke
from bot.support.errors import BadInputError
from bot.support.geometry import Box, Point
from bot.support.language import _
from bot.vision.skins import Offset

USUAL_KEYS = "f2", "n", "r", "ctrl+r", "ctrl+n", "f5"  # Ctrl+N can lead away to a menu, so it comes late
BROWSER_KEYS = "ctrl+r", "ctrl+n", "f5"  # a browser keeps these for itself
RELOAD: Keystroke = ("f5",)

Way = Point | Keystroke  # where the face is, or the key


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
