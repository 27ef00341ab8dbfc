"""The order of the clicks in a game that animates them, where a cell can be read only some time later."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.playback import uncover
from bot.board.position import LARGEST_NUMBER, Tile, Tiles, cells_of, count_around
from bot.board.rules import Cell
from bot.watch.frames import Frame, Onsets

TRAIL_SECONDS = 0.15  # a game shows a click this long after it at most
_TOGETHER_SECONDS = 0.15  # as the cells of a chord come


class _Change(NamedTuple):
    time: float
    cell: Cell
    tile: int
    is_pointed: bool


def onsets_of(since: NDArray[np.float64], visits: NDArray[np.float64]) -> Onsets:
    """From when each cell began to change, and when the pointer was last on it."""
    pointed = visits > since - TRAIL_SECONDS
    for cell in cells_of(pointed & (visits < since)):  # the pointer may have been on its way to another
        pointed[cell] = not ((visits >= since) & (since > visits[cell]) & (since <= since[cell])).any()
    return Onsets(np.where(pointed, visits, since), pointed)


def in_order_of_onset(frames: list[Frame]) -> list[Frame]:
    """The same game with a frame for each click. Frames that tell no onsets are left as they are."""
    if len(frames) < 2 or any(frame.onsets is None for frame in frames[1:]):
        return frames
    final, rebuilt = frames[-1].tiles, frames[:1]
    changes = _changes(frames)
    flooded = frames[0].tiles.copy()
    uncover(flooded, [each.cell for each in changes if each.is_pointed and each.tile == 0], final)
    rims = count_around((final == 0) & (frames[0].tiles != 0)) > 0  # whoever opened those zeros
    for time, cell, tile, is_pointed in sorted(changes):
        last = rebuilt[-1]
        is_in_opening = flooded[cell] <= LARGEST_NUMBER or (0 < tile <= LARGEST_NUMBER and rims[cell])
        comes_by_itself = not is_pointed and (tile >= Tile.MINE or is_in_opening)
        if comes_by_itself or last.tiles[cell] <= LARGEST_NUMBER:
            continue
        if not (is_pointed or last.pointed or last is frames[0]) and time - last.time < _TOGETHER_SECONDS:
            rebuilt.pop()
        rebuilt.append(Frame(time, _after(last.tiles, cell, tile, final), (cell,) if is_pointed else ()))
        if tile == Tile.EXPLODED:
            break
    blown_away = (rebuilt[-1].tiles == Tile.FLAG) & (final == Tile.COVERED)  # by the game's ending
    final = np.where(blown_away, rebuilt[-1].tiles, final)
    return [*rebuilt[: max(len(rebuilt) - 1, 1)], rebuilt[-1]._replace(tiles=final)]


def _changes(frames: list[Frame]) -> list[_Change]:
    changes, latest = [], dict[Cell, float]()
    for before, after in pairwise(frames):
        assert after.onsets
        times, pointed = after.onsets
        for cell in cells_of(before.tiles != after.tiles):
            tile = after.tiles.item(cell)
            last = frames[-1].tiles[cell]
            if tile == last or (tile > LARGEST_NUMBER and last != Tile.EXPLODED):
                latest[cell] = max(times.item(cell), np.nextafter(latest.get(cell, -np.inf), np.inf))
                changes.append(_Change(latest[cell], cell, tile, pointed.item(cell)))
    return changes


def _after(tiles: Tiles, cell: Cell, tile: int, final: Tiles) -> Tiles:
    tiles = tiles.copy()
    tiles[cell] = tile if tile > LARGEST_NUMBER else Tile.COVERED
    if tile <= LARGEST_NUMBER:
        uncover(tiles, [cell], final)
    return tiles
