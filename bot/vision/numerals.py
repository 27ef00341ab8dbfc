"""Digits and marks in a font that no skin has: matched by shape alone, against the project's own fonts."""

from functools import cache

import cv2
import numpy as np

from bot.board.position import Tile
from bot.images import load_image
from bot.paths import TEMPLATES
from bot.vision.features import Features, describe
from bot.vision.lattice import TILE, Floats

DIGITS = range(1, 9)
MARKS = (*DIGITS, int(Tile.QUESTION))  # the columns of templates/fonts.png
RESEMBLES = 0.68  # the least likeness at which a shape may be a mark
RIVAL = 0.07  # marks whose likeness is within this of the best cannot be told apart by shape
BLANK_CONTRAST = 6.0


def likeness(cells: Features) -> Floats:
    """For each cell and each of MARKS, the correlation of their shapes in the nearest font; 0 if blank."""
    fonts = _fonts()
    scores = (cells.shape @ fonts.T).reshape(len(cells.shape), -1, len(MARKS)).max(axis=1)
    return np.asarray(scores * (cells.contrast > BLANK_CONTRAST)[:, None], np.float32)


@cache
def _fonts() -> Floats:
    """Each font's shapes: large and small, because small print comes out bolder."""
    sheet = load_image(TEMPLATES / "fonts.png")
    side = sheet.shape[1] // len(MARKS)
    glyphs = [glyph for row in np.vsplit(sheet, len(sheet) // side) for glyph in np.hsplit(row, len(MARKS))]
    small = np.pad(glyphs, [(0, 0), (side // 4,) * 2, (side // 4,) * 2, (0, 0)], "edge")
    tiles = [cv2.resize(glyph, (TILE, TILE), interpolation=cv2.INTER_AREA) for glyph in (*glyphs, *small)]
    return describe(np.array(tiles, np.uint8)).shape
