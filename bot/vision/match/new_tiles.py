"""Tiles that a learned skin has not met, such as its first 5 or the flags of a win: read by their shape."""

import numpy as np

from bot.board.position import Tile
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats
from bot.vision.unknown.appearance import FAINTEST_INK, PLAINLY, appearance_of
from bot.vision.unknown.shapes import TILE_OF_SHAPE, Shape

READ_BY_SHAPE = TILE_OF_SHAPE[: Shape.CROSS]
_COPY_COST, _NEW_TILE_COST = 1.0, 2.0
_RIVAL = 0.05  # a shape with this chance is left for the rules to rule out


def offer_lacking(lacking: list[int], tiles: Pixels, costs: Floats) -> None:
    """Fill in the costs of the `lacking` tiles, for cells that copy none that the skin has."""
    strange = np.flatnonzero(costs.min(axis=1) > _COPY_COST)
    if not len(strange):
        return
    cells = appearance_of(tiles[strange])
    chances = cells.chances[:, : Shape.CROSS] * (cells.strength > FAINTEST_INK)[:, None]
    chances[:, 0] = cells.strength <= FAINTEST_INK
    chances *= np.isin(READ_BY_SHAPE, lacking)
    for cell, own in zip(strange, chances, strict=True):
        if max(own[: Tile.COVERED].sum(), own.max()) > PLAINLY:
            costs[cell] += _NEW_TILE_COST  # a known tile would have matched better
            offered = np.flatnonzero(own > _RIVAL)
            costs[cell, np.take(READ_BY_SHAPE, offered)] = _NEW_TILE_COST - np.log(own[offered]) / 3
