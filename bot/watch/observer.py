"""Keeping an eye on a board: quickly while it is being played, cheaply while it is not. It never clicks."""

import time
from collections import deque
from contextlib import suppress
from time import perf_counter

import numpy as np

from bot.board.rules import Cell, Rule
from bot.capture import Screen
from bot.desktop.base import Desktop, DesktopError
from bot.geometry import Box, Point
from bot.images import Pixels
from bot.live.locator import BoardLocator, BoardLostError, FoundBoard
from bot.live.waiting import Tell
from bot.vision.reading import Reading, VisionError
from bot.watch.following import Follower
from bot.watch.frames import Sighting

BUSY_PAUSE = 0.008  # seconds between two looks while the board is being played
IDLE_PAUSES = 0.02, 0.25  # and the least and the most while it is not
BUSY_SECONDS = 1.0  # after the last sign of play
REST_PER_WORK = 16  # which keeps an idle watch near 6% of a core, however large the board
LOOKS_AVERAGED = 50
LONGEST_SEARCH_REST = 5.0
TRAIL_SECONDS = 0.15  # a game shows a click this long after it at most
UNREADABLE_SECONDS = 0.5  # before a board that has not moved is searched for


class PointerTrail:
    """The cells that the pointer has lately been over."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, Cell | None]] = deque()

    def note(self, now: float, cell: Cell | None) -> None:
        self._samples.appendleft((now, cell))
        while len(self._samples) > 2 and now - self._samples[-1][0] > TRAIL_SECONDS:
            self._samples.pop()

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The latest first."""
        return tuple(dict.fromkeys(cell for _, cell in self._samples if cell))


class BoardObserver:
    """Shows a follower every change of one board, wherever its window goes."""

    def __init__(
        self, screen: Screen, desktop: Desktop, follower: Follower, target: FoundBoard, mines: int | None
    ) -> None:
        self._screen, self._desktop, self._follower, self._target = screen, desktop, follower, target
        self._mines = mines
        self.button_down = False
        self._scout = BoardLocator(screen, desktop, lambda _: None, time.sleep, patience=0)
        self._trail = PointerTrail()
        self._pixels: Pixels | None = None
        self._reading: Reading | None = None
        self._lost_since: float | None = None
        self._next_search = self._last_play = 0.0
        self._look_cost = 0.0  # in CPU seconds, smoothed, as the clock of Windows counts 16 ms at a time

    def look(self) -> bool:
        """One look and one pause. False once the game's window has closed."""
        began = time.thread_time()
        box = self._desktop.box_of(self._target.place.window.handle)
        if box is None:
            return False
        if box == self._target.place.box:
            self._take_in()
        else:
            self._lost_since = perf_counter() - UNREADABLE_SECONDS
        self._look_cost += (time.thread_time() - began - self._look_cost) / LOOKS_AVERAGED
        if self._lost_since and perf_counter() >= max(
            self._lost_since + UNREADABLE_SECONDS, self._next_search
        ):
            self._search()
        busy = perf_counter() - self._last_play < BUSY_SECONDS
        time.sleep(BUSY_PAUSE if busy else float(np.clip(REST_PER_WORK * self._look_cost, *IDLE_PAUSES)))
        return True

    def _take_in(self) -> None:
        try:
            pixels = self._screen.grab(self._target.area)
        except DesktopError:  # the screen is locked for now
            return
        now, pointer = perf_counter(), self._desktop.pointer()
        trail = self._trail.cells
        self._trail.note(now, self._cell_at(pointer.point))
        if self._trail.cells != trail:
            self._last_play = now
        if self._pixels is None or not np.array_equal(pixels, self._pixels):
            self._pixels = pixels
            self._read(now, pixels)
        self.button_down = pointer.pressed
        self._follower.wait(now, pointer.pressed)

    def _read(self, now: float, pixels: Pixels) -> None:
        try:
            reading = self._target.reader.read(pixels, self._mines)
        except VisionError:
            self._lost_since = self._lost_since or now
            self._follower.lose_sight(now, self._trail.cells)
            return
        was_lost, self._lost_since = self._lost_since, None
        if was_lost or reading != self._reading:  # or else only the timer has moved on
            self._reading, self._last_play = reading, now
            self._follower.rule = self._target.rule or Rule.SAFE
            self._follower.see(Sighting(now, reading, self._trail.cells))

    def _search(self) -> None:
        began = time.process_time()
        with suppress(BoardLostError, DesktopError):
            self._target = self._scout.find_again(self._target)
            self._pixels = self._lost_since = None
        self._next_search = perf_counter() + _rest_after(time.process_time() - began)

    def _cell_at(self, point: Point) -> Cell | None:
        grid, reader = self._target.grid, self._target.reader
        if not grid.contains(point):
            return None
        row = (point.y - grid.y) * reader.height // grid.height
        col = (point.x - grid.x) * reader.width // grid.width
        return row, col


def find_board(
    screen: Screen, desktop: Desktop, tell: Tell, patience: float, region: Box | None
) -> FoundBoard:
    """Wait for a board, resting between searches in step with what they cost."""
    rested_at = time.process_time()

    def rest(seconds: float) -> None:
        nonlocal rested_at
        time.sleep(max(seconds, _rest_after(time.process_time() - rested_at)))
        rested_at = time.process_time()

    return BoardLocator(screen, desktop, tell, rest, patience).find(region)


def _rest_after(cpu_seconds: float) -> float:
    return min(REST_PER_WORK * cpu_seconds, LONGEST_SEARCH_REST)
