"""Which of several boards is the live game, judged without a click."""

from collections.abc import Sequence
from contextlib import suppress

from bot.board.rules import Status
from bot.desktop.base import Desktop
from bot.desktop.capture import Screen
from bot.live.found_board import FoundBoard
from bot.live.frames import FrameSource, Pause, same_pixels
from bot.live.known_games import is_viewer, names_a_game
from bot.live.window_position import DisturbedError

_TICK_SECONDS = 1.1  # a game's clock moves within this
_CLOCK_CELLS = 4  # how far from the cells it may lie


def likeliest_first(
    boards: Sequence[FoundBoard], screen: Screen, desktop: Desktop, pause: Pause
) -> list[FoundBoard]:
    """Signs of life go first: a game's name, and a new board or a running clock. Then the keyboard."""
    if len(boards) == 1:
        return list(boards)
    focused = desktop.focused()

    def is_alive(board: FoundBoard) -> bool:
        around = board.grid.grown(_CLOCK_CELLS * board.pitch).intersection(board.location.box)
        frames = FrameSource(screen, around.intersection(screen.bounds()), pause)
        with suppress(DisturbedError):
            reading, before = board.read(frames.grab(board.area), None), frames.grab()
            if reading and reading.status is Status.PLAYING:
                pause(_TICK_SECONDS)
                return not same_pixels(frames.grab(), before)
            return reading is not None and reading.status is Status.READY
        return False

    def rank(board: FoundBoard) -> tuple[int, bool]:
        signs = -1 if is_viewer(board.window) else names_a_game(board.window) + is_alive(board)
        return -signs, board.window.handle != focused

    return sorted(boards, key=rank)
