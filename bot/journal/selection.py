"""Choosing games from the log by date, level and player."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from bot.board.rules import BoardSpec, Level
from bot.journal.log import GameLog

EARLIEST_DAY, LATEST_DAY = date(1971, 1, 1), date(2999, 1, 1)  # Windows has no local time far outside these


class GameRow(NamedTuple):
    """A row of the `games` table."""

    id: int
    started: float
    player: str
    demo: bool
    skin: str
    width: int
    height: int
    mines: int | None
    mines_source: str | None
    rule: str
    version: str
    strength: str | None
    result: str
    reason: str | None
    joined_midway: bool
    seconds: float
    clicks: int
    guesses: int
    guesses_without_total: int
    needless_guesses: int
    dead_guesses: int
    luck: float
    luck_variance: float
    bbbv: int | None
    bbbv_done: int | None
    bbbv_per_second: float | None
    ioe: float | None

    @property
    def level(self) -> str:
        return level_name(self.width, self.height, self.mines)


# As JSON and CSV name the columns. SQL and Python names cannot start with a digit.
FIELD_NAMES = [name.replace("bbbv", "3bv") for name in GameRow._fields]


@dataclass(frozen=True)
class Selection:
    since: date | None = None  # both days are local, and included
    until: date | None = None
    level: Level | None = None
    player: str | None = None
    demo: bool = False


def select(log: GameLog, selection: Selection) -> list[GameRow]:
    """The chosen games, in the order in which they were logged."""
    rows = log.query(
        f"SELECT {', '.join(GameRow._fields)} FROM games"
        " WHERE demo = ? AND started >= ? AND started < ? AND player = coalesce(?, player) ORDER BY id",
        [
            selection.demo,
            _midnight(selection.since) if selection.since else float("-inf"),
            _midnight(selection.until, days_later=1) if selection.until else float("inf"),
            selection.player,
        ],
    )
    games = list(map(GameRow._make, rows))
    return [game for game in games if game.level == selection.level] if selection.level else games


def count_games(log: GameLog, demo: bool) -> int:
    return int(log.query("SELECT count(*) FROM games WHERE demo = ?", [demo])[0][0])


@cache
def level_name(width: int, height: int, mines: int | None) -> str:
    """
    >>> level_name(8, 8, 10), level_name(10, 10, 10), level_name(10, 10, None)
    ('beginner', '10x10/10', '10x10/?')
    """
    if mines is None or mines >= width * height:
        return f"{width}x{height}/?"
    spec = BoardSpec(width, height, mines)
    return str(spec.level or spec)


def local_time(started: float) -> str:
    """In the form that spreadsheets read as a time in every country."""
    return datetime.fromtimestamp(started).isoformat(" ", "seconds")


def _midnight(day: date, days_later: int = 0) -> float:
    day = min(max(day, EARLIEST_DAY), LATEST_DAY)
    return datetime.combine(day + timedelta(days_later), time.min).timestamp()
