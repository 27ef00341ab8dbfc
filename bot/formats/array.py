"""A list of rows of numbers, as Metasweeper copies it and as Python or JavaScript print it."""

import re

from bot.board.position import Position, count_around
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _

_ARRAY = re.compile(r"\[\s*+((?:\[[-\d\s,;]*+\][\s,;]*+)++)\]")
_SYMBOL_OF = {str(number): str(number) for number in range(9)}
_SYMBOL_OF |= {"10": ".", "11": "F", "12": ".", "14": "X", "15": "!", "16": "*", "-1": "m", "9": "m"}


def read(text: str) -> SharedBoard | None:
    arrays = _ARRAY.findall(text)
    if not arrays:
        return None
    if len(arrays) > 1:
        raise BadInputError(_("There are several arrays here. Give one board at a time."))
    rows = ["".join(map(_symbol, re.findall(r"[-\d]+", row))) for row in arrays[0].split("]")[:-1]]
    seen, revealed = (Position.from_rows(row.replace("m", mine) for row in rows) for mine in ".*")
    if seen == revealed or any("." in row for row in rows):
        return SharedBoard(seen, revealed)
    if (count_around(revealed.shown_mines) != revealed.tiles)[revealed.opened].any():
        raise BadInputError(
            _(
                "In an array, -1 and 9 can mean a mine or a covered cell, and as mines they do not fit the "
                "numbers. Write 10 for a covered cell and 11 for a flag."
            )
        )
    return SharedBoard.showing(revealed)


def _symbol(number: str) -> str:
    if number not in _SYMBOL_OF:
        problem = _(
            "{number!a} is no cell of an array. Use 0 to 8, 10 for covered, 11 for a flag and -1 for a mine."
        )
        raise BadInputError(problem.format(number=number[:9]))
    return _SYMBOL_OF[number]
