"""The frames of a watched game, and cleaning them with hindsight.

A tile that is held down looks like an opened zero, and a game may be caught half drawn. Neither can
always be told at the time. At the end of the game it can, since an opened cell never changes.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Mask, Tile, Tiles, count_around, unfinished_zeros
from bot.board.rules import Cell
from bot.vision.reading import Reading

MOST_DOUBTFUL = 0.15  # share of the cells; with more, something lies over the board
QUICK_REDRAW_SECONDS = 0.025  # less than anyone takes between two clicks
SLOW_REDRAW_SECONDS = 0.5


class Onsets(NamedTuple):
    """For each cell that has changed."""

    times: NDArray[np.float64]  # when the pointer was last on it, or else when it began to change
    pointed: Mask  # whether it was there as the cell changed


class Observation(NamedTuple):
    time: float
    reading: Reading
    pointed: tuple[Cell, ...] = ()  # where the pointer was just before, the latest first
    onsets: Onsets | None = None

    @property
    def readable(self) -> bool:
        return len(self.reading.doubtful) <= MOST_DOUBTFUL * self.reading.position.tiles.size

    @property
    def doubtful(self) -> Mask:
        mask = np.zeros(self.reading.position.tiles.shape, np.bool_)
        for cell in self.reading.doubtful:
            mask[cell] = True
        return mask

    def trusted(self, earlier: Tiles) -> Tiles:
        """The tiles read, with each doubtful one as it was before."""
        return np.where(self.doubtful, earlier, self.reading.position.tiles)


class Frame(NamedTuple):
    time: float  # when it was first seen, in seconds
    tiles: Tiles
    pointed: tuple[Cell, ...] = ()
    doubtful: tuple[Cell, ...] = ()  # these cells are given as they were before
    onsets: Onsets | None = None


def lasting(tiles: Tiles) -> Mask:
    """What stays until the next game, and cannot be a tile held down."""
    mines: Mask = (tiles == Tile.MINE) | (tiles == Tile.EXPLODED)
    return _numbered(tiles) | mines


def _numbered(tiles: Tiles) -> Mask:
    return (tiles > 0) & (tiles <= LARGEST_NUMBER)


def settled(frames: list[Frame]) -> list[Frame]:
    """The first frame, and then those that show the whole effect of some clicks."""
    if len({cell for frame in frames for cell in frame.pointed}) < 2:
        frames = [frame._replace(pointed=()) for frame in frames]  # the game is not played with the pointer
    whole = _without_half_openings(_with_hindsight(frames))
    kept = whole[:1]
    for frame, following in pairwise(whole[1:]):
        if not _was_still_drawing(kept[-1], frame, following):
            kept.append(frame)
    return kept + whole[1:][-1:]


def _with_hindsight(frames: list[Frame]) -> list[Frame]:
    """A number is open from when it first shows its last value, and a zero from when it stays one."""
    shown = np.stack([frame.tiles for frame in frames])
    final = frames[-1].tiles
    as_at_the_end = shown == final
    has_shown = np.logical_or.accumulate(as_at_the_end)
    stays = np.logical_and.accumulate(as_at_the_end[::-1])[::-1]
    opened = np.where(final == 0, stays, has_shown) & (final <= LARGEST_NUMBER)
    shown[shown <= LARGEST_NUMBER] = Tile.COVERED
    return [
        frame._replace(tiles=tiles)
        for frame, tiles in zip(frames, np.where(opened, final, shown), strict=True)
    ]


def _without_half_openings(frames: list[Frame]) -> list[Frame]:
    """Drops the frames with a new zero beside a covered cell, and those with nothing new."""
    kept = frames[:1]
    for frame in frames[1:]:
        changed = frame.tiles != kept[-1].tiles
        spreading = changed & unfinished_zeros(frame.tiles)
        game_is_lost = (frame.tiles >= Tile.MINE).any()
        if changed.any() and (game_is_lost or not spreading.any()):
            kept.append(frame)
    return kept


def _was_still_drawing(before: Frame, frame: Frame, following: Frame) -> bool:
    changed = frame.tiles != before.tiles
    lifetime = following.time - frame.time
    if any(changed[cell] for cell in frame.pointed) or not (changed & _numbered(frame.tiles)).any():
        return False
    # The rim of an opening can show before its zeros, which are still under the pointer or fading in.
    beside_the_change = count_around(changed) > 0
    signs = [*frame.pointed[:1], *(cell for cell in frame.doubtful if beside_the_change[cell])]
    waiting_for_opening = any(frame.tiles[cell] != 0 == following.tiles[cell] for cell in signs)
    return lifetime < (SLOW_REDRAW_SECONDS if waiting_for_opening else QUICK_REDRAW_SECONDS)
