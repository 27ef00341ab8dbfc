"""Logged games as a CSV file that Excel opens correctly."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bot.journal.selection import FIELD_NAMES, GameRow, local_time
from bot.paths import write_file

# Excel reads a CSV file in the system's code page unless it starts with this encoding's byte-order mark.
ENCODING = "utf-8-sig"
# Where Excel could start a formula: at the start of a cell, and in some countries `;` starts one too.
FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠]|[\t\r])")


def write_csv(path: Path, games: Iterable[GameRow]) -> None:
    """One line a game: the columns of the `games` table, with the time made local and the level added."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*FIELD_NAMES, "level"])
    writer.writerows(map(_cells, games))
    write_file(path, text.getvalue().encode(ENCODING))


def _cells(game: GameRow) -> list[object]:
    values = game.id, local_time(game.started), *game[2:], game.level
    return [_as_text(value) if isinstance(value, str) else value for value in values]


@cache
def _as_text(text: str) -> str:
    """
    >>> _as_text("=1+1"), _as_text("Li-Feng")
    ("'=1+1", 'Li-Feng')
    """
    return FORMULA_START.sub(r"\1'", text)
