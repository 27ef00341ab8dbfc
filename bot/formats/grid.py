"""A line a row and a character a cell, with any common separator, and with or without a title.

Dropping a row by mistake would give wrong answers, so a line that may be either a title or a
mistyped row is an error.
"""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from bot.board.position import SYMBOLS, Position
from bot.board.rules import MAX_SIDE, Cell, Side, check_size, standard_total
from bot.board.total import MineTotal, TotalSource
from bot.support.errors import BadInputError
from bot.support.language import _

MAX_LINES = 4 * MAX_SIDE  # not counting blank ones

OWN_SYMBOLS = SYMBOLS + "fxHh"
DELIMITERS = ",;\t|、"
_TOKEN = re.compile(f"[^ {DELIMITERS}]+")
_EMPTY_FIELD = re.compile(f"[{DELIMITERS}] *[{DELIMITERS}]")
_HEADER = re.compile(r"(\d{1,9}) *[x×] *(\d{1,9})(?: *[x×/] *(\d{1,9}))?", re.IGNORECASE)
_NOTE = re.compile(r"^[ #]*(open sides|doubtful|total is) *:(.*)$", re.IGNORECASE | re.MULTILINE)
# Quotes come from spreadsheets and the rest are invisible. Spaces in their place keep the columns true.
_AS_SPACES = str.maketrans(dict.fromkeys('"\ufeff\u200b\x1a', " "))


class TextGrid(NamedTuple):
    """A text's rows in its own characters, and what it says besides."""

    rows: list[str]
    total: MineTotal
    doubtful: list[Cell]
    open_sides: list[Side]
    has_notes: bool  # of the kind that sweepbot writes

    def position(self, theirs: str = "", ours: str = "") -> Position:
        """Each of the characters `theirs` stands for the one at its place in `ours`."""
        read = Position.from_rows(row.translate(str.maketrans(theirs, ours)) for row in self.rows)
        return Position(read.tiles, self.total, self.doubtful, self.open_sides)


class _Line(NamedTuple):
    number: int
    text: str
    cells: str  # the text without its separators
    symbols: str  # those that a cell may hold

    @property
    def is_row(self) -> bool:
        return not self.cells.strip(self.symbols)

    def error(self, index: int, problem: str, **values: object) -> BadInputError:
        return BadInputError(problem.format(line=self.number, column=index + 1, **values))

    def index_of(self, cell: int) -> int:
        """Where in the text that cell stands; just past the last cell if there are too few."""
        places = [index for token in _TOKEN.finditer(self.text) for index in range(*token.span())]
        return places[cell] if cell < len(places) else places[-1] + 1


def parse_grid(text: str, symbols: str = OWN_SYMBOLS) -> TextGrid:
    """For any notation with a line a row, and one of `symbols` a cell."""
    text = plain_text(text)
    lines = _lines(_NOTE.sub("", text), symbols)
    header = _find_header(lines)
    alone = None if header else _find_lone_total(lines)
    rows = _rows([line for line in lines if line not in (header, alone)], has_header=header is not None)
    width, height = len(rows[0].cells), len(rows)
    check_size(width, height)
    mines = _total_in(header, width, height) if header else int(alone.cells) if alone else None
    return TextGrid([row.cells for row in rows], *_notes(text, mines), bool(_NOTE.search(text)))


def is_written_in(text: str, symbols: str) -> bool:
    """Whether a notation with these symbols suits the text better than sweepbot's own, and wholly."""
    return count_rows(text, symbols) > count_rows(text) and not foreign_marks(text, symbols)


def count_rows(text: str, symbols: str = OWN_SYMBOLS) -> int:
    """How many lines could be rows in a notation with these symbols."""
    return sum(line.is_row and not _header_match(line) for line in _lines(plain_text(text), symbols))


