"""The report on logged games, as tables of text for any front to lay out."""

from collections.abc import Callable, Iterable, Iterator
from math import isnan
from typing import NamedTuple

from bot.board.record import Mode, Result
from bot.board.rules import Style
from bot.games.log.game_log import GameLog
from bot.games.log.selection import count_games, local_time
from bot.games.progress import Wins
from bot.games.statistics import GameGroup, GuessCounts, Statistics
from bot.report.game.summary import LOSSES, MODES, PATTERNS, RESULTS, level_text
from bot.report.words import printable
from bot.support.language import _, joined, ngettext, sentences

SEPARATE_COUNTS = 6  # games with more guesses share the last column
PERIODS = 4
GROUPS_ON_A_SCREEN = 8
LONGEST_NAME = 16  # on that screen

WHY_APART = _(
    "Won and lost games are shown apart: a loss cuts a game's count short, and wins lean towards few "
    "guesses. Strict is the mean when the mine total proves nothing."
)
WHAT_LUCK_IS = _(
    "No guess: games won without one. Needless: playing on would have settled the cell. "
    "Early: safe cells were left, but would not have settled it. Dead: coin "
    "tosses that no later click could settle. Luck: wins less those expected from the guesses' safeties, "
    "with the margin that chance keeps within 95% of the time."
)
WINS_ONLY = _(
    "Wins only: these look like saved wins without their losses, so they get no win rate and no luck. "
    "Import Arbiter's textstats.csv, or log games with `sweepbot watch`."
)


