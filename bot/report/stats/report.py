"""The chosen games summed up, or listed."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bot.games.log.game_log import GameLog
from bot.games.log.selection import Selection, latest
from bot.games.review.reviewed_game import Loss
from bot.games.statistics import Statistics, by_level_and_player, load_games
from bot.report.base import Fields, Report, table
from bot.report.stats.game_list import GAME_COLUMNS
from bot.report.stats.tables import report_tables, why_empty

LISTED_FIELDS = "player", "id", "started", "level", "result", "guesses", "seconds"


class StatsReport(Report):
    def __init__(self, log: GameLog, selection: Selection) -> None:
        games = load_games(log, selection)
        self.whole, self.groups = Statistics(games), by_level_and_player(games)
        self.why_empty = None if len(games) else why_empty(log, selection.demo)

    def json(self) -> Iterable[Fields]:
        groups = [
            {"level": level, "player": player} | statistics_fields(each)
            for level, player, each in self.groups
        ]
        yield statistics_fields(self.whole) | {"groups": groups}

    def text(self) -> Iterable[RenderableType]:
        if self.why_empty:
            yield self.why_empty
            return
        for index, (title, headings, rows, note) in enumerate(report_tables(self.groups)):
            if index:
                yield ""
            yield _compact(table(*headings, title=title), rows)
            if note:
                yield Padding(Text(note), (1, 0, 0, 0), expand=False)


class GameListReport(Report):
    def __init__(self, log: GameLog, selection: Selection, count: int) -> None:
        self.games = latest(log, selection, count)
        self.why_empty = None if self.games else why_empty(log, selection.demo)

    def json(self) -> Iterable[Fields]:
        return self.games

    def text(self) -> Iterable[RenderableType]:
        columns = [column for field in LISTED_FIELDS for column in GAME_COLUMNS if column.field == field]
        rows = ([column.text(game) for column in columns] for game in self.games)
        yield self.why_empty or _compact(table(*(column.heading for column in columns)), rows)


def statistics_fields(figures: Statistics) -> Fields:
    return {
        "games": figures.games,
        "won": figures.won,
        "lost": figures.lost,
        "aborted": figures.aborted,
        "win_rate": figures.win_rate.value,
        "interval": figures.win_rate.interval,
        "mean_guesses": figures.mean_guesses,
        "guesses_in_wins": figures.in_wins._asdict(),
        "guesses_in_losses": figures.in_losses._asdict(),
        "no_guess_rate": figures.no_guess_rate.value,
        "needless_guesses": figures.needless_guesses,
        "dead_guesses": figures.dead_guesses,
        "joined_midway": figures.joined_midway,
        "expected_wins": figures.expected_wins,
        "luck": figures.luck,
        "luck_margin": figures.luck_margin,
        "best_seconds": figures.times.best_seconds,
        "median_seconds": figures.times.median_seconds,
        "mean_3bv_per_second": figures.times.mean_bbbv_per_second,
        "mean_ioe": figures.times.mean_ioe,
        "hinted": figures.hinted,
        "losses": {loss: figures.losses[loss] for loss in Loss},
        "avoidable_losses": figures.avoidable_losses.value,
        "missed_patterns": dict(figures.missed_patterns.most_common()),
        "needless_a_game": figures.needless_a_game,
        "over_time": [
            {
                "started": started,
                "games": rate.trials,
                "win_rate": rate.value,
                "needless_a_game": needless,
            }
            for started, rate, needless in figures.periods()
        ],
    }


def _compact(result: Table, rows: Iterable[list[str]]) -> Table:
    """Names give way on a narrow terminal, so that no figure is broken across lines."""
    result.collapse_padding, result.pad_edge, result.show_edge = True, False, False
    for column in result.columns[1:]:
        column.no_wrap = True
    for row in rows:
        result.add_row(*row)
    return result