def foreign_marks(text: str, symbols: str = OWN_SYMBOLS) -> str:
    """The characters besides these that the rows use for cells.

    >>> foreign_marks("My game\\n=====\\n1--\\n1-F")
    '-'
    """
    found = Counter[str]()
    for _pass in range(2):  # a row with two strange letters is prose until one of them is known
        lines = _lines(_NOTE.sub("", plain_text(text)), symbols + "".join(found))
        lines = [line for line in lines if not (_is_prose(line) or _header_match(line))]
        widths = Counter(len(line.cells) for line in lines)
        width = max(widths, key=lambda each: (widths[each], each), default=0)
        rows = [line.cells for line in lines if len(line.cells) == width and line.cells.isprintable()]
        mixed = "".join(row for row in rows if len(set(row)) > 1)
        # A line of one character may be a rule, unless nothing else can be the covered cells.
        cells = mixed if set(mixed) - set("012345678Ff") else "".join(rows)
        found = Counter(mark for mark in "".join(rows) if mark in cells and mark not in symbols + "9`")
    is_slip = found.total() == 1 and any(mark in row for row in rows for mark in ".Hh")
    return "" if is_slip else "".join(found)


def plain_text(text: str) -> str:
    """With full-width characters made plain, and one kind of line ending."""
    return "\n".join(unicodedata.normalize("NFKC", text).translate(_AS_SPACES).splitlines())


def _lines(text: str, symbols: str) -> list[_Line]:
    """The lines that hold something."""
    lines = []
    for number, line in enumerate(text.splitlines(), start=1):
        if cells := "".join(_TOKEN.findall(line)):
            lines.append(_Line(number, line, cells, symbols))
        if len(lines) > MAX_LINES:
            problem = _("This text is too long for a board, which has at most {most} rows.")
            raise BadInputError(problem.format(most=MAX_SIDE))
    return lines


def _notes(text: str, mines: int | None) -> tuple[MineTotal, list[Cell], list[Side]]:
    """`mines` is the first line's, which a note can only qualify."""
    doubtful, sides, source = list[Cell](), list[Side](), TotalSource.GIVEN
    for name, items in _NOTE.findall(text.lower()):
        if name == "doubtful":
            doubtful += [(int(row), int(col)) for row, col in re.findall(r"(\d{1,9})\D{1,9}(\d{1,9})", items)]
        elif name == "open sides":
            sides += map(Side, re.findall("[a-z]+", items))
        else:
            source = TotalSource(" ".join(re.findall("[a-z]+", items)))
            if mines is None and (count := re.search(r"\d{1,9}", items)):
                mines = int(count[0])
    is_known = mines is not None and source is not TotalSource.UNKNOWN
    return MineTotal(mines, source) if is_known else MineTotal(), doubtful, sides


def _no_board(lines: list[_Line]) -> BadInputError:
    for line in lines:
        if line.cells.isprintable() and not _is_prose(line):
            return _foreign_symbol(line)
    return BadInputError(
        _("There is no board here. Give a picture, or text with a line a row, of {symbols}").format(
            symbols=SYMBOLS
        )
    )


def _header_match(line: _Line) -> re.Match[str] | None:
    return _HEADER.fullmatch(line.text.strip(" #" + DELIMITERS))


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


def _find_lone_total(lines: list[_Line]) -> _Line | None:
    """A number alone above the rows, too short to be one of them with a cell left out."""
    for line, below in pairwise(lines):
        if re.fullmatch("[1-9][0-9]{0,4}", line.text.strip(" " + DELIMITERS)) and below.is_row:
            return line if len(line.cells) < len(below.cells) - 1 else None
        if line.is_row:
            break
    return None


def _total_in(header: _Line, width: int, height: int) -> int | None:
    match = _header_match(header)
    assert match is not None
    if (int(match[1]), int(match[2])) != (width, height):
        raise header.error(
            header.index_of(0),
            _(
                "Line {line}, column {column}: this says {size}, but the board below is {width} wide and "
                "{height} high. Write WIDTHxHEIGHTxMINES, and check that no row is missing."
            ),
            size=f"{match[1]}x{match[2]}",
            width=width,
            height=height,
        )
    return None if match[3] is None else int(match[3])


