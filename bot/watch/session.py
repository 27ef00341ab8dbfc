"""A whole watch: one thread keeps polling while another works out, logs and reports each game."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, sleep

from bot.board.position import Position
from bot.capture import Screen
from bot.desktop.base import Desktop
from bot.geometry import Box
from bot.journal.log import GameLog
from bot.live.events import Hinted, Notice, PositionSeen, Reporter, Topic
from bot.live.locator import BoardLocator, BoardLostError
from bot.live.session import Session
from bot.live.stop import ON_REQUEST, Stopped
from bot.live.window_position import CLOSED
from bot.review.judging import warm_up
from bot.solver.analysis import analyze
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.watch.following import Follower
from bot.watch.observer import BoardObserver, find_board
from bot.watch.watched_game import WatchedGame

_THREAD_TURN_SECONDS = 0.001  # so that reviewing one game does not hold up watching the next
_STOP_CHECK_SECONDS = 0.1


@dataclass(frozen=True)
class WatchSettings:
    player: str
    games: int | None = None  # None: until stopped
    mines: int | None = None
    region: Box | None = None
    hints: bool = False
    patience: float = 60.0  # seconds to wait for a board


class WatchSession(Session):
    """Solving and logging, and their events, are on a second thread, so that no click is missed meanwhile."""

    def __init__(self, settings: WatchSettings, report: Reporter, log_file: Path | None = None) -> None:
        super().__init__(report)
        self._settings, self._log_file = settings, log_file
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._jobs: list[Future[None]] = []
        self._seen: PositionSeen | None = None
        self._hint_due = self._counter_told = False

    def run(self, screen: Screen, desktop: Desktop) -> None:
        """However it ends, every game seen is in the log first, and one under way as aborted."""
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        locator = BoardLocator(screen, desktop, self._report, self._pause, self._settings.patience)
        try:
            with GameLog(self._log_file) as log, self._worker:
                follower = Follower(lambda game: self._later(lambda: self._finish(game, log)))
                try:
                    self._watch_boards(locator, follower)
                finally:
                    follower.stop("the watch was stopped")
        finally:
            self._collect_jobs()

    def _watch_boards(self, locator: BoardLocator, follower: Follower) -> None:
        settings = self._settings
        board = find_board(locator, settings.region)
        self._later(self._get_ready)
        while self._follow(BoardObserver(locator, follower, board, settings.mines), follower):
            self._report(Notice(Topic.WINDOW_CLOSED))
            try:
                board = find_board(locator, settings.region)
            except BoardLostError:
                if settings.games:
                    raise
                return  # closing the game is the natural way to end an open watch

    def _get_ready(self) -> None:
        """The polling has begun already, in case the player does not wait."""
        warm_up()
        gc.freeze()  # or else each full collection stalls the polling while it walks numba's objects
        self._report(Notice(Topic.WATCHING, self._settings.player))

    def _follow(self, observer: BoardObserver, follower: Follower) -> bool:
        """True if the window closed while more games were wanted."""
        for _ in observer.follow():
            if not self._wants_more():
                return False
            if not (observer.button_down and observer.in_view):  # a tile held down can pass for a zero
                self._show(PositionSeen(follower.position if observer.in_view else None, observer.board.grid))
        follower.stop(CLOSED)
        wait(self._jobs)
        return self._wants_more()

    def _show(self, seen: PositionSeen) -> None:
        if seen != self._seen:
            self._note_counter(seen.position)
            self._seen, self._hint_due = seen, self._settings.hints
            self._report(seen)
        if self._hint_due and (position := seen.position) and not self._jobs:
            self._hint_due = False
            self._later(lambda: self._hint(position, seen.box))

    def _note_counter(self, position: Position | None) -> None:
        dropped = position.total.dropped_counter if position and self._settings.mines is None else None
        if dropped is not None and not self._counter_told:
            self._counter_told = True
            self._report(Notice(Topic.COUNTER_DROPPED, dropped))

    def _wants_more(self) -> bool:
        self._collect_jobs()
        return self.results.total() != self._settings.games

    def _pause(self, seconds: float) -> None:
        """Only `stop` ends it: Escape and the mouse belong to the player."""
        until = perf_counter() + seconds
        while not self._stop_asked.is_set():
            if (left := until - perf_counter()) <= 0:
                return
            sleep(min(left, _STOP_CHECK_SECONDS))
        raise Stopped(ON_REQUEST)

    def _later(self, job: Callable[[], None]) -> None:
        self._jobs.append(self._worker.submit(job))

    def _collect_jobs(self) -> None:
        """Raises here what failed on the second thread, such as a full disk."""
        while self._jobs and self._jobs[0].done():
            self._jobs.pop(0).result()

    def _finish(self, watched: WatchedGame, log: GameLog) -> None:
        if self.results.total() != self._settings.games and (record := watched.record(self._settings.player)):
            self._note_counter(record.start)
            self._log_game(record, log)

    def _hint(self, position: Position, box: Box) -> None:
        with suppress(ImpossiblePositionError):  # caught half drawn; the next frame will do
            self._report(Hinted(position, analyze(position), box))
