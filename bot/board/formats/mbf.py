"""The `.mbf` board file, which Arbiter calls `.abf`: a header, then a column and a row for each mine."""

import re
import struct

import numpy as np

from bot.board.layout import Layout
from bot.board.rules import BoardSpec
from bot.errors import BadInputError

_HEADER = struct.Struct(">BBH")  # width, height, mines
_HEX_DUMP = re.compile(rb"\s*+(?:[0-9A-Fa-f]{2}\s*+){4,}+")  # how boards are pasted into forums
_ADVICE = "Save the board from its game again."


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
        raise BadInputError(f"This board file is cut short, at {len(content)} bytes. {_ADVICE}")
    width, height, mines = _HEADER.unpack_from(content)
    if len(content) != (expected := _HEADER.size + 2 * mines):
        raise BadInputError(
            f"A board file with {mines} mines takes {expected} bytes, but this has {len(content)}. {_ADVICE}"
        )
    spec = BoardSpec(width, height, mines)
    mined = np.zeros((height, width), np.bool_)
    for col, row in struct.iter_unpack("BB", content[_HEADER.size :]):
        if row >= height or col >= width:
            raise BadInputError(f"The mine at ({row}, {col}) lies outside the {spec} board. {_ADVICE}")
        if mined[row, col]:
            raise BadInputError(f"The mine at ({row}, {col}) is listed twice. {_ADVICE}")
        mined[row, col] = True
    return Layout(mined)
