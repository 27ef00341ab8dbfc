"""The tables that `sweepbot stats` prints."""

from collections.abc import Iterable
from typing import Any

from rich.table import Table
from rich.text import Text

from bot.cli.output import console, show, table
from bot.journal.statistics import GameGroup
from bot.render.log_report import report_tables
from bot.render.log_table import GAME_COLUMNS

LISTED_FIELDS = "player", "id", "started", "level", "result", "guesses", "seconds"


def show_statistics(groups: list[GameGroup]) -> None:
    for index, (title, headings, rows, note) in enumerate(report_tables(groups)):
        if index:
            show()
        show(_compact(table(*headings, title=title), rows))
        if note:
            console().print(Text(f"\n{note}"))


def show_games(games: list[dict[str, Any]]) -> None:
    columns = [column for field in LISTED_FIELDS for column in GAME_COLUMNS if column.field == field]
    rows = ([column.text(game) for column in columns] for game in games)
    show(_compact(table(*(column.heading for column in columns)), rows))


def _compact(result: Table, rows: Iterable[list[str]]) -> Table:
    """Names give way on a narrow terminal, so that no figure is broken across lines."""
    result.collapse_padding, result.pad_edge, result.show_edge = True, False, False
    for column in result.columns[1:]:
        column.no_wrap = True
    for row in rows:
        result.add_row(*row)
    return result
