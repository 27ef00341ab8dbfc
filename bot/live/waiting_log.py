"""A log that makes games wait for as long as another program holds it."""

from contextlib import ExitStack, suppress
from pathlib import Path

from bot.games.log.database import LogBusyError
from bot.games.log.game_log import GameLog
from bot.games.review.reviewed_game import ReviewedGame
from bot.live.events import Notice, Reporter, Topic

_TRY_SECONDS = 1.0


class WaitingLog:
    def __init__(self, path: Path | None, report: Reporter) -> None:
        self._path, self._report = path, report
        self._closing = ExitStack()
        self._log: GameLog | None = None
        with suppress(LogBusyError):  # any other fault is told now, and not after the first game
            self._opened()

    def add(self, game: ReviewedGame) -> int:
        with suppress(LogBusyError):
            return self._opened().add(game)
        with suppress(OSError):  # the game matters more than a terminal that has closed
            self._report(Notice(Topic.LOG_BUSY))
        while True:
            with suppress(LogBusyError):
                return self._opened().add(game)

    def close(self) -> None:
        self._closing.close()

    def _opened(self) -> GameLog:
        self._log = self._log or self._closing.enter_context(GameLog(self._path, patience=_TRY_SECONDS))
        return self._log
