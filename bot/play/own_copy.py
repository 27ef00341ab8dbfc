"""Moving from the person's game to the second copy that is started for the bot."""

import ctypes
import sys
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.board.rules import Status
from bot.live.found_board import FoundBoard
from bot.live.locator import BoardLocator, BoardLostError
from bot.records.keeper import RecordKeeper
from bot.support.errors import BadInputError
from bot.support.geometry import Box

_START_SECONDS = 20
_POLL_SECONDS = 0.1
_GAP = 16  # pixels
_ONLY_MOVE = 0x0001 | 0x0004  # SWP_NOSIZE | SWP_NOZORDER


def board_of_own_copy(keeper: RecordKeeper, locator: BoardLocator, hers: FoundBoard) -> FoundBoard | None:
    """None if the bot must play on hers: to join a game under way, or since no copy shows the same board."""
    desktop, quiet = locator.desktop, replace(locator, report=lambda _event: None, patience=-1)
    reading = hers.read(locator.screen.grab(hers.area), None) if keeper.is_active else None
    if reading is None or reading.status is Status.PLAYING:
        return None

    def is_like_hers(board: FoundBoard) -> bool:
        seen = board.read(locator.screen.grab(board.area), None)
        mines = reading.position.mines if reading.status is Status.READY else None
        is_same_size = board.reader.lattice.size == hers.reader.lattice.size
        return is_same_size and seen is not None and mines in (None, seen.position.mines)

    def find(process: int) -> FoundBoard | None:
        deadline, unlike, moved = perf_counter() + _START_SECONDS, 0, False
        while perf_counter() < deadline and unlike < 5:  # a window that is opening may be half drawn
            locator.pause(_POLL_SECONDS)
            for handle in desktop.windows_above(hers.window.handle):
                if desktop.describe(handle).process == process and (box := desktop.box_of(handle)):
                    with suppress(BoardLostError, BadInputError):  # Delphi has a window of no size
                        board = quiet.find(box)
                        if board.window.process == process:
                            if not moved and _move_aside(board, hers, locator.screen.bounds()):
                                moved = True
                                break
                            if is_like_hers(board):
                                return board
                            unlike += 1
        return None

    return keeper.move_to_copy(hers.reader.width, hers.reader.height, find)


def _move_aside(copy: FoundBoard, hers: FoundBoard, screen: Box) -> bool:
    """Where there is room. Her window may come to the front as one of the copy's dialogs closes."""
    box, other = copy.location.box, hers.location.box
    corners = (
        (other.right + _GAP, other.y),
        (other.x, other.bottom + _GAP),
        (other.x - box.width - _GAP, other.y),
        (other.x, other.y - box.height - _GAP),
    )
    places = (box._replace(x=x, y=y) for x, y in corners)
    place = next((each for each in places if each.intersection(screen) == each), None)
    if sys.platform == "win32" and place and box.intersection(other).area:
        window = ctypes.c_void_p(copy.window.handle)
        return bool(ctypes.windll.user32.SetWindowPos(window, None, place.x, place.y, 0, 0, _ONLY_MOVE))
    return False
