"""Polling a watched board: quickly while it is being played, cheaply while it is not. It never clicks."""

import operator
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

import numpy as np

from bot.board.rules import Cell, Rule, Status
from bot.desktop.base import DesktopError
from bot.live.found_board import FoundBoard
from bot.live.game_window import GameWindow
from bot.live.locator import BoardLocator, BoardLostError
from bot.live.second_opinion import DOUBT_SECONDS, SecondOpinion
from bot.live.window_position import DisturbedError
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.reading import Reading, VisionError
from bot.watch.follower import Follower
from bot.watch.frames import Observation
from bot.watch.onsets import TRAIL_SECONDS, onsets_of

BUSY_PAUSE = 0.008  # seconds between two frames while the board is being played
IDLE_PAUSES = 0.02, 0.25  # and the least and the most while it is not
BUSY_SECONDS = 1.0  # after the last sign of play
REST_PER_WORK = 16  # which keeps an idle watch near 6% of a core, however large the board
FRAMES_AVERAGED = 50
LONGEST_SEARCH_REST = 5.0
UNREADABLE_SECONDS = 0.25  # before a board that has not moved is searched for


class GivenTotal(NamedTuple):
    """The user's mine total holds for one size of board: a change of level must not inherit it."""

    mines: int | None
    size: str

    def on(self, board: FoundBoard) -> int | None:
        return self.mines if board.reader.lattice.size == self.size else None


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

    def __init__(self, window: GameWindow, follower: Follower, total: GivenTotal) -> None:
        self.window, self._follower, self._total = window, follower, total
        self.in_view = self.button_down = False
        self._trail = PointerTrail()
        self._next_search = self._last_play = self._last_seen = 0.0
        self._rested_at = time.thread_time()
        self._frame_cost = 0.0  # in CPU seconds, smoothed, as the clock of Windows counts 16 ms at a time

    def follow(self) -> Iterator[None]:
        """Yields after each frame, and while the board is lost, until the game's window closes."""
        while self.window.is_open:
            with suppress(DisturbedError):  # it has moved, or the screen is locked for now
                yield from self._follow_in_place()
            self.in_view = False
            yield
            if not self.window.move_along() and perf_counter() >= self._next_search:
                self._search()
            self.window.locator.pause(BUSY_PAUSE if perf_counter() >= self._next_search else self._rest())

    def _follow_in_place(self) -> Iterator[None]:
        window, board = self.window, self.window.board
        window.check_unmoved()
        mines, visits = self._total.on(board), np.zeros(board.reader.lattice.shape)
        opinion, asked_about, clicked = SecondOpinion(board.lattice_in_area), None, self._trail.cells

        def read(pixels: Pixels) -> Reading | None:
            board.note_pointer(window.desktop)
            return opinion.on(board.read(pixels, mines), pixels, clicked)

        def may_read_better(reading: Reading | None) -> bool:
            return board.may_read_better(reading) or (reading is not None and reading is asked_about)

        for frame in window.frames.poll(read, operator.eq, self._rest, may_read_better):
            now, pointer, trail = perf_counter(), window.desktop.pointer(), self._trail.cells
            window.check_unmoved()
            self._trail.note(now, cell := board.cells.cell_at(pointer.point))
            # A reader that learns weighs a person's marks itself.
            if frame.content and frame.content.doubtful and not (board.learner or pointer.pressed):
                if not frame.still:
                    clicked = self._trail.cells
                elif frame.still > DOUBT_SECONDS and frame.content != asked_about:
                    opinion.ask(frame.pixels)
                    asked_about = frame.content
            if cell:
                visits[cell] = now
            self.in_view, self.button_down = frame.content is not None, pointer.pressed
            if self._trail.cells != trail:
                self._last_play = now
            if frame.content is None:
                self._follower.lose_view(now, self._trail.cells)
            elif not frame.still:
                self._last_play, self._follower.rule = now, board.rule or Rule.SAFE
                onsets = onsets_of(board.learner.changed_since, visits) if board.learner else None
                self._follower.see(Observation(now, frame.content, self._trail.cells, onsets))
            self._follower.wait(now, pointer.pressed)
            yield
            is_new = frame.content is not None and frame.content.status is Status.READY
            if is_new and board.is_unfamiliar and not board.learner and now >= self._next_search:
                return  # a search gives the reader that learns from a fresh board
            if frame.content and not _has_lost_an_edge(frame.content):
                self._last_seen = now
            elif frame.still > UNREADABLE_SECONDS and now >= self._next_search:
                return

    def _rest(self, _frame: object = None) -> float:
        before, self._rested_at = self._rested_at, time.thread_time()
        self._frame_cost += (self._rested_at - before - self._frame_cost) / FRAMES_AVERAGED
        busy = perf_counter() - self._last_play < BUSY_SECONDS
        return BUSY_PAUSE if busy else float(np.clip(REST_PER_WORK * self._frame_cost, *IDLE_PAUSES))

    def _search(self) -> None:
        began = time.process_time()
        with suppress(VisionError, DisturbedError, DesktopError, BoardLostError):
            self.window.find_again(perf_counter())
            self._last_play = perf_counter()
        # The first searches may catch a new level half drawn, so they follow each other quickly.
        now = perf_counter()
        self._next_search = now + min(_rest_after(time.process_time() - began), (now - self._last_seen) / 2)
        self._rested_at = time.thread_time()


def find_board(locator: BoardLocator, region: Box | None) -> FoundBoard:
    """Wait for a board, resting between searches in step with what they cost."""
    rested_at = time.process_time()

    def rest(seconds: float) -> None:
        nonlocal rested_at
        locator.pause(max(seconds, _rest_after(time.process_time() - rested_at)))
        rested_at = time.process_time()

    return replace(locator, pause=rest).find(region)


def _has_lost_an_edge(reading: Reading) -> bool:
    """Whether a whole outer row or column cannot be read, as when a smaller board takes the place."""
    if not reading.doubtful:
        return False
    doubtful = Observation(0.0, reading).doubtful
    return bool(doubtful[[0, -1]].all(axis=1).any() or doubtful[:, [0, -1]].all(axis=0).any())


def _rest_after(cpu_seconds: float) -> float:
    return min(REST_PER_WORK * cpu_seconds, LONGEST_SEARCH_REST)
