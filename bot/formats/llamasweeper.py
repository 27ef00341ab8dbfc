"""Links of LlamaSweeper and the PTT ZiNi calculator: `b` is the size, and `m` has five cells to a digit."""

import re

import numpy as np

from bot.board.position import Mask
from bot.board.rules import check_size
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _

ADDRESS = "https://llamasweeper.com/#/game/board-editor"

_SIZE_OF_LEVEL = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_CELLS_PER_DIGIT = 5


def read_link(link: str) -> SharedBoard | None:
    """
    >>> read_link("?b=32&m=gg").revealed.rows
    ['*..', '..*']
    """
    size, mines = re.search(r"[?&]b=([123]|[0-9]{2,6})\b", link), re.search(r"[?&;]m=([0-9a-vA-V]*)", link)
    if not size:
        return None
    half = len(size[1]) // 2
    width, height = _SIZE_OF_LEVEL.get(size[1]) or (int(size[1][:half]), int(size[1][half:]))
    check_size(width, height)
    bits = "".join(f"{int(digit, 32):0{_CELLS_PER_DIGIT}b}" for digit in (mines[1] if mines else ""))
    if not 0 <= len(bits) - width * height < _CELLS_PER_DIGIT:
        raise BadInputError(_("This link is cut short or damaged. Copy all of it, and put it in quotes."))
    return SharedBoard.of_mines(np.array(list(bits[: width * height])).reshape(height, width) == "1")


def to_board_link(mined: Mask) -> str:
    """
    >>> to_board_link(np.array([[1, 0, 0], [0, 0, 1]])).partition("?")[2]
    'b=32&m=gg'
    """
    height, width = mined.shape
    digits = len(str(max(width, height)))
    level = next((level for level, size in _SIZE_OF_LEVEL.items() if size == (width, height)), None)
    bits = np.pad(mined.ravel(), (0, -mined.size % _CELLS_PER_DIGIT)).reshape(-1, _CELLS_PER_DIGIT)
    values = bits @ (1 << np.arange(_CELLS_PER_DIGIT))[::-1]
    mines = "".join(np.base_repr(value, 32) for value in values.tolist()).lower()
    return f"{ADDRESS}?b={level or f'{width:0{digits}}{height:0{digits}}'}&m={mines}"
