"""The `.mbf` board file, which Arbiter calls `.abf`: a header, then a column and a row for each mine."""

import re
import struct

import numpy as np

from bot.board.layout import Layout
from bot.board.rules import BoardSpec
from bot.formats.shared_board import SharedBoard
from bot.support.errors import BadInputError
from bot.support.language import _, sentences

_HEADER = struct.Struct(">BBH")  # width, height, mines
_HEX_DUMP = re.compile(rb"\s*+(?:[0-9A-Fa-f]{2}\s*+){4,}+")  # how boards are pasted into forums


def to_mbf(layout: Layout) -> bytes:
    """
    >>> to_mbf(Layout.from_rows(["..*", "..."])).hex(" ")
    '03 02 00 01 02 00'
    """
    spec = layout.spec
    cols_and_rows = np.argwhere(layout.mined)[:, ::-1]
    return _HEADER.pack(spec.width, spec.height, spec.mines) + cols_and_rows.astype(np.uint8).tobytes()


def from_mbf(content: bytes) -> Layout:
    if _HEX_DUMP.fullmatch(content):
        content = bytes.fromhex(content.decode("ascii"))
    if len(content) < _HEADER.size:
        raise _damaged(_("This board file is cut short."))
    width, height, mines = _HEADER.unpack_from(content)
    if len(content) != (expected := _HEADER.size + 2 * mines):
        problem = _("By its mine count this board file takes {expected} bytes, but this has {length}.")
        raise _damaged(problem.format(expected=expected, length=len(content)))
    spec = BoardSpec(width, height, mines)
    mined = np.zeros((height, width), np.bool_)
    for col, row in struct.iter_unpack("BB", content[_HEADER.size :]):
        if row >= height or col >= width:
            raise _damaged(
                _("The mine at {cell} lies outside the {size} board.").format(cell=(row, col), size=spec)
            )
        if mined[row, col]:
            raise _damaged(_("The mine at {cell} is listed twice.").format(cell=(row, col)))
        mined[row, col] = True
    return Layout(mined)


def read_hex(text: str) -> SharedBoard | None:
    """The file's bytes as pasted text. Without spaces between them they could be rows of numbers."""
    is_hex = re.fullmatch(r"\s*+(?:[0-9A-Fa-f]{2}(?:\s++|$)){6,}+", text)
    return SharedBoard.of_mines(from_mbf(bytes.fromhex(" ".join(text.split()))).mined) if is_hex else None


def _damaged(problem: str) -> BadInputError:
    return BadInputError(sentences(problem, _("Save the board from its game again.")))
