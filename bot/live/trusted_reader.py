"""Never a stale or half-drawn frame: reading one board until what it shows can be trusted."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np

from bot.board.position import Position
from bot.board.rules import Cell, Status
from bot.capture import Screen
from bot.desktop.base import Desktop
from bot.errors import SweepbotError
from bot.geometry import Box
from bot.images import Pixels
from bot.live.frame_checks import Flaw, flaw_in, shows_a_mine, without_pressed_tiles
from bot.live.frames import FrameSource, PolledFrame, same_pixels
from bot.live.locator import FoundBoard
from bot.live.waiting import Pause, polls, rest_after
from bot.live.window_position import DisturbedError
from bot.vision.reading import Reading

_SLOW_SECONDS = 0.03  # a wait this long is worth asking the desktop about
_STILL_SECONDS = 1.0  # a flaw that stands this long is no passing frame
_RESTLESS_SECONDS = 8.0  # no animation goes on for longer


class UnreadableError(DisturbedError):
    """The window is in view, but its board cannot be read."""


class BoardChangedError(SweepbotError):
    """The board no longer shows the game that was being played."""


@dataclass(frozen=True)
class Expectation:
    """What a read waits for, and what it may take as given."""

    met: Callable[[Reading], bool] = lambda _: True
    patience: float = 0.0  # how long a still board may fail to meet it
    mines: int | None = None
    known: Position | None = None
    clicked: Collection[Cell] = ()
    guess: Cell | None = None
    last_clicked: Cell | None = None


class TrustedReader:
    def __init__(self, screen: Screen, desktop: Desktop, board: FoundBoard, pause: Pause) -> None:
        self.board, self._desktop = board, desktop
        self._frames = FrameSource(screen, board.area, pause)
        self._trusted_pixels = screen.grab(board.area)

    def settle(self, expected: Expectation, clear_view: Callable[[], None] = lambda: None) -> Reading:
        """The first trustworthy reading that meets the expectation, or the one at which patience ends.

        `clear_view` moves the pointer off the cells, which light up under it in some games.
        """
        if expected.last_clicked:
            self._await_change(expected.last_clicked)
        view_cleared = False
        frames = self._frames.poll(lambda pixels: self.board.read(pixels, expected.mines), _alike, _rest)
        for pixels, reading, waited, still in frames:
            if not still:
                flaw = flaw_in(reading, expected.known, expected.guess)
            elif reading and not flaw and (expected.met(reading) or still > expected.patience):
                return self._trust(reading, pixels)
            if waited > _SLOW_SECONDS:
                self._check_in_view()
                if flaw and not view_cleared:
                    clear_view()
                    view_cleared = True
            if (flaw and still > _STILL_SECONDS) or waited > _RESTLESS_SECONDS:
                break
        self._check_in_view()
        return self._trust(_make_the_best_of(reading, expected), pixels)

    def read_around(self, covers: Collection[Box], mines: int | None) -> Reading | None:
        """What shows beside these windows. The cells under them, or in their shadow, are doubtful."""
        board, pixels = self.board, self._frames.grab().copy()
        shadows = [cover.grown(board.pitch) for cover in covers]
        for shadow in shadows:
            patch = shadow.moved(-board.area.x, -board.area.y).slices
            pixels[patch] = self._trusted_pixels[patch]
        if (reading := board.read(pixels, mines)) is None:
            return None
        reach = [shadow.grown(board.pitch // 2) for shadow in shadows]
        cells = np.ndindex(reading.position.height, reading.position.width)
        hidden = {(r, c) for r, c in cells if any(box.contains(board.cell_centre((r, c))) for box in reach)}
        return replace(reading, doubtful=tuple(hidden.union(reading.doubtful)))

    def _await_change(self, cell: Cell) -> None:
        """Most frames just after a burst are half drawn, and watching one cell is cheaper than reading."""
        board = self.board
        box = Box(*board.cell_centre(cell), 0, 0).grown(board.pitch // 2).intersection(board.area)
        before = self._trusted_pixels[box.moved(-board.area.x, -board.area.y).slices]
        for _ in polls(self._frames.pause, _SLOW_SECONDS):
            if not same_pixels(self._frames.grab(box), before):
                return

    def _check_in_view(self) -> None:
        self.board.location.check_in_view(self._desktop, self.board.grid)

    def _trust(self, reading: Reading, pixels: Pixels) -> Reading:
        if reading.status is not Status.PLAYING:  # otherwise clicks follow, and each is checked
            self._check_in_view()
        self._trusted_pixels = pixels
        return reading


def _make_the_best_of(reading: Reading | None, expected: Expectation) -> Reading:
    """A flaw has lasted, though the window is unmoved and in view."""
    if reading and reading.status is Status.LOST and shows_a_mine(reading):
        return reading
    if reading is None:
        raise UnreadableError("The board cannot be read where it was.")
    reading = without_pressed_tiles(reading, expected.known, expected.clicked)
    flaw = flaw_in(reading, expected.known)
    if flaw is Flaw.UNREADABLE:
        raise UnreadableError(
            f"Cell {reading.doubtful[0]} cannot be read. If nothing hides it, try `sweepbot learn NAME`."
        )
    if flaw is Flaw.CHANGED:
        restarted = reading.status is Status.READY
        raise BoardChangedError(
            "The game was restarted by someone else." if restarted else "An opened cell has changed."
        )
    return reading


def _alike(one: Reading | None, other: Reading | None) -> bool:
    if one is other or one is None or other is None:
        return one is other
    return (one.position, one.status, one.doubtful) == (other.position, other.status, other.doubtful)


def _rest(frame: PolledFrame[Reading | None]) -> float:
    """A new reading counts once it is seen twice, so that is tried at once."""
    return rest_after(frame.waited) if frame.still else 0.0
