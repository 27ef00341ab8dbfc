"""What the rules say about a reading. They choose between close readings, and never invent one."""

from collections.abc import Collection

import cv2
import numpy as np

from bot.board.position import Mask, Tile, Tiles, cells_of, count_around, unfinished_zeros
from bot.board.rules import Cell, Side
from bot.vision.grid.lattice import Floats
from bot.vision.match.templates import MATCH, Verdicts

_ROUNDS = 2  # of single-clue deduction
_REACH = 2 * _ROUNDS  # how far from a cell its reading can matter
_MAX_WEIGHED, _MAX_GUESSES = 64, 4
_POOR, _POOR_QUESTION, _KIN = 4.5, 3.2, 2.5  # of all tiles, a pointer is most like a question mark
FEWEST_KIN = 3  # so many alike cells are no accident
_MUDDLED = 0.15  # of the cells
_CLOSE = 2.5  # a reading that costs this much more than the best is no rival to it
# Plain numbers, which numpy compares several times faster than an enum's members.
_COVERED, _FLAG, _QUESTION, _MINE, _EXPLODED, _WRONG_FLAG = map(int, Tile)


def contradictions(tiles: Tiles, unknown: Mask | None = None) -> Mask:
    """The numbers that no layout can satisfy, as far as single clues show. An unknown cell may be anything.

    >>> from bot import Position
    >>> contradictions(Position.from_rows(["1.3"]).tiles).tolist()
    [[False, False, True]]
    """
    possible, certain = single_clues(tiles, unknown)
    broken = (tiles < _COVERED) & ((count_around(possible) < tiles) | (count_around(certain) > tiles))
    return np.asarray(broken if unknown is None else broken & ~unknown)


def contradictions_within(tiles: Tiles, open_sides: Collection[Side], unknown: Mask | None = None) -> Mask:
    """The same for part of a board."""
    if not open_sides:
        return contradictions(tiles, unknown)
    margins, inner = _margins(open_sides, tiles)
    wide = np.pad(tiles, margins, constant_values=_FLAG)
    return contradictions(wide, None if unknown is None else np.pad(unknown, margins))[inner]


def _margins(open_sides: Collection[Side], tiles: Tiles) -> tuple[list[list[int]], tuple[slice, slice]]:
    """A line for each open side, to be filled with flags: they may be mines, and do not trouble a 0.

    With it comes the place of the tiles within the whole.
    """
    top, bottom, left, right = (int(side in open_sides) for side in Side)
    margins = [[top, bottom], [left, right]]
    return margins, np.s_[top : top + tiles.shape[0], left : left + tiles.shape[1]]


def single_clues(tiles: Tiles, unknown: Mask | None = None) -> tuple[Mask, Mask]:
    """The cells that may hold a mine, and those that must. It stops at the first contradiction.

    The solver does this better, but this needs no compiling, and bears with a reading that has faults.
    """
    clues = tiles < _COVERED
    possible = ~clues & (tiles != _WRONG_FLAG)
    certain = possible & (tiles >= _MINE)
    if unknown is not None:
        clues, possible, certain = clues & ~unknown, possible | unknown, certain & ~unknown
    for _ in range(_ROUNDS):
        most, least = count_around(possible), count_around(certain)
        if (clues & ((most < tiles) | (least > tiles))).any():
            break
        safe = ~certain & (count_around(clues & (least == tiles)) > 0)
        certain = certain | (possible & ~safe & (count_around(clues & (most == tiles)) > 0))
        possible = possible & ~safe
    return possible, certain


def suspects(tiles: Tiles, unsure: Mask, costs: Floats, open_sides: Collection[Side] = ()) -> Mask:
    """The numbers that fit no layout, and those of their neighbours that may be to blame.

    Those are the ones with a second reading, and the zeros, since anything blank resembles one.
    """
    broken = contradictions_within(tiles, open_sides, unsure)
    if not broken.any():
        return broken
    best, second = np.moveaxis(np.sort(costs, axis=2)[:, :, :2], 2, 0)
    return np.asarray(broken | ((count_around(broken) > 0) & ((second < best + _CLOSE) | (tiles == 0))))


def unsupported(tiles: Tiles, doubtful: Mask, matched: Mask) -> Mask:
    """Cells that other doubts drag down, since the skin may be the wrong one.

    They are a digit that is doubted in most of its other cells, and a mine or two among much doubt.
    """
    doubted, seen = (
        np.bincount(tiles[cells], minlength=max(Tile) + 1) for cells in (doubtful & matched, matched)
    )
    digits = ((doubted > 1) & (2 * doubted > seen))[tiles] & (tiles > 0) & (tiles < _COVERED)
    mines = tiles >= _MINE
    muddled = np.count_nonzero(doubtful) > _MUDDLED * tiles.size
    return np.asarray(digits | (mines & (muddled and np.count_nonzero(mines & ~doubtful) < FEWEST_KIN)))


