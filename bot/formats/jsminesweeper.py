"""JSMinesweeper's analysis links, and the `.mine` file of a game that was lost there.

A link's `analysis` is the width, height and total in base 62, then the cells as runs. Each kind of cell owns
some of the 62 digits, and writes a run's length in them. A number is stored less the `F` and `I` around it.
"""

import re
from functools import reduce
from itertools import groupby, islice
from string import ascii_letters, digits

import numpy as np

from bot.board.position import LARGEST_NUMBER, Position, cells_of, count_around
from bot.board.rules import MAX_SIDE, check_size, neighbours
from bot.formats.grid import foreign_marks, parse_grid
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _

ADDRESS = "https://davidnhill.github.io/JSMinesweeper/index.html"

_BASE_62 = ascii_letters + digits
_HEADER_DIGITS = 2, 2, 4  # of the width, the height and the total
# After the numbers: I is a covered mine, H covered, F a flag, and O a flag that no number is reduced by.
_KINDS = "012345678IHFO"
_unowned = iter(_BASE_62)
_DIGITS_OF = {
    kind: "".join(islice(_unowned, count))
    for kind, count in zip(_KINDS, (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True)
}
_KIND_OF = {digit: kind for kind, owned in _DIGITS_OF.items() for digit in owned}


def read_link(link: str) -> SharedBoard | None:
    """
    >>> read_link("?analysis=adacaaabb2ScS").position
    Position.from_rows(['1F.', '11.'], mines=1)
    """
    if not (match := re.search("[?&;]analysis=([A-Za-z0-9]*)", link)):
        return None
    damaged = BadInputError(_("This link is cut short or damaged. Copy all of it, and put it in quotes."))
    code = iter(match[1])
    width, height, mines = (_number("".join(islice(code, size)), _BASE_62) for size in _HEADER_DIGITS)
    runs = [
        (kind, _number("".join(run), _DIGITS_OF[kind])) for kind, run in groupby(code, _KIND_OF.__getitem__)
    ]
    if not runs or sum(length for _kind, length in runs) != width * height:
        raise damaged
    check_size(width, height)
    rows = np.array(list("".join(kind * length for kind, length in runs))).reshape(height, width)
    stored = Position.from_rows("".join(row).translate(str.maketrans("IO", ".F")) for row in rows)
    tiles = stored.tiles + stored.opened * count_around(np.isin(rows, ("F", "I")))
    if (tiles[stored.opened] > LARGEST_NUMBER).any():
        raise damaged
    return SharedBoard.showing(Position(tiles, mines))


def to_link(position: Position) -> str:
    """A link has no way to show doubts, so doubtful cells go as covered ones.

    >>> to_link(Position.from_rows(["1F.", "11."], mines=1)).partition("?")[2]
    'analysis=adacaaabb2ScS'
    """
    if position.open_sides:
        raise BadInputError(
            _(
                "A link can only hold a whole board, and this may be a part of one. If it is whole, "
                "add --whole."
            )
        )
    if position.mines is None:
        raise BadInputError(_("A link needs the mine total, which is not known. Give it with --mines."))
    header = zip((position.width, position.height, position.mines), _HEADER_DIGITS, strict=True)
    code = [_digits(number, _BASE_62).rjust(size, _BASE_62[0]) for number, size in header]
    code += [
        _digits(len(list(run)), _DIGITS_OF[kind])
        for kind, run in groupby(_kinds(position.with_doubts_covered()))
    ]
    return f"{ADDRESS}?analysis={''.join(code)}"


def read_lost_game(text: str) -> SharedBoard | None:
    """It writes `?` for each unflagged mine. The total tells that from a player's question marks."""
    if "?" not in text or foreign_marks(text):
        return None
    grid = parse_grid(text)
    cells = "".join(grid.rows).upper()
    if "?" not in cells or "H" not in cells or grid.total.count is None:
        return None
    if not cells.count("?") <= grid.total.count <= cells.count("?") + cells.count("F"):
        return None
    return SharedBoard(grid.position("?", "."), grid.position("?", "*"))


def _kinds(position: Position) -> list[str]:
    tiles, opened = position.tiles.copy(), position.opened
    kinds = np.full(tiles.shape, "H")
    for flag in cells_of(position.flagged):
        numbers = [near for near in neighbours(flag, *tiles.shape) if opened[near]]
        if all(tiles[near] for near in numbers):
            kinds[flag] = "F"
            for near in numbers:
                tiles[near] -= 1
        elif flag != (0, 0):  # JSMinesweeper miscounts an O that comes first
            kinds[flag] = "O"
    return list(np.where(opened, tiles.astype(str), kinds).flat)


def _number(written: str, owned: str) -> int:
    """A kind with a single digit repeats it. Numbers too large for any board are capped."""
    if len(owned) == 1:
        return len(written)
    return reduce(lambda value, digit: min(value * len(owned) + owned.index(digit), MAX_SIDE**3), written, 0)


def _digits(number: int, owned: str) -> str:
    if len(owned) == 1:
        return owned * number
    return _digits(number // len(owned), owned) + owned[number % len(owned)] if number else ""
