"""A whole watch: one thread keeps polling, one works out and logs each game, and one gives the hints."""

import gc
import getpass
import sys
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, sleep

from bot.board.position import Position
from bot.board.record import BOT
from bot.desktop.base import Desktop
from bot.desktop.capture import Screen
from bot.games.review.guesses import warm_up
from bot.live.events import BoardFound, Notice, PositionSeen, Reporter, SessionEvent, Topic
from bot.live.game_window import GameWindow
from bot.live.locator import BoardLocator, BoardLostError
from bot.live.session import Session
from bot.live.stop import ON_REQUEST, Stopped
from bot.live.waiting_log import WaitingLog
from bot.live.window_position import CLOSED
from bot.solver.moves import warm_up as warm_up_advice
from bot.support.geometry import Box
from bot.support.language import _
from bot.watch.follower import Follower
from bot.watch.hints import Hints, Job
from bot.watch.observer import BoardObserver, GivenTotal, find_board
from bot.watch.watched_game import WatchedGame

_STOP_CHECK_SECONDS = 0.1


@dataclass(frozen=True)
class WatchSettings:
    player: str
    games: int | None = None  # None: until stopped
    mines: int | None = None  # of the first board, and of any other of its size
    region: Box | None = None
    hints: bool = False
    patience: float = 60.0  # seconds to wait for a board


def default_player() -> str:
    """The user's name on this machine."""
    try:
        user = getpass.getuser()
    except (OSError, KeyError, ImportError):  # which of these depends on the system
        user = BOT
    return "player" if user == BOT else user


class _EnoughGames(Exception):
    """Ends the polling, wherever it is waiting."""


class _Worker:
    """A thread that does jobs in order. One that fails does not stop the rest."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._jobs: deque[Future[None]] = deque()

    def later(self, job: Job) -> None:
        self._jobs.append(self._thread.submit(job))

    def check(self) -> None:
        """Raises here what failed there, such as a full disk."""
        while self._jobs and self._jobs[0].done():
            self._jobs.popleft().result()

    def catch_up(self) -> None:
        wait(self._jobs)

    def close(self) -> None:
        self._thread.shutdown()
        self.check()


class WatchSession(Session):
    """`PositionSeen` and `HintWithdrawn` come from the polling thread, so their handlers must be quick."""

    def __init__(self, settings: WatchSettings, report: Reporter, log_file: Path | None = None) -> None:
        super().__init__(report)
        self._settings, self._log_file = settings, log_file
        self._reviewer, self._adviser = _Worker(), _Worker()
        self._hints = Hints(report, self._adviser.later)
        self._hints_on = settings.hints
        self._seen: PositionSeen | None = None
        self._hints_begun = self._counter_told = False

    def set_hints(self, on: bool) -> None:
        """From any thread. A game is logged as hinted if hints were on at any time while it was under way."""
        self._hints_on = on

    def run(self, screen: Screen, desktop: Desktop) -> None:
        """However it ends, every game seen is in the log first, and one under way as aborted."""
        locator = BoardLocator(screen, desktop, self._report, self._pause, self._settings.patience)
        with ExitStack() as stack:
            log = stack.enter_context(closing(WaitingLog(self._log_file, self._report)))
            follower = Follower(lambda game: self._reviewer.later(lambda: self._finish(game, log)))
            stack.callback(self._reviewer.close)
            stack.callback(self._adviser.close)
            stack.callback(self._hints.follow, None)
            stack.callback(follower.stop, _("the watch was stopped"))
            with suppress(_EnoughGames):
                self._watch_boards(locator, follower)

    def _watch_boards(self, locator: BoardLocator, follower: Follower) -> None:
        settings = self._settings
        board = find_board(locator, settings.region)
        total = GivenTotal(settings.mines, board.reader.lattice.size)
        self._reviewer.later(self._get_ready)
        while True:
            self._follow(BoardObserver(GameWindow(locator, board), follower, total), follower)
            self._report(Notice(Topic.WINDOW_CLOSED))
            try:
                board = find_board(locator, settings.region)
            except BoardLostError:
                self._reviewer.catch_up()
                if settings.games not in (None, self.results.total()):
                    raise
                return  # closing the game is the natural way to end an open watch

    def _get_ready(self) -> None:
        """The polling has begun already, in case the player does not wait."""
        warm_up()
        if self._hints_on:
            warm_up_advice()
        self._report(Notice(Topic.WATCHING, self._settings.player))

    def _follow(self, observer: BoardObserver, follower: Follower) -> None:
        """Until the game's window closes."""
        window = observer.window
        for _frame in observer.follow():
            hints_on = self._hints_on
            if hints_on:
                self._begin_hints()
                follower.mark_hinted()
            in_view = observer.in_view and not (hints_on and window.covers(window.board.grid))
            if not (in_view and observer.button_down):  # a tile held down can pass for a zero
                self._show(PositionSeen(follower.position if in_view else None, window.board.cells))
            self._hints.follow(self._seen if hints_on else None)
        follower.stop(CLOSED)

    def _begin_hints(self) -> None:
        if not self._hints_begun:
            self._hints_begun = True
            self._report(Notice(Topic.HINTS_FORBIDDEN))

    def _show(self, seen: PositionSeen) -> None:
        if seen != self._seen:
            self._note_counter(seen.position)
            self._seen = seen
            self._report(seen)

    def _note_counter(self, position: Position | None) -> None:
        dropped = position.total.dropped_counter if position and self._settings.mines is None else None
        if dropped is not None and not self._counter_told:
            self._counter_told = True
            self._report(Notice(Topic.COUNTER_DROPPED, dropped))

    def _pause(self, seconds: float) -> None:
        """Only `stop` ends it: Escape and the mouse belong to the player."""
        until = perf_counter() + seconds
        while not self._stop_asked.is_set():
            self._reviewer.check()
            self._adviser.check()
            if self.results.total() == self._settings.games:
                raise _EnoughGames
            if (left := until - perf_counter()) <= 0:
                return
            sleep(min(left, _STOP_CHECK_SECONDS))
        raise Stopped(ON_REQUEST)

    def _finish(self, watched: WatchedGame, log: WaitingLog) -> None:
        if self.results.total() != self._settings.games and (record := watched.record(self._settings.player)):
            self._log_game(record, log)
            self._note_counter(record.start)


def tune_process(event: SessionEvent) -> None:
    """For a front that owns its process, to call with each event. It keeps the polling from stalling."""
    if isinstance(event, BoardFound):
        sys.setswitchinterval(0.001)  # so that reviewing one game does not hold up watching the next
    elif isinstance(event, Notice) and event.topic is Topic.WATCHING:
        gc.freeze()  # or else each full collection walks numba's objects
