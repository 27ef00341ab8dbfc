"""Tiles that a learned skin has not met, such as its first 5 or the flags of a win: read by their shape."""

import numpy as np

from bot.board.position import Tile
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats
from bot.vision.model.close_up import digit_evidence
from bot.vision.model.network import calibration, glyph_chances, softmax

READ_BY_SHAPE = *range(Tile.COVERED), Tile.FLAG, Tile.QUESTION, Tile.MINE
_COPY_COST, _NEW_TILE_COST = 1.0, 2.0


def offer_lacking(lacking: list[int], tiles: Pixels, costs: Floats) -> None:
    """Fill in the costs of the `lacking` tiles, for cells that copy none that the skin has."""
    strange = np.flatnonzero(costs.min(axis=1) > _COPY_COST)
    if not len(strange):
        return
    chances = softmax(np.log(glyph_chances(tiles[strange])) + digit_evidence(tiles[strange]))
    sure = calibration().sure
    chances[:, Tile.MINE] += chances[:, Tile.EXPLODED]
    chances *= np.isin(np.arange(chances.shape[1]), lacking)
    for cell, own in zip(strange, chances, strict=True):
        if max(own[: Tile.COVERED].sum(), own.max()) > sure:
            costs[cell] += _NEW_TILE_COST  # a known tile would have matched better
            offered = np.flatnonzero(own > (1 - sure) / 2)  # rivals are left for the rules to rule out
            costs[cell, offered] = _NEW_TILE_COST - np.log(own[offered]) / 3
