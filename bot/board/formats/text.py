"""Positions as people save them: any common encoding, line ending and separator, with or without a title.

Dropping a row by mistake would give wrong answers, so a line that may be either a title or a
mistyped row is an error.
"""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from bot.board.position import SYMBOLS, Position
from bot.board.rules import MAX_SIDE, check_size
from bot.errors import BadInputError
from bot.paths import MEGABYTE, read_file

MAX_TEXT_BYTES = 2 * MEGABYTE  # the largest board, in UTF-32 with quotes and commas, takes half of it
MAX_LINES = 4 * MAX_SIDE  # not counting blank ones

_CELL_SYMBOLS = frozenset(SYMBOLS + SYMBOLS.lower() + "Hh")
_DELIMITERS = ",;\t|、"
_TOKEN = re.compile(f"[^ {_DELIMITERS}]+")
_EMPTY_FIELD = re.compile(f"[{_DELIMITERS}] *[{_DELIMITERS}]")
_HEADER = re.compile(r"(\d{1,9}) *[x×] *(\d{1,9})(?: *[x×/] *(\d{1,9}))?", re.IGNORECASE)
# Quotes come from spreadsheets and the rest are invisible. Spaces in their place keep the columns true.
_AS_SPACES = str.maketrans(dict.fromkeys('"\ufeff\u200b\x1a', " "))
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252", "latin_1"]


class _Line(NamedTuple):
    number: int
    text: str
    cells: str  # the text without its separators

    @property
    def is_row(self) -> bool:
        return _CELL_SYMBOLS.issuperset(self.cells)

    def error(self, index: int, problem: str) -> BadInputError:
        return BadInputError(f"Line {self.number}, column {index + 1}: {problem}")

    def index_of(self, cell: int) -> int:
        """Where in the text that cell stands; just past the last cell if there are too few."""
        places = [index for token in _TOKEN.finditer(self.text) for index in range(*token.span())]
        return places[cell] if cell < len(places) else places[-1] + 1


def read_position(path: Path) -> Position:
    return parse_position(decode(read_file(path, MAX_TEXT_BYTES)))


def decode(content: bytes) -> str:
    """The library ranks its readings as prose, which a board is not. The true one is fullest of cells."""
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=10)
    return max(map(str, readings), key=_share_of_cells, default="")


def _share_of_cells(text: str) -> float:
    start = unicodedata.normalize("NFKC", text[:4096])
    return sum(symbol in _CELL_SYMBOLS or symbol in " \r\n" + _DELIMITERS for symbol in start) / (
        len(start) + 1
    )


def parse_position(text: str) -> Position:
    """
    >>> parse_position("My game\\n3x2x1\\n1, h, h\\n1, f, h\\n")
    Position.from_rows(['1..', '1F.'], mines=1)
    """
    lines = _lines(text)
    header = _find_header(lines)
    rows = _rows([line for line in lines if line is not header])
    width, height = len(rows[0].cells), len(rows)
    check_size(width, height)
    mines = None if header is None else _total_in(header, width, height)
    return Position.from_rows([row.cells for row in rows], mines)


def _lines(text: str) -> list[_Line]:
    """The lines that hold something, with full-width characters made plain."""
    plain = unicodedata.normalize("NFKC", text).translate(_AS_SPACES)
    lines = []
    for number, line in enumerate(plain.splitlines(), start=1):
        if cells := "".join(_TOKEN.findall(line)):
            lines.append(_Line(number, line, cells))
        if len(lines) > MAX_LINES:
            raise BadInputError(f"This text is too long for a board, which has at most {MAX_SIDE} rows.")
    if not any(line.is_row for line in lines):
        raise _no_board(lines)
    return lines


def _no_board(lines: list[_Line]) -> BadInputError:
    for line in lines:
        if line.cells.isprintable() and not _is_prose(line):
            return _foreign_symbol(line)
    return BadInputError(f"There is no board here. Give a picture, or text with a line a row, of {SYMBOLS}")


def _header_match(line: _Line) -> re.Match[str] | None:
    return _HEADER.fullmatch(line.text.strip(" #" + _DELIMITERS))


