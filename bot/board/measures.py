"""How much clicking a layout needs: its openings, islands, 3BV and ZiNi."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.layout import Layout
from bot.board.position import Mask, count_around


class Measures(NamedTuple):
    bbbv: int  # 3BV: the fewest clicks that clear the board without chording
    openings: int  # 8-connected groups of zeros
    islands: int  # 8-connected groups of the numbers that touch no zero


def measure(layout: Layout) -> Measures:
    """
    >>> measure(Layout.from_rows([".*...", "....."]))
    Measures(bbbv=4, openings=1, islands=1)
    """
    zeros, inland = _zeros_and_inland(layout)
    _, openings = connected_groups(zeros)
    _, islands = connected_groups(inland)
    return Measures(openings + int(inland.sum()), openings, islands)


def zini(layout: Layout) -> int | None:
    """The clicks of a greedy player who knows the mines, flags and chords. None without ms-toollib."""
    try:
        from ms_toollib import cal_zini
    except ImportError:
        return None
    return int(cal_zini(np.where(layout.mined, -1, layout.numbers).tolist()))


def bbbv_left(layout: Layout, opened: Mask) -> int:
    """The part of the 3BV that is still to be clicked."""
    zeros, inland = _zeros_and_inland(layout)
    return connected_groups(zeros & ~opened)[1] + int((inland & ~opened).sum())


def connected_groups(mask: Mask) -> tuple[NDArray[np.int32], int]:
    """The 8-connected groups of `mask`: each cell's group from 1, or 0 outside them, and their number."""
    from scipy.ndimage import label  # slow to import, and most commands never need it

    labels, count = label(mask, np.ones((3, 3)))
    return labels, int(count)


def _zeros_and_inland(layout: Layout) -> tuple[Mask, Mask]:
    zeros = (layout.numbers == 0) & ~layout.mined
    return zeros, ~layout.mined & ~zeros & (count_around(zeros) == 0)
