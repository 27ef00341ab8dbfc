"""A picture of what a skin holds, for its user to check."""

from collections.abc import Sequence

import cv2
import numpy as np

from bot.images import Pixels
from bot.language import _, in_english
from bot.vision.grid.lattice import TILE
from bot.vision.skins import Skin

TILE_NAMES = (
    *"012345678",
    _("covered"),
    _("flag"),
    _("question mark"),
    _("mine"),
    _("exploded mine"),
    _("wrong flag"),
)
_ZOOM = 2
_STEP = _ZOOM * TILE + 6
_LABELS_WIDTH = 160
_MOST_UNNAMED = 16
_PAPER, _INK = (250, 244, 236), (40, 40, 40)


def draw_sheet(skin: Skin, unnamed: Sequence[Pixels] = ()) -> Pixels:
    """A row for each tile, with its name and its pictures; and one for those left out.

    The names are in English, since OpenCV's font has no other letters.
    """
    rows = {in_english(name): list(skin.pictures[skin.tiles == tile]) for tile, name in enumerate(TILE_NAMES)}
    if unnamed:
        rows["left out"] = list(unnamed[:_MOST_UNNAMED])
    widest = max(map(len, rows.values()))
    sheet = np.full((len(rows) * _STEP, _LABELS_WIDTH + widest * _STEP, 3), _PAPER, np.uint8)
    for row, (name, pictures) in enumerate(rows.items()):
        top = row * _STEP + 3
        cv2.putText(sheet, name, (8, top + _STEP // 2), cv2.FONT_HERSHEY_SIMPLEX, 0.6, _INK, 1, cv2.LINE_AA)
        for place, picture in enumerate(pictures):
            left = _LABELS_WIDTH + place * _STEP
            sheet[top : top + _ZOOM * TILE, left : left + _ZOOM * TILE] = cv2.resize(
                picture, None, fx=_ZOOM, fy=_ZOOM
            )
    return sheet