def _rows(lines: list[_Line], has_header: bool) -> list[_Line]:
    """The board's rows, without the titles above them and the notes below."""
    places = [index for index, line in enumerate(lines) if line.is_row]
    if not places:
        raise _no_board(lines)
    rows = lines[places[0] : places[-1] + 1]
    for line in lines[: places[0]] + lines[places[-1] + 1 :]:
        if _may_be_row(line, len(rows[0].cells)):
            raise _foreign_symbol(line)
    if not has_header and not standard_total(len(rows[0].cells), len(rows)):
        _check_one_board(rows)
    for row in rows:
        _check_row(row, rows[0])
    return rows


def _check_one_board(rows: list[_Line]) -> None:
    """Blank lines between all rows are mere spacing, but a wider gap may part two boards."""
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    for index, gap in enumerate(gaps[1:-1], start=2):
        if gap > min(gaps):
            problem = _(
                "Line {line} follows a blank line, so this may be one board or two. "
                "Delete the blank line, or give each board by itself."
            )
            raise rows[index].error(0, problem)


def _is_prose(line: _Line) -> bool:
    """Several different letters that no cell holds, and more of them than a slip of the hand would make."""
    letters = [symbol for symbol in line.cells if symbol.isalpha() and symbol not in line.symbols]
    return len(set(letters)) >= 2 and 3 * len(letters) >= len(line.cells)


def _may_be_row(line: _Line, width: int) -> bool:
    if not _is_prose(line) and abs(len(line.cells) - width) <= 1:
        return True
    tokens = _TOKEN.findall(line.text)
    if 2 * sum(len(token) == 1 and token in line.symbols for token in tokens) > max(width, len(tokens)):
        return True  # separated cells, with a word in place of one
    start = line.cells[:width]
    is_row_with_remark = not start.strip(line.symbols) and not start.isalpha()
    return is_row_with_remark and not re.match(r"\W*\d{4}\W\d", line.text)  # a date is a title


def _foreign_symbol(line: _Line) -> BadInputError:
    cell = len(line.cells) - len(line.cells.lstrip(line.symbols))
    problem = _(
        "Line {line}, column {column}: {symbol!a} is no cell. "
        "Use one of {symbols} or say what it means with --legend, or delete the line if it is no row."
    )
    symbols = SYMBOLS if line.symbols.startswith(OWN_SYMBOLS) else line.symbols
    return line.error(line.index_of(cell), problem, symbol=line.cells[cell], symbols=symbols)


def _check_row(row: _Line, first: _Line) -> None:
    if not row.is_row:
        raise _foreign_symbol(row)
    if len(row.cells) > MAX_SIDE:
        problem = _("Line {line}, column {column}: a row has at most {most} cells. Give a smaller board.")
        raise row.error(row.index_of(MAX_SIDE), problem, most=MAX_SIDE)
    tokens = list(_TOKEN.finditer(row.text))
    if gap := _EMPTY_FIELD.search(row.text, tokens[0].end(), tokens[-1].start()):
        problem = _(
            "Line {line}, column {column}: a cell is empty. Write 0 if it is opened, or . if it is covered."
        )
        raise row.error(gap.start() + 1, problem)
    if len(tokens) > 1 and (run := next((token for token in tokens if len(token[0]) > 1), None)):
        problem = _(
            "Line {line}, column {column}: {text!a} is not one cell, though the row has separators. "
            "Separate all cells or none, and write an opened blank as 0."
        )
        raise row.error(run.start(), problem, text=run[0])
    if len(row.cells) != (width := len(first.cells)):
        problem = _(
            "Line {line}, column {column}: this row has {length} cells, but line {first} has {width}. "
            "Make them equal, and write an opened blank as 0."
        )
        raise row.error(row.index_of(width), problem, length=len(row.cells), first=first.number, width=width)
    if _empty_fields_before(row) != _empty_fields_before(first):
        problem = _(
            "Line {line}, column {column}: this row starts in another column than line {first}. "
            "Fill every cell."
        )
        raise row.error(0, problem, first=first.number)


def _empty_fields_before(row: _Line) -> int:
    return sum(symbol in DELIMITERS for symbol in row.text[: row.index_of(0)])
