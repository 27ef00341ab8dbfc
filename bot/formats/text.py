"""sweepbot's own notation for a position, and the text of a file in any common encoding."""

import unicodedata
from pathlib import Path

import charset_normalizer

from bot.board.position import Position
from bot.board.total import TotalSource
from bot.formats.emoji import without_emoji
from bot.formats.grid import DELIMITERS, OWN_SYMBOLS, parse_grid
from bot.formats.legend import could_be_ours
from bot.support.paths import MEGABYTE, read_file

MAX_TEXT_BYTES = 2 * MEGABYTE  # the largest board, in UTF-32 with quotes and commas, takes half of it
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252", "latin_1"]


def read_text(path: Path) -> str:
    return decode(read_file(path, MAX_TEXT_BYTES))


def decode(content: bytes) -> str:
    """The library ranks its readings as prose, which a board is not. The true one is fullest of cells."""
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=10)
    return max(map(str, readings), key=_share_of_cells, default="")


def _share_of_cells(text: str) -> float:
    start = without_emoji(unicodedata.normalize("NFKC", text[:4096]))
    return sum(symbol in OWN_SYMBOLS or symbol in " \r\n" + DELIMITERS for symbol in start) / (len(start) + 1)


def parse_position(text: str) -> Position:
    """
    >>> parse_position("My game\\n3x2x1\\n1, h, h\\n1, f, h\\n")
    Position.from_rows(['1..', '1F.'], mines=1)
    """
    return parse_grid(text).position()


def position_text(position: Position) -> str:
    """`parse_position` makes an equal position of it. Other programs would trust a total on the first line.

    >>> print(position_text(Position.from_rows(["1."], mines=1, source="assumed", open_sides=["top"])))
    1.
    # total is: assumed 1
    # open sides: top
    """
    total = position.total
    lines = [f"{position.width}x{position.height}x{total.count}"] if total.is_seen else []
    lines += position.rows
    if total.count is not None and total.source is not TotalSource.GIVEN:
        lines.append(f"# total is: {total.source}" + ("" if total.is_seen else f" {total.count}"))
    elif not could_be_ours(position):  # any note says that the characters are ours
        lines.append(f"# total is: {total.source}")
    return "\n".join(lines + doubt_notes(position))


def doubt_notes(position: Position) -> list[str]:
    notes = {"open sides": position.open_sides, "doubtful": sorted(position.doubtful)}
    return [f"# {name}: {', '.join(map(str, items))}" for name, items in notes.items() if items]
