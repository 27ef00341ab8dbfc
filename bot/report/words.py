"""Small pieces of wording."""

from collections.abc import Collection
from itertools import islice

from bot.board.rules import Cell
from bot.support.language import _, joined

MOST_CELLS_NAMED = 40


def cells_text(cells: Collection[Cell | str], most: int = MOST_CELLS_NAMED) -> str:
    """
    >>> cells_text([(0, 1), (2, 3), (4, 5)], most=2)
    'R1C2 R3C4 and 1 more'
    """
    named = joined(islice(cells, most), " ")
    more = len(cells) - most
    return _("{cells} and {count:,} more").format(cells=named, count=more) if more > 0 else named


def percent(chance: float, decimals: int = 1) -> str:
    """Never rounded to a certainty.

    >>> percent(0.99999), percent(1), percent(1e-9, decimals=2), percent(0)
    ('99.9%', '100.0%', '0.01%', '0.0%')
    """
    step = 0.01 / 10**decimals
    return f"{min(max(chance, step), 1 - step) if 0 < chance < 1 else chance:.{decimals}%}"


def printable(text: str) -> str:
    """A user's text, with nothing in it that a terminal would obey."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
