"""What a set of logged games adds up to."""

from collections import Counter, defaultdict
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.patterns import Pattern
from bot.board.rates import Z_95, Rate
from bot.board.record import Result
from bot.board.rules import MAX_SIDE, Level
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, select
from bot.games.review.reviewed_game import AVOIDABLE_LOSSES, Loss

POINTS_OVER_TIME = 30
FEWEST_GAMES_A_POINT = 10

Games = NDArray[np.void]  # of GAME; what is not known is nan
GAME = np.dtype(
    [(name, object) for name in ("level", "player", "result", "loss", "missed_patterns")]
    + [(name, int) for name in ("guesses", "guesses_without_total", "needless_guesses", "dead_guesses")]
    + [(name, float) for name in ("started", "seconds", "luck", "luck_variance", "bbbv_per_second", "ioe")]
    + [("joined_midway", bool), ("hinted", bool)]
)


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


class Period(NamedTuple):
    """Won and lost games that follow each other."""

    started: float  # on average
    win_rate: Rate
    needless_a_game: float


class Statistics:
    """Aborted games are counted, and stay out of everything else."""

    def __init__(self, games: Games) -> None:
        self._finished = finished = games[games["result"] != Result.ABORTED.value]
        is_win = finished["result"] == Result.WON.value
        won, lost = finished[is_win], finished[~is_win]
        self.games, self.won, self.lost = len(games), len(won), len(lost)
        self.aborted = len(games) - len(finished)
        self.win_rate = Rate(len(won), len(finished))
        self.mean_guesses = _mean(finished["guesses"])
        self.in_wins, self.in_losses = _guess_counts(won), _guess_counts(lost)
        self.needless_guesses = int(finished["needless_guesses"].sum())
        self.dead_guesses = int(finished["dead_guesses"].sum())

        self.joined_midway = int(finished["joined_midway"].sum())
        whole_wins = won[~won["joined_midway"]]
        self.no_guess_rate = Rate(int((whole_wins["guesses"] == 0).sum()), len(finished) - self.joined_midway)
        self.times = _times(whole_wins)

        self.expected_wins = float(np.clip(len(won) - finished["luck"].sum(), 0, len(finished)))
        self.luck = len(won) - self.expected_wins
        self.luck_margin = Z_95 * sqrt(finished["luck_variance"].sum())

        self.hinted = int(games["hinted"].sum())
        self.needless_a_game = _mean(finished["needless_guesses"])
        self.losses = Counter(
            {Loss(name): count for name, count in Counter(filter(None, lost["loss"].tolist())).items()}
        )
        avoidable = sum(self.losses[loss] for loss in AVOIDABLE_LOSSES)
        self.avoidable_losses = Rate(avoidable, avoidable + self.losses[Loss.BAD_LUCK])
        missed = Counter(" ".join(filter(None, finished["missed_patterns"].tolist())).split())
        self.missed_patterns = Counter({Pattern(name): count for name, count in missed.items()})

    def periods(self, most: int = POINTS_OVER_TIME) -> list[Period]:
        """The won and lost games from the earliest on, in runs of equal length."""
        games = self._finished[self._finished["started"].argsort()]
        runs = np.array_split(games, min(max(len(games) // FEWEST_GAMES_A_POINT, 1), most))
        return [
            Period(
                float(run["started"].mean()),
                Rate(int((run["result"] == Result.WON.value).sum()), len(run)),
                float(run["needless_guesses"].mean()),
            )
            for run in runs
            if len(run)
        ]

    def over_time(self) -> list[tuple[float, Rate]]:
        """Each period's time and win rate."""
        return [(period.started, period.win_rate) for period in self.periods()]


class GameGroup(NamedTuple):
    level: str
    player: str
    statistics: Statistics


def load_games(log: GameLog, selection: Selection) -> Games:
    return np.fromiter(select(log, selection, GAME.names or ()), GAME)


def by_level_and_player(games: Games) -> list[GameGroup]:
    """The standard levels from the easiest, and then other boards."""
    indices = defaultdict(list)
    for index, key in enumerate(zip(games["level"].tolist(), games["player"].tolist(), strict=True)):
        indices[key].append(index)
    ranks = {level.value: rank for rank, level in enumerate(Level)}
    keys = sorted(indices, key=lambda key: (ranks.get(key[0], len(ranks)), key))
    return [GameGroup(level, player, Statistics(games[indices[level, player]])) for level, player in keys]


def _guess_counts(games: Games) -> GuessCounts:
    guesses = games["guesses"]
    if guesses.max(initial=0) > MAX_SIDE**2:
        raise ValueError("it has more guesses than any board has cells")
    return GuessCounts(np.bincount(guesses).tolist(), _mean(guesses), _mean(games["guesses_without_total"]))


def _times(wins: Games) -> Times:
    if not len(wins):
        return Times(None, None, None, None)
    seconds = wins["seconds"]
    return Times(
        float(seconds.min()), float(np.median(seconds)), _mean(wins["bbbv_per_second"]), _mean(wins["ioe"])
    )


def _mean(values: NDArray[np.float64] | NDArray[np.int64]) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None
