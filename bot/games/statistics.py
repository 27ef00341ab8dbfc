"""What a set of logged games adds up to."""

from collections import Counter, defaultdict
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.patterns import Pattern
from bot.board.rates import Z_95, Rate
from bot.board.record import Mode, Result, Source
from bot.board.rules import MAX_SIDE, Level
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, select
from bot.games.review.reviewed_game import AVOIDABLE_LOSSES, Loss

POINTS_OVER_TIME = 30
FEWEST_GAMES_A_POINT = 10
# Imported games look like saved wins if so many have no loss, or if most are won, against all odds.
TELLING_WINS = 3
TELLING_SHARE = 0.1  # of a group's games: fewer cannot bend its rate far
TELLING_WIN_RATE = 0.75
TELLING_LUCK = 3  # standard deviations

Games = NDArray[np.void]  # of GAME; what is not known is nan
GAME = np.dtype(
    [
        (name, object)
        for name in ("level", "player", "result", "loss", "missed_patterns", "mode", "style", "source")
    ]
    + [(name, float) for name in ("guesses", "guesses_without_total")]
    + [(name, float) for name in ("needless_guesses", "early_guesses", "dead_guesses")]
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
    win_rate: Rate  # of no games, where they are no fair sample
    needless_a_game: float  # nan if none of them has moves
    games: int


class Statistics:
    """Aborted games are counted, and stay out of everything else.

    A figure that the games do not support is None, or a rate of no games.
    """

    def __init__(self, games: Games, wins_only: bool | None = None) -> None:
        """`wins_only` is worked out unless it is given."""
        is_finished = games["result"] != Result.ABORTED.value
        self._finished = finished = games if is_finished.all() else games[is_finished]  # a copy is slow
        is_win, is_judged = finished["result"] == Result.WON.value, ~np.isnan(finished["guesses"])
        won, lost = finished[is_win], finished["loss"][~is_win]
        self.games, self.won, self.lost = len(games), len(won), len(lost)
        self.aborted, self.unjudged = len(games) - len(finished), int((~is_judged).sum())
        self.wins_only = _looks_like_saved_wins(finished) if wins_only is None else wins_only
        self.win_rate = Rate(0, 0) if self.wins_only else Rate(len(won), len(finished))
        # Beside a history table, the games with replays are those that she chose to keep.
        is_fair = not (self.wins_only or self.unjudged)
        self.mean_guesses = _mean(finished["guesses"]) if is_fair else None
        self.in_wins = _guess_counts(finished, is_win & is_judged)
        self.in_losses = _guess_counts(finished, ~is_win & is_judged)
        self.needless_guesses = int(np.nansum(finished["needless_guesses"]))
        self.early_guesses = int(np.nansum(finished["early_guesses"]))
        self.dead_guesses = int(np.nansum(finished["dead_guesses"]))

        self.joined_midway = int(finished["joined_midway"].sum())
        whole_wins = won[~won["joined_midway"]]
        no_guess = Rate(int((whole_wins["guesses"] == 0).sum()), len(finished) - self.joined_midway)
        self.no_guess_rate = no_guess if is_fair else Rate(0, 0)
        is_plain = (whole_wins["mode"] == Mode.STANDARD.value) & ~whole_wins["hinted"]
        self.times = _times(whole_wins[is_plain] if is_plain.any() else whole_wins)

        self.expected_wins: float | None = None
        self.luck: float | None = None
        self.luck_margin: float | None = None
        if (
            is_fair and (finished["mode"] == Mode.STANDARD.value).all()
        ):  # elsewhere the odds are not the rules'
            self.expected_wins = float(np.clip(len(won) - finished["luck"].sum(), 0, len(finished)))
            self.luck = len(won) - self.expected_wins
            self.luck_margin = Z_95 * sqrt(finished["luck_variance"].sum())

        self.hinted = int(games["hinted"].sum())
        self.needless_a_game = _mean(finished["needless_guesses"])
        self.losses = Counter(
            {Loss(name): count for name, count in Counter(filter(None, lost.tolist())).items()}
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
                Rate(0, 0)
                if self.wins_only
                else Rate(int((run["result"] == Result.WON.value).sum()), len(run)),
                nan if (needless := _mean(run["needless_guesses"])) is None else needless,
                len(run),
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
    mode: str = Mode.STANDARD
    hinted: bool = False
    style: str | None = None  # the bot's


def load_games(log: GameLog, selection: Selection) -> Games:
    return np.fromiter(select(log, selection, GAME.names or ()), GAME)


def by_level_and_player(games: Games) -> list[GameGroup]:
    """The standard levels from the easiest, and then other boards. Modes, hints and styles are kept apart."""
    indices = defaultdict(list)
    for index, key in enumerate(games[["level", "player", "mode", "hinted", "style"]].tolist()):
        indices[key].append(index)
    ranks = {level.value: rank for rank, level in enumerate(Level)}
    keys = sorted(
        indices, key=lambda key: (ranks.get(key[0], len(ranks)), *key[:2], key[2] != Mode.STANDARD, str(key))
    )
    return [GameGroup(key[0], key[1], Statistics(games[indices[key]]), *key[2:]) for key in keys]


def _looks_like_saved_wins(finished: Games) -> bool:
    """Most programs save a replay of a win alone. A table with losses in it lists every game."""
    imported = finished[finished["source"] == Source.IMPORT.value]
    is_win, is_listed = imported["result"] == Result.WON.value, np.isnan(imported["guesses"])
    if len(imported) <= TELLING_SHARE * len(finished) or (is_listed & ~is_win).any():
        return False
    if (is_listed & (imported["mode"] == Mode.STANDARD.value)).any():
        return True  # they are from the table of wins
    if is_win.all() and len(imported) >= TELLING_WINS:
        return True
    judged = imported[~is_listed & (imported["mode"] == Mode.STANDARD.value)]
    is_lucky = judged["luck"].sum() > TELLING_LUCK * sqrt(judged["luck_variance"].sum())
    return bool(is_lucky and is_win.mean() >= TELLING_WIN_RATE)


def _guess_counts(games: Games, chosen: NDArray[np.bool_]) -> GuessCounts:
    guesses, strict = games["guesses"][chosen], games["guesses_without_total"][chosen]
    if guesses.max(initial=0) > MAX_SIDE**2:
        raise ValueError("it has more guesses than any board has cells")
    return GuessCounts(np.bincount(guesses.astype(int)).tolist(), _mean(guesses), _mean(strict))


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
