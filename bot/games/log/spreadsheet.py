"""Logged games as a CSV file that Excel opens correctly."""

import csv
import io
import re
from functools import cache

from bot.games.log.game_log import GameLog
from bot.games.log.selection import COLUMNS, FIELD_NAMES, Selection, select
from bot.support.language import escape_controls

# Excel reads a CSV file in the system's code page unless it starts with this encoding's byte-order mark.
ENCODING = "utf-8-sig"
# Where Excel could start a formula: at the start of a cell, and in some countries `;` starts one too.
FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠]|[\t\r])")
FREE_TEXT = {"player", "skin", "mines_source", "rule", "version", "strength", "result", "reason"}
FREE_TEXT |= {"source", "style", "loss", "missed_patterns", "mode"}
FRACTIONS = "seconds", "luck", "luck_variance", "bbbv_per_second", "ioe", "path"


def encode_csv(log: GameLog, selection: Selection) -> bytes:
    """One line a game, with its time made local."""
    log.define("as_text", _as_text)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(FIELD_NAMES)
    writer.writerows(select(log, selection, map(_expression, COLUMNS)))
    return text.getvalue().encode(ENCODING)


def _expression(column: str) -> str:
    """The cells are made in SQL, which takes half the time."""
    if column in FREE_TEXT:
        odd = f"{column} GLOB '*[^a-z0-9._]*' OR instr(CAST({column} AS BLOB), x'00')"  # GLOB stops at NUL
        return f"CASE WHEN {odd} THEN as_text({column}) ELSE {column} END"
    if column in FRACTIONS:
        return f"CASE WHEN {column} NOT NULL THEN printf('%.4f', {column}) END"
    return "datetime(started, 'unixepoch', 'localtime')" if column == "started" else column


@cache
def _as_text(text: str) -> str:
    """
    >>> _as_text("=1+1"), _as_text("Li-Feng")
    ("'=1+1", 'Li-Feng')
    """
    return escape_controls(FORMULA_START.sub(r"\1'", text))
