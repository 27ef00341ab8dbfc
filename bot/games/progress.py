"""A player's wins over time: her personal bests, and each figure's trend."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.record import Result
from bot.board.rules import Choice
from bot.games.figures import figure_values, stnb_factor
from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, level_name, select

BEST_FIGURES = "seconds", "bbbv_per_second", "ioe", "stnb"
_WINDOWS = 5, 12, 25, 50, 100, 250, 500, 1000  # wins in a rolling median
_WINDOWS_IN_ALL = 3  # at least, where there are wins enough
_MOST_POINTS = 300
_GROUPED_BY = "width", "height", "mines", "player", "mode", "hinted", "style"
_FACTS = "id", "started", "flags", "seconds", "bbbv", "clicks", "effective_clicks", "path"

Values = NDArray[np.float64]


class Flagging(Choice):
    FLAGS = "flags"
    NO_FLAGS = "no_flags"


class Best(NamedTuple):
    value: float
    game: int  # its id
    started: float


class Bests(NamedTuple):
    flagging: Flagging
    wins: int
    figures: dict[str, Best]  # by those of `BEST_FIGURES` that are known


class Trend(NamedTuple):
    window: int
    places: NDArray[np.intp]  # among the wins
    medians: Values  # of the `window` wins up to each place


@dataclass(frozen=True)
class Wins:
    """Those that can be compared: of one board size, player, mode and style. The earliest is first."""

    level: str
    board: tuple[int, int, int | None]
    player: str
    mode: str
    hinted: bool
    style: str | None
    facts: dict[str, Values]  # nan where the log does not tell

    def __len__(self) -> int:
        return len(self.facts["id"])

    @cached_property
    def figures(self) -> dict[str, Values]:
        """The seconds, and the fields of `Figures`."""
        names = "seconds", "bbbv", "bbbv", "clicks", "effective_clicks", "path"
        values = figure_values(stnb_factor(*self.board), [self.facts[name] for name in names])
        return {"seconds": self.facts["seconds"]} | values

    def bests(self) -> list[Bests]:
        no_flags = self.facts["flags"] == 0
        return [
            Bests(flagging, int(chosen.sum()), self._best_of(chosen))
            for flagging, chosen in zip(Flagging, (~no_flags, no_flags), strict=True)
            if chosen.any()
        ]

    def trend(self, figure: str) -> Trend:
        places = np.flatnonzero(np.isfinite(self.figures[figure]))
        values = self.figures[figure][places]
        window = max(
            [each for each in _WINDOWS if each * _WINDOWS_IN_ALL <= len(places)], default=_WINDOWS[0]
        )
        window = min(window, len(places))
        ends = np.unique(np.linspace(window, len(places), _MOST_POINTS if window else 0).astype(int))
        medians = np.median(values[ends[:, None] - 1 - np.arange(window)], axis=1) if window else values
        return Trend(window, places[ends - 1], medians)

    def _best_of(self, chosen: NDArray[np.bool_]) -> dict[str, Best]:
        bests = {}
        for name in BEST_FIGURES:
            values = self.figures[name]
            if len(known := np.flatnonzero(chosen & np.isfinite(values))):
                place = known[(values[known] if name == "seconds" else -values[known]).argmin()]
                game, started = self.facts["id"].item(place), self.facts["started"].item(place)
                bests[name] = Best(values.item(place), int(game), started)
        return bests


def wins_of(log: GameLog, selection: Selection) -> list[Wins]:
    """The largest group first. A game that was joined midway has no time to compare."""
    if selection.result not in (None, Result.WON):
        return []
    groups, split = defaultdict[tuple[Any, ...], list[Any]](list), len(_GROUPED_BY) + 1
    for row in select(log, replace(selection, result=Result.WON), ["joined_midway", *_GROUPED_BY, *_FACTS]):
        if not row[0]:
            groups[(*row[1:6], bool(row[6]), row[7])].append(row[split:])
    wins = []
    for (width, height, mines, *kind), rows in groups.items():
        table, board = np.array(rows, float), (width, height, mines)
        facts = dict(zip(_FACTS, table[table[:, 1].argsort(kind="stable")].T, strict=True))
        player, mode, hinted, style = kind
        wins.append(Wins(level_name(*board), board, player, mode, hinted, style, facts))
    return sorted(wins, key=lambda each: -len(each))
