"""The `.mine` file of David Hill's Java Minesweeper: `m` is a covered mine, and `M` a flagged one."""

from bot.formats.grid import is_written_in, parse_grid
from bot.formats.shared_board import SharedBoard

_SYMBOLS = "012345678hHmMF"


def read(text: str) -> SharedBoard | None:
    """
    >>> [position.rows for position in read("3x1x2\\nm2M")[:2]]
    [['.2F'], ['*2*']]
    """
    if not is_written_in(text, _SYMBOLS):
        return None
    grid = parse_grid(text, _SYMBOLS)
    return SharedBoard(grid.position("mM", ".F"), grid.position("mMF", "**."))
