"""minegauler's .mgb boards: one JSON object, with the size and each mine's place."""

import msgspec
import numpy as np

from bot.board.layout import Layout
from bot.board.rules import check_size
from bot.formats.text_encoding import decode_text
from bot.support.errors import BadInputError
from bot.support.language import _


class _MgbBoard(msgspec.Struct):
    x_size: int
    y_size: int
    mine_coords: list[tuple[int, int]]
    type: str = "regular"
    reach: int = 8


def from_mgb(content: bytes) -> Layout:
    """
    >>> from_mgb(b'{"x_size": 3, "y_size": 1, "mine_coords": [[2, 0]]}').rows
    ['..*']
    """
    damaged = _("This is no minegauler board that can be read. Save it again.")
    try:
        board = msgspec.json.decode(decode_text(content), type=_MgbBoard)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(damaged) from error
    if (board.type, board.reach) != ("regular", 8) or len(set(board.mine_coords)) < len(board.mine_coords):
        raise BadInputError(
            _(
                "This minegauler board has split cells, another reach, or several mines in a cell. "
                "Give a regular one."
            )
        )
    check_size(board.x_size, board.y_size)
    mined = np.zeros((board.y_size, board.x_size), np.bool_)
    for x, y in board.mine_coords:
        if not (0 <= x < board.x_size and 0 <= y < board.y_size):
            raise BadInputError(damaged)
        mined[y, x] = True
    return Layout(mined)
