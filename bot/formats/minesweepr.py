"""Minesweepr's notation, where `x` is covered, `.` is an opened blank and `*` a mine that the player marked.

Ours has the same characters with other meanings: a crossed-out flag, a covered cell and a shown mine. To
mistake one for the other would call mines safe, so the rules of the game must tell them apart.
"""

import numpy as np

from bot.board.position import count_around
from bot.formats.grid import parse_grid
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _


def read(text: str) -> SharedBoard | None:
    """
    >>> read(".1x\\n.1x").position.rows
    ['01.', '01.']
    """
    grid = parse_grid(text)
    symbols = np.array([list(row.upper()) for row in grid.rows])
    used, dots = set(symbols.flat), symbols == "."
    if "X" not in used or used & {"!", "H"} or {".", "0"} <= used:
        return None
    position = grid.position(".xX*", "0..F")
    dots_can_be_blank = not count_around(~position.opened)[dots].any()
    crosses_can_be_flags = (count_around(symbols == "X") <= position.tiles)[position.opened].all()
    if "." not in used or (dots_can_be_blank and not crosses_can_be_flags):
        note = _(
            "Here x is read as a covered cell, and any . as an opened blank. "
            "If you meant otherwise, write . for covered, 0 for blank and F for a flag."
        )
        return SharedBoard(position, position, note)
    if "*" in used and not dots_can_be_blank:
        return None  # a lost game, whose wrong flags are crossed out
    raise BadInputError(
        _(
            "This text can be read in several ways: x may be a covered cell, a flag, "
            "or a lost game's wrong flag, "
            "and . may be covered or an opened blank. Write . for covered, 0 for blank and F for a flag."
        )
    )