def beside(cells: Mask) -> Mask:
    """These, and the four that share a side with each."""
    return np.asarray(
        cv2.dilate(cells.view(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0
    )


def held_down(tiles: Tiles) -> Mask:
    """Zeros beside covered cells, which a game would have opened: tiles held down look like that.

    An opening that flowed around one wrong flag, since lifted, is sound. So are those of a game that
    always forgets a zero's corners.
    """
    zeros, covered = tiles == 0, (tiles == _COVERED) | (tiles == _QUESTION)
    unfinished = np.count_nonzero(unfinished_zeros(tiles, covered))
    if not unfinished or (unfinished >= FEWEST_KIN and not (beside(covered) & zeros).any()):
        return np.zeros(tiles.shape, np.bool_)
    lifted = covered & (count_around(zeros) > 1)
    held = zeros & (count_around(covered) > (count_around(lifted) > 0))
    return np.asarray(held | (zeros & (count_around(held) > 0)))


def decide(costs: Floats, verdicts: Verdicts, open_sides: Collection[Side] = ()) -> tuple[Tiles, Mask]:
    """The best tile for each cell of a rows x cols x tiles array of costs, and where it stays unsure."""
    tiles, odd = verdicts.tile.copy(), _odd_ones(verdicts.tile, verdicts.cost)
    unsure = odd | ~verdicts.clear
    if open_sides:
        margins, inner = _margins(open_sides, tiles)
        wide = np.tile(
            np.where(np.arange(costs.shape[2]) == _FLAG, 0, MATCH), (*np.pad(tiles, margins).shape, 1)
        )
        wide[inner] = costs
        tiles, unsure = decide(wide, Verdicts.from_costs(wide))
        return tiles[inner], unsure[inner]
    lost = bool((tiles[~unsure] >= _MINE).any())
    for cell in cells_of(unsure)[:_MAX_WEIGHED]:
        order = np.argsort(costs[cell]).tolist()
        if verdicts.cost[cell] < MATCH and not odd[cell]:
            rivals = _rivals(costs[cell], tiles, lost)
            # In a lost game, a flag that is not crossed out lies on a mine.
            fitting = [
                tile
                for tile in rivals
                if _fits(tiles, unsure, cell, _MINE if lost and tile == _FLAG else tile)
            ]
            # One lone mine that was not seen clearly must not end a game.
            unsure[cell] = (
                len(fitting) != 1 or costs[cell][fitting[0]] >= MATCH or (fitting[0] >= _MINE and not lost)
            )
            tiles[cell] = (fitting or order)[0]
        else:
            likeliest = order[:_MAX_GUESSES]
            tiles[cell] = next((tile for tile in likeliest if _fits(tiles, unsure, cell, tile)), likeliest[0])
    return tiles, unsure


def _rivals(costs: Floats, tiles: Tiles, lost: bool) -> list[int]:
    """A cell's best tile and those close behind it, less those that the rest of the board rules out."""
    rivals = [tile for tile in np.argsort(costs).tolist() if costs[tile] < costs.min() + _CLOSE]
    if rivals[0] == _EXPLODED and np.count_nonzero(tiles == _EXPLODED) == 1:
        return [tile for tile in rivals if tile != _MINE]  # some mine must have gone off
    if rivals[0] < _MINE and not lost:
        return [tile for tile in rivals if tile < _MINE]  # a loss would show somewhere else too
    return rivals


def _odd_ones(tiles: Tiles, best: Floats) -> Mask:
    """Poor matches with no others like them: damage hits alike cells alike, but a pointer hits one."""
    if best.max() <= _POOR_QUESTION:
        return np.zeros(tiles.shape, np.bool_)
    odd = (best > np.where(tiles == _QUESTION, _POOR_QUESTION, _POOR)) & (best < MATCH)
    for cell in cells_of(odd)[:_MAX_WEIGHED]:
        kin = tiles >= _MINE if tiles[cell] > _MINE else (tiles == tiles[cell]) & (best > best[cell] - _KIN)
        odd[cell] = np.count_nonzero(kin & (best < MATCH)) < FEWEST_KIN
    return np.asarray(odd)


def _fits(tiles: Tiles, unsure: Mask, cell: Cell, tile: int) -> bool:
    """Whether the cell can show this tile, whatever the other unsure cells show."""
    top, left = max(cell[0] - _REACH, 0), max(cell[1] - _REACH, 0)
    window = slice(top, cell[0] + _REACH + 1), slice(left, cell[1] + _REACH + 1)
    trial, unknown = tiles[window].copy(), unsure[window].copy()
    # The window's own edge hides neighbours, so numbers there say nothing.
    unknown[0] |= top > 0
    unknown[:, 0] |= left > 0
    unknown[-1] |= window[0].stop < tiles.shape[0]
    unknown[:, -1] |= window[1].stop < tiles.shape[1]
    place = cell[0] - top, cell[1] - left
    trial[place], unknown[place] = tile, False
    stranded = unfinished_zeros(trial, (trial == _COVERED) & ~unknown) & ~unknown
    return not (stranded.any() or contradictions(trial, unknown).any())
