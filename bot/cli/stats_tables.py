"""The tables that `sweepbot stats` prints."""

from typing import Any

from rich.table import Table

from bot.cli.output import show, table
from bot.journal.selection import local_time
from bot.journal.statistics import GameGroup, GuessCounts
from bot.render.words import printable

SEPARATE_COUNTS = 6  # games with more guesses share the last column

WHY_APART = (
    "Won and lost games are shown apart: a loss cuts a game's count short, and wins\n"
    "lean towards few guesses. Strict is the mean when the mine total proves nothing."
)
WHAT_LUCK_IS = (
    "No guess: games won without one. Luck: wins less those expected from the\n"
    "guesses' safeties, with the margin that chance keeps within 95% of the time."
)


def show_statistics(groups: list[GameGroup]) -> None:
    show(_results(groups))
    if any(group.statistics.aborted for group in groups):
        show("\nAborted games are counted here, and stay out of every rate and mean.")
    if finished := [group for group in groups if group.statistics.win_rate.trials]:
        for part in _distribution(finished), WHY_APART, _luck(finished), WHAT_LUCK_IS, _times(finished):
            show()
            show(part)
    if joined := sum(group.statistics.joined_midway for group in groups):
        show(f"\nJoined midway, and so left out of the no-guess share and the times: {joined}.")


def show_games(games: list[dict[str, Any]]) -> None:
    listing = _compact(table("Player", "ID", "Started", "Level", "Result", "Guesses", "Seconds"))
    for game in games:
        result = game["result"] + (" (joined)" if game["joined_midway"] else "")
        cells = (
            game["player"],
            game["id"],
            local_time(game["started"]),
            game["level"],
            result,
            game["guesses"],
        )
        listing.add_row(*(printable(str(cell)) for cell in cells), _figure(game["seconds"]))
    show(listing)


def _results(groups: list[GameGroup]) -> Table:
    result = _table("Results", "Games", "Won", "Lost", "Aborted", "Win rate (95% interval)")
    for group in groups:
        each = group.statistics
        counts = each.games, each.won, each.lost, each.aborted
        result.add_row(_name(group), *map(str, counts), str(each.win_rate))
    return result


def _distribution(groups: list[GameGroup]) -> Table:
    columns = *map(str, range(SEPARATE_COUNTS)), f"{SEPARATE_COUNTS}+"
    result = _table("Games by number of guesses", "Result", *columns, "Mean", "Strict")
    for group in groups:
        result.add_row(_name(group), "won", *_counts(group.statistics.in_wins))
        result.add_row("", "lost", *_counts(group.statistics.in_losses))
    return result


def _counts(counts: GuessCounts) -> list[str]:
    padded = counts.histogram + [0] * SEPARATE_COUNTS
    columns = *padded[:SEPARATE_COUNTS], sum(padded[SEPARATE_COUNTS:])
    return [*map(str, columns), _figure(counts.mean), _figure(counts.mean_without_total)]


def _luck(groups: list[GameGroup]) -> Table:
    result = _table("Guesses and luck", "No guess", "Needless", "Dead", "Won", "Expected", "Luck")
    for group in groups:
        each = group.statistics
        no_guess = _figure(each.no_guess_rate.value, ".1%")
        counts = map(str, (each.needless_guesses, each.dead_guesses, each.won))
        luck = f"{each.luck:+.1f} +/-{each.luck_margin:.1f}"
        result.add_row(_name(group), no_guess, *counts, f"{each.expected_wins:.1f}", luck)
    return result


def _times(groups: list[GameGroup]) -> Table:
    result = _table("Times of won games", "Best, s", "Median, s", "Mean 3BV/s", "Mean IOE")
    for group in groups:
        result.add_row(_name(group), *map(_figure, group.statistics.times))
    return result


def _table(title: str, *headers: str) -> Table:
    return _compact(table("Level, player", *headers, title=title))


def _compact(result: Table) -> Table:
    """Names give way on a narrow terminal, so that no figure is broken across lines."""
    result.collapse_padding, result.pad_edge, result.show_edge = True, False, False
    for column in result.columns[1:]:
        column.no_wrap = True
    return result


def _name(group: GameGroup) -> str:
    return f"{group.level}, {printable(group.player)}"


def _figure(value: float | None, style: str = ".2f") -> str:
    return "-" if value is None else format(value, style)
