"""Moving from the person's game to the second copy that is started for the bot."""

from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.board.rules import Status
from bot.errors import BadInputError
from bot.live.found_board import FoundBoard
from bot.live.locator import BoardLocator, BoardLostError
from bot.records.keeper import RecordKeeper

_START_SECONDS = 20
_POLL_SECONDS = 0.1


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
        deadline, unlike = perf_counter() + _START_SECONDS, 0
        while perf_counter() < deadline and unlike < 5:  # a window that is opening may be half drawn
            locator.pause(_POLL_SECONDS)
            for handle in desktop.windows_above(hers.window.handle):
                if desktop.describe(handle).process == process and (box := desktop.box_of(handle)):
                    with suppress(BoardLostError, BadInputError):  # Delphi has a window of no size
                        board = quiet.find(box)
                        if board.window.process == process:
                            if is_like_hers(board):
                                return board
                            unlike += 1
        return None

    return keeper.move_to_copy(hers.reader.width, hers.reader.height, find)
