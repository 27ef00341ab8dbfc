"""Choosing games from the log by date, level and player."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from bot.board.rules import BoardSpec, Level
from bot.journal.log import GameLog

EARLIEST_DAY, LATEST_DAY = date(1971, 1, 1), date(2999, 1, 1)  # Windows has no local time far outside these


# The columns of `games` that lists and spreadsheets give. Later releases add to the end.
_COLUMNS = """id started player level demo skin width height mines mines_source rule version strength result
    reason joined_midway seconds clicks guesses guesses_without_total needless_guesses dead_guesses
    luck luck_variance bbbv bbbv_done bbbv_per_second ioe"""
COLUMNS = _COLUMNS.split()
FIELD_NAMES = [name.replace("bbbv", "3bv") for name in COLUMNS]  # a name in SQL cannot start with a digit


@dataclass(frozen=True)
class Selection:
    since: date | None = None  # both days are local, and included
    until: date | None = None
    level: Level | None = None
    player: str | None = None
    demo: bool = False


def select(log: GameLog, selection: Selection, columns: Iterable[str]) -> Iterator[Any]:
    """These columns, or expressions of them, for the chosen games in the order in which they were logged."""
    log.define("level_name", level_name)
    return log.rows(
        f"SELECT {', '.join(columns)} FROM (SELECT *, level_name(width, height, mines) AS level FROM games)"
        " WHERE demo = ?1 AND started >= ?2 AND started < ?3"
        " AND (?4 IS NULL OR player = ?4) AND (?5 IS NULL OR level = ?5) ORDER BY id",
        [
            selection.demo,
            _midnight(selection.since) if selection.since else float("-inf"),
            _midnight(selection.until, days_later=1) if selection.until else float("inf"),
            selection.player,
            selection.level,
        ],
    )


def latest(log: GameLog, selection: Selection, count: int) -> list[dict[str, Any]]:
    rows = deque(select(log, selection, COLUMNS), maxlen=min(count, sys.maxsize))
    return [dict(zip(FIELD_NAMES, row, strict=True)) for row in rows]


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
