"""Small pieces of wording."""

from collections.abc import Collection
from itertools import islice

from bot.board.rules import Cell

MOST_CELLS_NAMED = 40


def cells_text(cells: Collection[Cell], most: int = MOST_CELLS_NAMED) -> str:
    """
    >>> cells_text([(0, 1), (2, 3), (4, 5)], most=2)
    '(0, 1) (2, 3) and 1 more'
    """
    named = " ".join(map(str, islice(cells, most)))
    return named if len(cells) <= most else f"{named} and {len(cells) - most:,} more"
