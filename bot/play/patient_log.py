"""The player's log. While another program holds it, a finished game waits on disk."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.games.log.database import LogBusyError
from bot.games.log.game_log import GameLog
from bot.games.log.rows import GameRows, rows_of
from bot.games.review.opening_key import opening_key
from bot.games.review.reviewed_game import ReviewedGame
from bot.live.events import Notice, Reporter, Topic
from bot.live.waiting_log import WaitingLog
from bot.records.bot_games import BotGames
from bot.support.errors import SweepbotError
from bot.support.paths import data_folder, write_file

_VERSION = 1


class PatientLog(WaitingLog):
    """`on_wait` is called between tries, and may raise: the game is then logged by the next run."""

    def __init__(self, path: Path | None, report: Reporter, on_wait: Callable[[], object]) -> None:
        self._on_wait = on_wait
        self._name = str(path.resolve()) if path else None
        self._folder = data_folder() / "waiting-games"
        super().__init__(path, report)

    def add(self, game: ReviewedGame) -> int:
        rows, record = rows_of(game), game.record
        if rows.replay["layout"] and not record.demo:
            BotGames().add(rows.replay["layout"], None if record.joined_midway else record.seconds)
        elif not record.demo and (opening := opening_key(record)):  # its mines never showed
            BotGames().add(opening, record.moves[-1].seconds)
        with suppress(LogBusyError):
            return self._opened().add_rows(rows)
        file = self._folder / f"{time.time_ns()}.json"
        content = {"version": _VERSION, "log": self._name, "rows": rows}
        write_file(file, json.dumps(content, default=lambda blob: {"hex": blob.hex()}).encode())
        with suppress(OSError):  # the game matters more than a terminal that has closed
            self._report(Notice(Topic.LOG_BUSY))
        while True:
            self._on_wait()
            with suppress(LogBusyError):
                return _add_once(self._opened(), rows, file)

    def _opened(self) -> GameLog:
        if self._log is None:
            self._add_waiting(super()._opened())
        return super()._opened()

    def _add_waiting(self, log: GameLog) -> None:
        for file in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValueError, LookupError, TypeError, SweepbotError):  # it stays where it is
                content = json.loads(file.read_bytes(), object_hook=_unpacked)
                if (content["version"], content["log"]) == (_VERSION, self._name):
                    _add_once(log, GameRows(*content["rows"]), file)


def _unpacked(fields: dict[str, str]) -> object:
    return bytes.fromhex(fields["hex"]) if "hex" in fields else fields


def _add_once(log: GameLog, rows: GameRows, file: Path) -> int:
    """Another run may have taken it up meanwhile."""
    with log.transaction():
        known = log.query(
            "SELECT id FROM games WHERE started = ? AND source = 'play'", [rows.game["started"]]
        )
        game_id = known[0][0] if known else log.add_rows(rows)
    file.unlink(missing_ok=True)
    return int(game_id)
