"""What a set of logged games adds up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean, median
from typing import NamedTuple

from bot.board.rates import Z_95, Rate
from bot.board.record import Result
from bot.board.rules import MAX_SIDE, Level
from bot.journal.selection import GameRow

POINTS_OVER_TIME = 30
FEWEST_GAMES_A_POINT = 10


class GuessCounts(NamedTuple):
    """The guesses in games of one result."""

    histogram: list[int]  # how many games had 0, 1, 2...
    mean: float | None
    mean_without_total: float | None


class Times(NamedTuple):
    """Of the wins that were seen from their first click."""

    best_seconds: float | None
    median_seconds: float | None
    mean_bbbv_per_second: float | None
    mean_ioe: float | None


class Statistics:
    """Aborted games are counted, and stay out of everything else."""

    def __init__(self, games: Sequence[GameRow]) -> None:
        by_result: dict[str, list[GameRow]] = {result: [] for result in Result}
        for game in games:
            by_result[game.result].append(game)
        won, lost = by_result[Result.WON], by_result[Result.LOST]
        self._finished = finished = won + lost
        self.games, self.won, self.lost = len(games), len(won), len(lost)
        self.aborted = len(by_result[Result.ABORTED])
        self.win_rate = Rate(len(won), len(finished))
        self.mean_guesses = _mean(game.guesses for game in finished)
        self.in_wins, self.in_losses = _guess_counts(won), _guess_counts(lost)
        self.needless_guesses = sum(game.needless_guesses for game in finished)
        self.dead_guesses = sum(game.dead_guesses for game in finished)
        self.joined_midway = sum(game.joined_midway for game in finished)
        whole_wins = [game for game in won if not game.joined_midway]
        self.no_guess_rate = Rate(
            sum(not game.guesses for game in whole_wins), len(finished) - self.joined_midway
        )
        self.times = _times(whole_wins)
        self.expected_wins = min(max(len(won) - sum(game.luck for game in finished), 0.0), len(finished))
        self.luck = len(won) - self.expected_wins
        self.luck_margin = Z_95 * sqrt(sum(game.luck_variance for game in finished))

    def over_time(self) -> list[tuple[float, Rate]]:
        """The win rate in equal runs of consecutive games, each with its mean starting time."""
        games = sorted(self._finished, key=lambda game: game.started)
        points = min(max(len(games) // FEWEST_GAMES_A_POINT, 1), POINTS_OVER_TIME, len(games))
        runs = [
            games[len(games) * index // points : len(games) * (index + 1) // points]
            for index in range(points)
        ]
        return [
            (
                fmean([game.started for game in run]),
                Rate(sum(game.result == Result.WON for game in run), len(run)),
            )
            for run in runs
        ]

    def summary(self) -> dict[str, object]:
        """The fields under `--json`."""
        return {
            "games": self.games,
            "won": self.won,
            "lost": self.lost,
            "aborted": self.aborted,
            "win_rate": self.win_rate.value,
            "interval": self.win_rate.interval,
            "mean_guesses": self.mean_guesses,
            "guesses_in_wins": self.in_wins._asdict(),
            "guesses_in_losses": self.in_losses._asdict(),
            "no_guess_rate": self.no_guess_rate.value,
            "needless_guesses": self.needless_guesses,
            "dead_guesses": self.dead_guesses,
            "joined_midway": self.joined_midway,
            "expected_wins": self.expected_wins,
            "luck": self.luck,
            "luck_margin": self.luck_margin,
            "best_seconds": self.times.best_seconds,
            "median_seconds": self.times.median_seconds,
            "mean_3bv_per_second": self.times.mean_bbbv_per_second,
            "mean_ioe": self.times.mean_ioe,
        }


class Group(NamedTuple):
    level: str
    player: str
    statistics: Statistics


def by_level_and_player(games: Iterable[GameRow]) -> list[Group]:
    """The standard levels from the easiest, and then other boards."""
    grouped = defaultdict(list)
    for game in games:
        grouped[game.level, game.player].append(game)
    ranks = {level.value: rank for rank, level in enumerate(Level)}
    keys = sorted(grouped, key=lambda key: (ranks.get(key[0], len(ranks)), key))
    return [Group(*key, Statistics(grouped[key])) for key in keys]


def _guess_counts(games: list[GameRow]) -> GuessCounts:
    counts = Counter(game.guesses for game in games)
    if max(counts, default=0) > MAX_SIDE**2:
        raise ValueError("it has more guesses than any board has cells")
    histogram = [counts[guesses] for guesses in range(max(counts, default=-1) + 1)]
    return GuessCounts(
        histogram, _mean(game.guesses for game in games), _mean(game.guesses_without_total for game in games)
    )


def _times(wins: list[GameRow]) -> Times:
    seconds = [game.seconds for game in wins]
    return Times(
        min(seconds, default=None),
        median(seconds) if seconds else None,
        _mean(game.bbbv_per_second for game in wins),
        _mean(game.ioe for game in wins),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
