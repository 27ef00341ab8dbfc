"""Starting a new game: close the dialogs, then press the face or a key, until the board is ready."""

from collections.abc import Callable, Iterator
from typing import Protocol

from bot.desktop.keys import Keystroke
from bot.geometry import Point

USUAL_KEYS = "f2", "n", "r", "ctrl+r", "ctrl+n", "f5"  # Ctrl+N can lead away to a menu, so it comes late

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
