"""A player's time on each pattern, week by week, in drills and in real games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from bot.board.patterns import Pattern
from bot.games.log.game_log import GameLog
from bot.games.time_lost import timed_games
from bot.practice.drill_history import read_answers
from bot.practice.drill_sources import all_modes

WEEKS = 8
GAMES_A_WEEK = 30  # the latest of each


class PatternTime(NamedTuple):
    seconds: float  # the median
    times: int


class Week(NamedTuple):
    monday: date
    drills: dict[Pattern, PatternTime]  # of the right answers
    games: dict[Pattern, PatternTime]


def weekly_progress(player: str | None, today: date) -> list[Week]:
    """The oldest week first."""
    answers, weeks = read_answers(player), []
    with GameLog(writing=False) as log:
        for ago in reversed(range(WEEKS)):
            monday = today - timedelta(today.weekday(), weeks=ago)
            sunday = monday + timedelta(6)
            drills = [each for each in answers if monday <= date.fromtimestamp(each.time) <= sunday]
            games = timed_games(log, replace(all_modes(player), since=monday, until=sunday), GAMES_A_WEEK)
            in_drills = _by_pattern((each.pattern, each.seconds) for each in drills if each.right)
            in_games = _by_pattern((pause.cause, pause.seconds) for game in games for pause in game.pauses)
            weeks.append(Week(monday, in_drills, in_games))
    return weeks


def _by_pattern(times: Iterable[tuple[object, float]]) -> dict[Pattern, PatternTime]:
    grouped = defaultdict(list)
    for cause, seconds in times:
        if isinstance(cause, Pattern):
            grouped[cause].append(seconds)
    return {pattern: PatternTime(median(each), len(each)) for pattern, each in grouped.items()}
