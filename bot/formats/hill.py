"""The `.mine` file of David Hill's Java Minesweeper: `m` is a covered mine, and `M` a flagged one."""

from bot.formats.grid import count_rows, parse_grid
from bot.formats.shared_board import SharedBoard

_SYMBOLS = "012345678hHmMF"


def read(text: str) -> SharedBoard | None:
    """
    >>> [position.rows for position in read("3x1x2\\nm2M")[:2]]
    [['.2F'], ['*2*']]
    """
    if count_rows(text, _SYMBOLS) <= count_rows(text):
        return None
    grid = parse_grid(text, _SYMBOLS)
    return SharedBoard(grid.position("mM", ".F"), grid.position("mMF", "**."))
