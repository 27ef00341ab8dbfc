"""Arbiter's tables of past games, a line a game: stats_csv.csv has the wins, and textstats.csv all.

Metasweeper exports the same. Neither has a name, a board or the clicks themselves.
"""

import csv
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from io import StringIO
from itertools import islice

from bot.board.record import Result
from bot.board.replay import GameSummary
from bot.board.rules import BoardSpec
from bot.formats.modes import mode_named
from bot.formats.text_encoding import decode_text
from bot.support.errors import BadInputError
from bot.support.language import _, sentences
from bot.support.paths import MEGABYTE

HISTORY_SUFFIX = ".csv"
MAX_HISTORY_BYTES = 64 * MEGABYTE
HEAD_BYTES = 4096  # enough to tell one
PROGRAM = "Arbiter"

_MOST_TITLE_LINES = 10
_FIGURE = re.compile(r"\d{1,7}([.,]\d+)?")
_PATH = re.compile(r"(?!\d{1,3}[.,]\d{3}$)\d{1,7}([.,]\d+)?")  # 1,050 may be a thousand, or one
_SHORT_NAMES = {
    "min": "minute",
    "sec": "second",
    "bbbv": "3bv",
    "lcl": "left clicks",
    "rcl": "right clicks",
    "dcl": "double clicks",
    "leff": "left effective clicks",
    "reff": "right effective clicks",
    "deff": "double effective clicks",
}
_DATE = "year", "month", "day", "hour", "minute", "second"
_BUTTONS = "left", "right", "double"
_NEEDED = {*_DATE, "mode", "time", "3bv", *(f"{button} clicks" for button in _BUTTONS)}
_LEVELS = {"beg": BoardSpec(8, 8, 10), "int": BoardSpec(16, 16, 40), "exp": BoardSpec(30, 16, 99)}
_RESULTS = {"win": Result.WON, "blast": Result.LOST}


def is_history(content: bytes) -> bool:
    """Its first `HEAD_BYTES` will do."""
    return _heading(decode_text(content[:HEAD_BYTES])) is not None


def read_history(content: bytes) -> Iterator[GameSummary | BadInputError]:
    """A line that cannot be read comes as its error, and the rest go on."""
    text = decode_text(content)
    if not (heading := _heading(text)):
        raise BadInputError(
            _("This is no history table. Give Arbiter's stats_csv.csv or textstats.csv, with its heading.")
        )
    heading_number, delimiter, names = heading
    for number, line in islice(enumerate(StringIO(text, newline=None), 1), heading_number, None):
        cells = _cells(line, delimiter)
        if not any(cells) or _names(cells) == names:
            continue
        width = len(cells) if any(cells[len(names) :]) else len(names)  # spreadsheets add empty ones
        try:
            yield _summary(dict(zip(names, cells[:width], strict=True)))
        except (ValueError, LookupError, OverflowError, BadInputError) as error:
            misfit = _(
                "Line {number} does not fit this table's heading. Correct it, or export the table again."
            )
            yield BadInputError(
                sentences(misfit.format(number=number), error if isinstance(error, BadInputError) else None)
            )


def _heading(text: str) -> tuple[int, str, list[str]] | None:
    """Its line's number, its delimiter and its names."""
    for number, line in enumerate(text[:HEAD_BYTES].splitlines()[:_MOST_TITLE_LINES], 1):
        for delimiter in ",;\t":
            if _NEEDED.issubset(names := _names(_cells(line, delimiter))):
                return number, delimiter, names
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    line = line[:HEAD_BYTES].rstrip("\n")
    return [
        cell.strip().lower() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    ]


def _names(cells: list[str]) -> list[str]:
    last = max((index for index, cell in enumerate(cells) if cell), default=0)
    return [_SHORT_NAMES.get(cell, cell) for cell in cells[: last + 1]]


def _summary(line: dict[str, str]) -> GameSummary:
    def figure(name: str) -> float:
        if not _FIGURE.fullmatch(line[name]):
            raise BadInputError(_("Its {name} is {value!r}.").format(name=name, value=line[name][:20]))
        return float(line[name].replace(",", "."))

    def clicks(kind: str) -> int:
        return int(sum(figure(f"{button} {kind}") for button in _BUTTONS))

    has_all = "event" in line  # in the table of wins, `mode` is the level
    year, month, day, hour, minute, second = (int(figure(name)) for name in _DATE)
    seconds, bbbv, flags = figure("time"), int(figure("3bv")), int(figure("right clicks"))
    is_effective_there = all(f"{button} effective clicks" in line for button in _BUTTONS)
    size = (int(figure(name)) for name in ("width", "height", "mines"))
    if year < 1990:
        raise ValueError(year)
    return GameSummary(
        spec=BoardSpec(*size) if has_all else _LEVELS[line["mode"][:3]],
        result=_RESULTS.get(line["event"], Result.ABORTED) if has_all else Result.WON,
        mode=mode_named(line["mode"] if has_all else ""),
        started=(datetime(year, month, day, hour, minute, second) - timedelta(seconds=seconds)).timestamp(),
        seconds=seconds,
        clicks=clicks("clicks"),
        bbbv=bbbv,
        bbbv_done=int(figure("solved 3bv")) if has_all else bbbv,
        program=PROGRAM,
        flags=int(figure("right effective clicks"))
        if is_effective_there
        else flags * (line.get("style") != "nf"),
        effective_clicks=clicks("effective clicks") if is_effective_there else None,
        path=figure("path") if _PATH.fullmatch(line.get("path", "")) else None,
    )
