"""How much of a grid is a board, given what each of its cells costs as each of a skin's tiles."""

from functools import reduce
from itertools import cycle

import numpy as np

from bot.board.position import Mask, Tile, count_around, unfinished_zeros
from bot.board.rules import Side
from bot.support.geometry import Box
from bot.vision.check.consistency import contradictions_within
from bot.vision.grid.lattice import Floats, beyond
from bot.vision.grid.lines import MIN_SIDE, blocks
from bot.vision.match.templates import MATCH

_CLOSE_COST, _MAX_BLANK_COST, _MAX_INKED_COST = 0.9, 1.7, 4.5  # medians
_MAX_BROKEN = 0.2  # the share of numbers that may fit no layout
_POINTER_CELLS = 4
_SMALL_BOARD = 36  # cells; chance matches are this small, so such a board must match closely
_BLANK_SPREAD, _INKED_SPREAD = 1.5, 3.0  # how far above the usual cost a good match lies
_MIN_GOOD = 0.17  # the share of good matches in a board's outermost lines


def board_extent(costs: Floats, lined: Mask) -> Box | None:
    """The part of the grid that the skin's tiles span. Frames and neighbours drop out; dialogs stay in."""
    best, tiles = costs.min(axis=2), costs.argmin(axis=2)
    matched = (best < MATCH) & lined
    parts = blocks(matched)
    if not parts:
        return None
    board = reduce(Box.union, parts)
    # A frame can pass for a line of tiles, but never as well as the board's own lines do.
    blank = (tiles == 0) | (tiles == Tile.COVERED)
    usual = [np.median(best[matched & kind]) if (matched & kind).any() else 0 for kind in (blank, ~blank)]
    good = matched & (best < np.where(blank, usual[0] + _BLANK_SPREAD, usual[1] + _INKED_SPREAD))
    rows, cols = (np.flatnonzero(good[board.slices].mean(axis=axis) > _MIN_GOOD) for axis in (1, 0))
    if min(len(rows), len(cols)) < MIN_SIDE:
        return None
    board = Box(*map(int, (board.x + cols[0], board.y + rows[0], np.ptp(cols) + 1, np.ptp(rows) + 1)))
    # A grid with no room for mines is a table or a wall, never a game.
    return board if (matched & (tiles >= Tile.COVERED))[board.slices].any() else None


def is_convincing(costs: Floats, lined: Mask) -> bool:
    """Whether this is the skin's own game. Tables, puzzles and other games can come near a skin too."""
    best, tiles = costs.min(axis=2), costs.argmin(axis=2).astype(np.int8)
    busy = (tiles != 0) & (tiles != Tile.COVERED)
    blank, inked = best[lined & ~busy], best[lined & busy & (tiles < Tile.COVERED)]
    if len(blank) > _POINTER_CELLS and np.median(blank) > _MAX_BLANK_COST:
        return False
    if len(inked) > _POINTER_CELLS and np.median(inked) > _MAX_INKED_COST:
        return False
    unknown = ~lined | (best >= MATCH)
    broken = contradictions_within(tiles, list(Side), unknown).sum()
    if best.size < _SMALL_BOARD:
        return bool(best.max() < _MAX_INKED_COST and np.median(best) < _CLOSE_COST and not broken)
    if (
        len(inked) > _POINTER_CELLS
        and np.quantile(inked, 0.75) < _MAX_BLANK_COST
        and np.median(best) < _CLOSE_COST
        and Tile.COVERED in tiles
    ):
        return True  # these are the skin's tiles, whatever they say
    if np.isin(tiles[lined], (Tile.QUESTION, Tile.EXPLODED)).mean() > _MAX_BROKEN:
        return False
    digits = busy & (tiles < Tile.COVERED) & ~unknown
    return bool(broken <= max(_MAX_BROKEN * digits.sum(), _POINTER_CELLS))


def grown_extent(costs: Floats, seed: Box) -> Box:
    """For looks whose opened cells have no lines: grow the seed for as long as the next line can be cells."""
    tiles = costs.argmin(axis=2)
    stranded = unfinished_zeros(tiles)
    sound = (costs.min(axis=2) < MATCH) & ~stranded
    unmined = count_around(tiles >= Tile.COVERED) == 0
    everything, board, refusals = Box(0, 0, *tiles.shape[::-1]), seed, 0
    for side in cycle(range(4)):
        line = beyond(board, 1)[side]
        fits = line.intersection(everything) == line and sound[line.slices].mean() > 1 - _MIN_GOOD
        # Blank paper looks like zeros, but zeros never touch a mine.
        if fits and (tiles[line.slices].any() or unmined[line.slices].all()):
            board, refusals = board.union(line), 0
        elif (refusals := refusals + 1) == 4:
            break
    return board