class ReportTable(NamedTuple):
    """The first column names the level and the player."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


def report_tables(groups: list[GameGroup]) -> list[ReportTable]:
    """Those that have something to say."""
    finished = [group for group in groups if group.statistics.won + group.statistics.lost]
    parts = _distribution, _luck, _times, _losses, _patterns, _trend
    return [table for table in (_results(groups), *(part(finished) for part in parts)) if table.rows]


def overview(groups: list[GameGroup], whole: Statistics) -> ReportTable:
    """What fits on one screen: the groups with the most games."""
    busiest = sorted(groups, key=lambda group: -group.statistics.games)[:GROUPS_ON_A_SCREEN]
    rows = []
    for group in (group for group in groups if group in busiest):
        each = group.statistics
        won = _("wins only") if each.wins_only else _figure(each.win_rate.value, ".1%")
        figures = map(_figure, (each.times.best_seconds, each.needless_a_game))
        name = group.player if len(group.player) <= LONGEST_NAME else f"{group.player[: LONGEST_NAME - 3]}..."
        rows.append(
            [
                group_name(group._replace(player=name)),
                str(each.games),
                won,
                *figures,
                _figure(each.luck, "+.1f"),
            ]
        )
    missed = [PATTERNS[pattern] for pattern, count in whole.missed_patterns.most_common(2)]
    losses = [f"{LOSSES[loss]} ({count})" for loss, count in whole.losses.most_common(2)]
    more = len(groups) - len(rows)
    notes = (
        more and _("Groups with fewer games, not shown: {count}.").format(count=more),
        losses and _("Most losses were to: {causes}.").format(causes=joined(losses)),
        missed and _("Needless guesses missed most: {patterns}.").format(patterns=joined(missed)),
        any(group.statistics.wins_only for group in busiest) and WINS_ONLY,
    )
    headings = _("Games"), _("Win rate"), _("Best, s"), _("Needless a game"), _("Luck")
    return _table("", headings, rows, "\n".join(map(str, filter(None, notes))))


def headline(statistics: Statistics) -> str:
    """The whole report in one line."""
    games = ngettext("{count:,} game.", "{count:,} games.", statistics.games).format(count=statistics.games)
    won, avoidable = statistics.win_rate.value, statistics.avoidable_losses.value
    saved = _("Some look like saved wins only.") if statistics.lost else _("These look like saved wins only.")
    return sentences(
        games,
        saved if statistics.wins_only else None,
        None if won is None else _("Win rate: {share:.1%}.").format(share=won),
        None
        if statistics.needless_a_game is None
        else _("Needless guesses a game: {mean:.2f}.").format(mean=statistics.needless_a_game),
        None if avoidable is None else _("Losses that were avoidable: {share:.0%}.").format(share=avoidable),
    )


def why_empty(log: GameLog, demo: bool) -> str:
    """What to say when no game is chosen."""
    if count := count_games(log, demo):
        text = _("No game in {path} passes the filters. It has {count} in all.")
    elif demo:
        text = _("No demo games in {path} yet. `sweepbot demo` logs them.")
    elif count := count_games(log, demo=True):
        text = _("No real games in {path} yet. Demo games are kept apart: add --demo to see its {count}.")
    else:
        text = _("No real games in {path} yet. `sweepbot import`, `watch` and `play` log them.")
    return text.format(path=log.path, count=count)


def group_name(group: GameGroup | Wins) -> str:
    parts = (
        level_text(group.level),
        printable(group.player),
        group.mode != Mode.STANDARD and MODES[Mode(group.mode)],
        group.hinted and _("with hints"),
        group.style == Style.EFFICIENT and _("efficient style"),
    )
    return ", ".join(map(str, filter(None, parts)))


def _results(groups: list[GameGroup]) -> ReportTable:
    rows = []
    for group in groups:
        each = group.statistics
        rows.append(
            [
                group_name(group),
                *map(str, (each.games, each.won, each.lost, each.aborted)),
                _("wins only") if each.wins_only else str(each.win_rate),
            ]
        )
    has_aborted = any(group.statistics.aborted for group in groups)
    unjudged = sum(group.statistics.unjudged for group in groups)
    note = sentences(
        _("Aborted games are counted here, and stay out of every rate and mean.") if has_aborted else None,
        _("Games with no clicks to judge, which count only for results and times: {count}.").format(
            count=unjudged
        )
        if unjudged
        else None,
        WINS_ONLY if any(group.statistics.wins_only for group in groups) else None,
    )
    headings = _("Games"), _("Won"), _("Lost"), _("Aborted"), _("Win rate (95% interval)")
    return _table(_("Results"), headings, rows, note)


def _distribution(groups: list[GameGroup]) -> ReportTable:
    rows = []
    for group in groups:
        rows.append([group_name(group), RESULTS[Result.WON], *_counts(group.statistics.in_wins)])
        rows.append(["", RESULTS[Result.LOST], *_counts(group.statistics.in_losses)])
    headings = _("Result"), *map(str, range(SEPARATE_COUNTS)), f"{SEPARATE_COUNTS}+", _("Mean"), _("Strict")
    return _table(_("Games by number of guesses"), headings, rows, WHY_APART)


def _counts(counts: GuessCounts) -> list[str]:
    padded = counts.histogram + [0] * SEPARATE_COUNTS
    columns = *padded[:SEPARATE_COUNTS], sum(padded[SEPARATE_COUNTS:])
    return [*map(str, columns), _figure(counts.mean), _figure(counts.mean_without_total)]


def _luck(groups: list[GameGroup]) -> ReportTable:
    rows = []
    for group in groups:
        each = group.statistics
        no_guess = _figure(each.no_guess_rate.value, ".1%")
        counts = map(str, (each.needless_guesses, each.early_guesses, each.dead_guesses, each.won))
        luck = "-" if each.luck is None else f"{each.luck:+.1f} +/-{each.luck_margin:.1f}"
        rows.append([group_name(group), no_guess, *counts, _figure(each.expected_wins, ".1f"), luck])
    headings = _("No guess"), _("Needless"), _("Early"), _("Dead"), _("Won"), _("Expected"), _("Luck")
    return _table(_("Guesses and luck"), headings, rows, WHAT_LUCK_IS)


def _times(groups: list[GameGroup]) -> ReportTable:
    rows = [[group_name(group), *map(_figure, group.statistics.times)] for group in groups]
    joined = sum(group.statistics.joined_midway for group in groups)
    note = _("Joined midway, and so left out of the no-guess share and the times: {count}.").format(
        count=joined
    )
    headings = _("Best, s"), _("Median, s"), _("Mean 3BV/s"), _("Mean IOE")
    return _table(_("Times of won games"), headings, rows, note if joined else "")


def _losses(groups: list[GameGroup]) -> ReportTable:
    def rows(each: Statistics) -> Iterator[list[str]]:
        for loss, count in each.losses.most_common():
            yield [LOSSES[loss], str(count), _figure(count / each.losses.total(), ".0%")]
        if each.avoidable_losses.trials:
            yield [
                _("avoidable, in all"),
                str(each.avoidable_losses.hits),
                _figure(each.avoidable_losses.value, ".0%"),
            ]

    note = _("A loss was avoidable unless it was bad luck.")
    return _table(
        _("How games were lost"), (_("Lost to"), _("Games"), _("Share")), _by_group(groups, rows), note
    )


def _patterns(groups: list[GameGroup]) -> ReportTable:
    def rows(each: Statistics) -> Iterator[list[str]]:
        for pattern, count in each.missed_patterns.most_common():
            yield [PATTERNS[pattern], str(count), _figure(count / each.missed_patterns.total(), ".0%")]

    note = _(
        "Each decided the clicked cell, or was the nearest step to it. `sweepbot replay ID` shows the proof."
    )
    headings = _("Missed"), _("Times"), _("Share")
    return _table(_("Patterns missed most"), headings, _by_group(groups, rows), note)


def _trend(groups: list[GameGroup]) -> ReportTable:
    def rows(each: Statistics) -> Iterator[list[str]]:
        for period in each.periods(PERIODS) if each.needless_guesses else ():
            yield [local_time(period.started).split()[0], str(period.games), _figure(period.needless_a_game)]

    headings = _("Around"), _("Games"), _("Needless a game")
    return _table(_("Needless guesses over time"), headings, _by_group(groups, rows))


def _by_group(groups: list[GameGroup], rows: Callable[[Statistics], Iterator[list[str]]]) -> list[list[str]]:
    """Each group's rows, with its name beside the first."""
    return [
        ["" if index else group_name(group), *row]
        for group in groups
        for index, row in enumerate(rows(group.statistics))
    ]


def _table(title: str, headings: Iterable[str], rows: list[list[str]], note: str = "") -> ReportTable:
    return ReportTable(title, [_("Level, player"), *headings], rows, note)


def _figure(value: float | None, style: str = ".2f") -> str:
    return "-" if value is None or isnan(value) else format(value, style)