def _find_header(lines: list[_Line]) -> _Line | None:
    """The `WxHxM` line above the first row. X is also a wrong flag, so `1X2X1` may itself be a row."""
    for index, line in enumerate(lines):
        if match := _header_match(line):
            below = [len(other.cells) for other in lines[index + 1 :] if other.is_row]
            as_wide_as_the_rest = line.is_row and below[:1] == [len(line.cells)]
            flags_touch_digits = "X" in line.cells and int(match[1]) != len(line.cells)
            return None if as_wide_as_the_rest and flags_touch_digits else line
        if line.is_row:
            break
    return None


def _total_in(header: _Line, width: int, height: int) -> int | None:
    match = _header_match(header)
    assert match is not None
    if (int(match[1]), int(match[2])) != (width, height):
        raise header.error(
            header.index_of(0),
            f"this says {match[1]}x{match[2]}, but the board below is {width} wide and {height} high. "
            "Write WIDTHxHEIGHTxMINES, and check that no row is missing.",
        )
    return None if match[3] is None else int(match[3])


def _rows(lines: list[_Line]) -> list[_Line]:
    """The board's rows, without the titles above them and the notes below."""
    places = [index for index, line in enumerate(lines) if line.is_row]
    if not places:
        raise _no_board(lines)
    rows = lines[places[0] : places[-1] + 1]
    for line in lines[: places[0]] + lines[places[-1] + 1 :]:
        if _may_be_row(line, len(rows[0].cells)):
            raise _foreign_symbol(line)
    for row in rows:
        _check_row(row, rows[0])
    return rows


def _is_prose(line: _Line) -> bool:
    """Several different letters that no cell holds, and more of them than a slip of the hand would make."""
    letters = [symbol for symbol in line.cells if symbol.isalpha() and symbol not in _CELL_SYMBOLS]
    return len(set(letters)) >= 2 and 3 * len(letters) >= len(line.cells)


def _may_be_row(line: _Line, width: int) -> bool:
    if not _is_prose(line) and abs(len(line.cells) - width) <= 1:
        return True
    tokens = _TOKEN.findall(line.text)
    if 2 * sum(token in _CELL_SYMBOLS for token in tokens) > max(width, len(tokens)):
        return True  # separated cells, with a word in place of one
    start = line.cells[:width]
    is_row_with_remark = _CELL_SYMBOLS.issuperset(start) and not start.isalpha()
    return is_row_with_remark and not re.match(r"\W*\d{4}\W\d", line.text)  # a date is a title


def _foreign_symbol(line: _Line) -> BadInputError:
    cell = next(cell for cell, symbol in enumerate(line.cells) if symbol not in _CELL_SYMBOLS)
    return line.error(
        line.index_of(cell),
        f"{line.cells[cell]!a} is no cell. Use one of {SYMBOLS} or delete the line if it is no row.",
    )


def _check_row(row: _Line, first: _Line) -> None:
    if not row.is_row:
        raise _foreign_symbol(row)
    if len(row.cells) > MAX_SIDE:
        raise row.error(row.index_of(MAX_SIDE), f"a row has at most {MAX_SIDE} cells. Give a smaller board.")
    tokens = list(_TOKEN.finditer(row.text))
    if gap := _EMPTY_FIELD.search(row.text, tokens[0].end(), tokens[-1].start()):
        raise row.error(gap.start() + 1, "a cell is empty. Write 0 if it is opened, or . if it is covered.")
    if len(tokens) > 1 and (run := next((token for token in tokens if len(token[0]) > 1), None)):
        raise row.error(
            run.start(),
            f"{run[0]!a} is not one cell, though the row has separators. "
            "Separate all cells or none, and write an opened blank as 0.",
        )
    if len(row.cells) != len(first.cells):
        raise row.error(
            row.index_of(len(first.cells)),
            f"this row has {len(row.cells)} cells, but line {first.number} has {len(first.cells)}. "
            "Make them equal, and write an opened blank as 0.",
        )
    if _empty_fields_before(row) != _empty_fields_before(first):
        raise row.error(0, f"this row starts in another column than line {first.number}. Fill every cell.")


def _empty_fields_before(row: _Line) -> int:
    return sum(symbol in _DELIMITERS for symbol in row.text[: row.index_of(0)])
