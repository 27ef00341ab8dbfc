"""Choosing games from the log and putting them in order."""

import json
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any

from bot.board.record import Mode, Result
from bot.board.rules import BoardSpec
from bot.games.log.game_log import GameLog

EARLIEST_DAY, LATEST_DAY = date(1971, 1, 1), date(2999, 1, 1)  # Windows has no local time far outside these


# The columns of `games` that lists and spreadsheets give. Later releases add to the end.
_COLUMNS = """id started player level demo skin width height mines mines_source rule version strength result
    reason joined_midway seconds clicks guesses guesses_without_total needless_guesses dead_guesses
    luck luck_variance bbbv bbbv_done bbbv_per_second ioe source hinted style loss missed_patterns
    early_guesses mode dated flags effective_clicks path"""
COLUMNS = _COLUMNS.split()
_WORKED_OUT = {
    "level": "level_name(width, height, mines) AS level",
    "mode": "coalesce(mode, 'standard') AS mode",  # an upgraded game's may be unknown
}
FIELD_NAMES = [name.replace("bbbv", "3bv") for name in COLUMNS]  # a name in SQL cannot start with a digit


@dataclass(frozen=True)
class Selection:
    since: date | None = None  # both days are local, and included
    until: date | None = None
    level: str | None = None  # as `level_name` gives it
    player: str | None = None
    demo: bool = False
    source: str | None = None  # one of `Source`
    result: Result | None = None
    needless: bool = False  # only games with a needless guess
    mode: str | None = Mode.STANDARD  # one of `Mode`, or None for all


def select(log: GameLog, selection: Selection, columns: Iterable[str], order: str = "id") -> Iterator[Any]:
    """These columns, or expressions of them, for the chosen games. By default in the order of logging."""
    return _games(
        log,
        columns,
        "demo = ?1 AND started >= ?2 AND started < ?3 AND (?4 IS NULL OR player = ?4)"
        " AND (?5 IS NULL OR level = ?5) AND (?6 IS NULL OR source = ?6) AND (?7 IS NULL OR result = ?7)"
        f" AND coalesce(needless_guesses, 0) >= ?8 AND (?9 IS NULL OR mode = ?9) ORDER BY {order}",
        [
            selection.demo,
            _midnight(selection.since) if selection.since else float("-inf"),
            _midnight(selection.until, days_later=1) if selection.until else float("inf"),
            selection.player and log.player_called(selection.player),
            selection.level,
            selection.source,
            selection.result,
            selection.needless,
            selection.mode,
        ],
    )


def sorted_ids(log: GameLog, selection: Selection, field: str = "id", descending: bool = False) -> list[int]:
    """`field` is one of `FIELD_NAMES`. Games that have no such figure come last."""
    column, direction = COLUMNS[FIELD_NAMES.index(field)], "DESC" if descending else "ASC"
    order = f"{column} COLLATE NOCASE {direction} NULLS LAST, id {direction}"
    return [game_id for (game_id,) in select(log, selection, ["id"], order)]


def games_by_id(log: GameLog, game_ids: Sequence[int]) -> dict[int, dict[str, Any]]:
    """The `FIELD_NAMES` of those of these games that are still there."""
    rows = _games(log, COLUMNS, "id IN (SELECT value FROM json_each(?))", [json.dumps(list(game_ids))])
    return {row[0]: dict(zip(FIELD_NAMES, row, strict=True)) for row in rows}


def players_and_levels(log: GameLog, demo: bool = False) -> tuple[list[str], list[str]]:
    """What a selection can choose from, the most played first."""
    players, levels = Counter[str](), Counter[str]()
    query = "SELECT player, width, height, mines, count(*) FROM games WHERE demo = ? GROUP BY 1, 2, 3, 4"
    for player, *board, count in log.rows(query, [demo]):
        players[player] += count
        levels[level_name(*board)] += count
    return list(dict(players.most_common())), list(dict(levels.most_common()))


def latest(log: GameLog, selection: Selection, count: int) -> list[dict[str, Any]]:
    rows = deque(select(log, selection, COLUMNS), maxlen=min(count, sys.maxsize))
    return [dict(zip(FIELD_NAMES, row, strict=True)) for row in rows]


def count_games(log: GameLog, demo: bool) -> int:
    return int(log.query("SELECT count(*) FROM games WHERE demo = ?", [demo])[0][0])


def count_modes(log: GameLog, selection: Selection) -> Counter[Mode]:
    """Of the games that would be chosen, were it not for their mode."""
    counts = Counter(mode for (mode,) in select(log, replace(selection, mode=None), ["mode"]))
    return Counter({Mode(mode): count for mode, count in counts.items()})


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


def _games(log: GameLog, columns: Iterable[str], condition: str, values: Sequence[object]) -> Iterator[Any]:
    log.define("level_name", level_name)
    with_level = f"SELECT {', '.join(_WORKED_OUT.get(name, name) for name in COLUMNS)} FROM games"
    return log.rows(f"SELECT {', '.join(columns)} FROM ({with_level}) WHERE {condition}", values)


def _midnight(day: date, days_later: int = 0) -> float:
    day = min(max(day, EARLIEST_DAY), LATEST_DAY)
    return datetime.combine(day + timedelta(days_later), time.min).timestamp()
