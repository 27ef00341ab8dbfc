"""Metasweeper's `.board` file: fields, then the mines under `[real]` and the player's `[view]`."""

import re
from itertools import takewhile

from bot.board.position import SYMBOLS, Position
from bot.formats.emoji import without_emoji
from bot.formats.grid import is_written_in, parse_grid
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _

_THEIRS, _OURS = "UX@#", ".!*X"
_VIEW_SYMBOLS = "012345678UF?X@*"  # without its file's sections, a # more likely means covered
_SECTION = re.compile(r"\[(real|view)\]", re.IGNORECASE)
_FIELD = re.compile(r"^[ \t]*(rows|columns|mines)[ \t]*:[ \t]*(\d{1,9})\b", re.IGNORECASE | re.MULTILINE)


def read_board_file(text: str) -> SharedBoard | None:
    head, *sections = _SECTION.split(text)
    fields = {name.lower(): int(value) for name, value in _FIELD.findall(head)}
    if not sections or not {"rows", "columns"} <= fields.keys():
        return None
    boards = {
        name.lower(): _board(name, lines, fields)
        for name, lines in zip(sections[::2], sections[1::2], strict=True)
    }
    if 2 * len(boards) < len(sections):
        raise BadInputError(_("There are several boards here. Give one at a time."))
    return SharedBoard(boards.get("view") or boards["real"], boards.get("real") or boards["view"])


def read_view(text: str) -> SharedBoard | None:
    """The rows of a view alone, where `U` is a covered cell."""
    if "U" not in text or not is_written_in(text, _VIEW_SYMBOLS):
        return None
    return SharedBoard.showing(parse_grid(text, _VIEW_SYMBOLS).position(_THEIRS, _OURS))


def _board(name: str, text: str, fields: dict[str, int]) -> Position:
    """A row may begin with #, like a comment, but has no space in it. Notes may follow the last row."""
    lines = (
        without_emoji(line.translate(str.maketrans(_THEIRS, _OURS))).strip(" \t,;")
        for line in text.splitlines()
    )
    rows = takewhile(lambda row: not row.strip(SYMBOLS), (line for line in lines if line and " " not in line))
    position = Position.from_rows(rows, fields.get("mines"))
    stated = fields["columns"], fields["rows"]
    if stated != (position.width, position.height):
        raise BadInputError(
            _(
                "The file says {columns} columns and {rows} rows, "
                "but its [{section}] board is {width} wide and "
                "{height} high. Copy the board again."
            ).format(
                columns=stated[0], rows=stated[1], section=name, width=position.width, height=position.height
            )
        )
    return position
