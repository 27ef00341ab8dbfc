"""A picture of what a skin holds, for its user to check."""

import cv2
import numpy as np

from bot.board.position import Tile
from bot.images import Pixels
from bot.vision.grid.lattice import TILE
from bot.vision.skins import Skin

TILE_NAMES = (*"012345678", *(tile.name.lower().replace("_", " ") for tile in Tile))
_ZOOM = 2
_STEP = _ZOOM * TILE + 6
_LABELS_WIDTH = 130
_PAPER, _INK = (250, 244, 236), (40, 40, 40)


def draw_sheet(skin: Skin) -> Pixels:
    """A row for each tile: its name, and then its looks."""
    widest = int(np.bincount(skin.tiles).max())
    sheet = np.full((len(TILE_NAMES) * _STEP, _LABELS_WIDTH + widest * _STEP, 3), _PAPER, np.uint8)
    for tile, name in enumerate(TILE_NAMES):
        top = tile * _STEP + 3
        cv2.putText(sheet, name, (8, top + _STEP // 2), cv2.FONT_HERSHEY_SIMPLEX, 0.6, _INK, 1, cv2.LINE_AA)
        for place, picture in enumerate(skin.pictures[skin.tiles == tile]):
            left = _LABELS_WIDTH + place * _STEP
            sheet[top : top + _ZOOM * TILE, left : left + _ZOOM * TILE] = cv2.resize(
                picture, None, fx=_ZOOM, fy=_ZOOM
            )
    return sheet
