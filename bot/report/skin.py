"""The report of `learn`: what a skin holds, for its user to check."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from rich.console import RenderableType

from bot.learn.self_check import TILE_NAMES, LearnedSkin
from bot.report.base import table
from bot.support.images import Pixels
from bot.support.language import _, in_english
from bot.vision.grid.lattice import TILE
from bot.vision.skins import Skin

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


def skin_text(skin: LearnedSkin, folder: Path) -> Iterator[RenderableType]:
    counts = table(_("Tile"), _("Pictures"), title=_("Learned the skin {name}").format(name=skin.name))
    for tile, label in enumerate(TILE_NAMES):
        counts.add_row(label, str((skin.tiles == tile).sum() or _("not seen")))
    yield counts
    yield from skin.doubts
    yield _("Saved in {folder}. Its sheet.png shows each tile beside its meaning.").format(folder=folder)
    yield _("A number or a flag that was not seen is read by its shape, and learned when `play` meets it.")
