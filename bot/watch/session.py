"""A whole watch: one thread keeps looking while another works out, logs and reports each game."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from bot.board.position import Position
from bot.capture import Screen
from bot.desktop.base import Desktop
from bot.geometry import Box
from bot.journal.log import GameLog
from bot.journal.reviewed import ReviewedGame
from bot.live.locator import BoardLostError
from bot.live.window_position import CLOSED
from bot.review.judging import review, warm_up
from bot.solver.analysis import Analysis, analyze
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.watch.following import Follower
from bot.watch.observer import BoardObserver, find_board
from bot.watch.watched_game import WatchedGame


@dataclass(frozen=True)
class WatchSettings:
    player: str
    games: int | None = None  # None: until stopped
    mines: int | None = None
    region: Box | None = None
    hints: bool = False
    patience: float = 60.0  # seconds to wait for a board


class Audience(Protocol):
    def tell(self, message: str) -> None: ...

    def game_logged(self, game_id: int, game: ReviewedGame) -> None: ...

    def hint(self, position: Position, analysis: Analysis) -> None: ...


class Watch:
    """All solving, logging and reporting is done on a helper thread, so that no click is missed meanwhile."""

    def __init__(self, settings: WatchSettings, log: GameLog, audience: Audience) -> None:
        self._settings, self._log, self._audience = settings, log, audience
        self._helper = ThreadPoolExecutor(max_workers=1)
        self._jobs: list[Future[None]] = []
        self._follower = Follower(lambda game: self._later(lambda: self._log_game(game)))
        self._logged = 0
        self._hinted: Position | None = None

    def run(self, screen: Screen, desktop: Desktop) -> None:
        """However it ends, every game seen is in the log first, and one under way as aborted."""
        try:
            with self._helper:
                try:
                    self._watch_boards(screen, desktop)
                finally:
                    self._follower.stop("the watch was stopped")
        finally:
            self._collect_jobs()

    def _watch_boards(self, screen: Screen, desktop: Desktop) -> None:
        settings, tell = self._settings, self._audience.tell
        target = find_board(screen, desktop, tell, settings.patience, settings.region)
        self._later(self._get_ready)
        while self._follow(BoardObserver(screen, desktop, self._follower, target, settings.mines)):
            tell(CLOSED)
            try:
                target = find_board(screen, desktop, tell, settings.patience, settings.region)
            except BoardLostError:
                if settings.games:
                    raise
                return  # closing the game is the natural way to end an open watch

    def _get_ready(self) -> None:
        """The looking has begun already, in case the player does not wait."""
        warm_up()
        gc.freeze()  # or else each full collection stalls the looking while it walks numba's objects
        self._audience.tell(f"Watching {self._settings.player} play. The mouse is yours; Ctrl+C here stops.")

    def _follow(self, lookout: BoardObserver) -> bool:
        """True if the window closed while more games were wanted."""
        while self._wants_more():
            if not lookout.look():
                self._follower.stop(CLOSED)
                wait(self._jobs)
                return self._wants_more()
            # A tile held down can pass for a zero, and prove things that are not so.
            if self._settings.hints and not self._jobs and not lookout.button_down:
                self._offer_hint(self._follower.position)
        return False

    def _wants_more(self) -> bool:
        self._collect_jobs()
        return self._logged != self._settings.games

    def _later(self, job: Callable[[], None]) -> None:
        self._jobs.append(self._helper.submit(job))

    def _collect_jobs(self) -> None:
        """Raises here what failed on the helper thread, such as a full disk."""
        while self._jobs and self._jobs[0].done():
            self._jobs.pop(0).result()

    def _log_game(self, watched: WatchedGame) -> None:
        if self._logged != self._settings.games and (record := watched.record(self._settings.player)):
            game = review(record)
            self._audience.game_logged(self._log.add(game), game)
            self._logged += 1

    def _offer_hint(self, position: Position | None) -> None:
        if position and position != self._hinted:
            self._hinted = position
            self._later(lambda: self._hint(position))

    def _hint(self, position: Position) -> None:
        with suppress(ImpossiblePositionError):  # caught half drawn; the next frame will do
            self._audience.hint(position, analyze(position))
