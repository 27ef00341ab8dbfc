"""The chosen games summed up, or listed."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import isnan

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bot.games.log.game_log import GameLog
from bot.games.log.players import logged_players
from bot.games.log.selection import Selection, count_modes, games_by_id, latest
from bot.games.review.reviewed_game import Loss
from bot.games.statistics import Statistics, by_level_and_player, load_games
from bot.report.base import Fields, Report, table
from bot.report.game.fields import logged_fields
from bot.report.stats.game_list import GAME_COLUMNS
from bot.report.stats.progress import Progress
from bot.report.stats.tables import overview, report_tables, why_empty
from bot.report.words import printable
from bot.support.language import _, joined

LISTED_FIELDS = "player", "id", "started", "level", "result", "guesses", "seconds"


class StatsReport(Report):
    """One screen, unless it is `full`."""

    def __init__(self, log: GameLog, selection: Selection, full: bool = False) -> None:
        games = load_games(log, selection)
        self.groups, self._full = by_level_and_player(games), full
        self.whole = Statistics(games, wins_only=any(group.statistics.wins_only for group in self.groups))
        self.why_empty = None if len(games) else why_empty(log, selection.demo)
        self._log, self._selection = log, selection
        self.progress = Progress(log, selection)

    def json(self) -> Iterable[Fields]:
        groups = [
            {"level": group.level, "player": group.player, "mode": group.mode, "style": group.style}
            | statistics_fields(group.statistics)
            for group in self.groups
        ]
        yield statistics_fields(self.whole) | {"groups": groups} | self.progress.fields()

    def text(self) -> Iterable[RenderableType]:
        """The log must still be open."""
        if self.why_empty:
            yield self.why_empty
        else:
            yield from self._tables()
            yield from self.progress.examples() if self._full else islice(self.progress.lines(), 1)
        modes, chosen = count_modes(self._log, self._selection), self._selection.mode
        if others := [
            f"{mode} ({count})" for mode, count in modes.most_common() if chosen not in (mode, None)
        ]:
            yield _("Kept apart, and shown by --mode: {modes}.").format(modes=joined(others))
        if not (self._full or self.why_empty):
            yield _("--full gives every table. `sweepbot players` merges one person's names.")

    def _tables(self) -> Iterable[RenderableType]:
        tables = report_tables(self.groups) if self._full else [overview(self.groups, self.whole)]
        tables += self.progress.tables() if self._full else ()
        for index, (title, headings, rows, note) in enumerate(tables):
            if index:
                yield ""
            yield _compact(table(*headings, title=title or None), rows)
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


class ForgottenGamesReport(Report):
    def __init__(self, log: GameLog, game_ids: Sequence[int]) -> None:
        self.games = games_by_id(log, game_ids).values()

    def json(self) -> Iterable[Fields]:
        return map(logged_fields, self.games)

    def text(self) -> Iterable[RenderableType]:
        for game in self.games:
            cells = {column.field: column.text(game) for column in GAME_COLUMNS}
            yield _("Forgot game {id}: {started}, {player}, {level}, {result} in {seconds} s.").format(
                **cells
            )


class PlayersReport(Report):
    def __init__(self, log: GameLog) -> None:
        self.players = logged_players(log)
        self.why_empty = None if self.players else why_empty(log, demo=False)

    def json(self) -> Iterable[Fields]:
        return (player._asdict() for player in self.players)

    def text(self) -> Iterable[RenderableType]:
        result = table(_("Player"), _("Games"), _("Also signs as"))
        for name, games, aliases in self.players:
            result.add_row(printable(name), str(games), printable(joined(aliases)))
        yield self.why_empty or result


def statistics_fields(figures: Statistics) -> Fields:
    return {
        "games": figures.games,
        "won": figures.won,
        "lost": figures.lost,
        "aborted": figures.aborted,
        "win_rate": figures.win_rate.value,
        "interval": None if figures.wins_only else figures.win_rate.interval,
        "wins_only": figures.wins_only,
        "unjudged": figures.unjudged,
        "mean_guesses": figures.mean_guesses,
        "guesses_in_wins": figures.in_wins._asdict(),
        "guesses_in_losses": figures.in_losses._asdict(),
        "no_guess_rate": figures.no_guess_rate.value,
        "needless_guesses": figures.needless_guesses,
        "early_guesses": figures.early_guesses,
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
                "games": games,
                "win_rate": rate.value,
                "needless_a_game": None if isnan(needless) else needless,
            }
            for started, rate, needless, games in figures.periods()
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
