"""What playing, watching and learning have in common."""

import threading
from collections import Counter

from bot.board.record import GameRecord, Result
from bot.games.log.game_log import GameLog
from bot.games.review.guesses import review
from bot.live.events import GameFinished, Reporter
from bot.live.waiting_log import WaitingLog


class Session:
    """Its `run` blocks, prints nothing, and hands each event to `report`. It runs once."""

    def __init__(self, report: Reporter) -> None:
        self._report = report
        self._stop_asked = threading.Event()
        self._guesses = 0
        self.results: Counter[Result] = Counter()  # totals only, so that a night's run does not grow

    def stop(self) -> None:
        """From any thread. `run` logs the game under way, and raises `Stopped` before its next click."""
        self._stop_asked.set()

    def _log_game(self, record: GameRecord, log: GameLog | WaitingLog) -> None:
        game, log_id = review(record), None
        self._guesses += len(game.guesses) if record.result is not Result.ABORTED else 0
        try:
            log_id = log.add(game)
        finally:  # a full disk must not hide the result
            self.results[record.result] += 1
            self._report(GameFinished(game, self.results.total(), log_id))
