"""Digits and marks in a font that no skin has: matched by shape alone, against the project's own fonts."""

from functools import cache

import cv2
import numpy as np

from bot.board.position import Tile
from bot.images import load_image
from bot.paths import TEMPLATES
from bot.vision.grid.lattice import TILE, Floats
from bot.vision.match.features import Features, describe

DIGITS = range(1, 9)
MARKS = (*DIGITS, Tile.QUESTION.value, Tile.FLAG.value, Tile.MINE.value)  # the columns of templates/fonts.png
RESEMBLES = 0.68  # the least likeness at which a shape may be a mark
PLAINLY = 0.79  # and one that other things seldom reach
RIVAL = 0.07  # marks whose likeness is within this of the best cannot be told apart by shape
BLANK_CONTRAST = 6.0
_COPY_COST, _NEWCOMER_COST = 1.0, 2.0


def likeness(cells: Features) -> Floats:
    """For each cell and each of MARKS, the correlation of their shapes in the nearest font; 0 if blank."""
    fonts = _fonts()
    scores = (cells.shape @ fonts.T).reshape(len(cells.shape), -1, len(MARKS)).max(axis=1)
    return np.asarray(scores * (cells.contrast > BLANK_CONTRAST)[:, None], np.float32)


def as_digits(scores: Floats) -> Floats:
    """Of each cell's `likeness`, that to the digits; 0 for a cell that is more like a flag or a mine."""
    digits, icons = scores[:, : len(DIGITS)], scores[:, len(DIGITS) + 1 :]
    return np.asarray(digits * (digits.max(axis=1) > icons.max(axis=1))[:, None], np.float32)


def offer_lacking(lacking: list[int], cells: Features, costs: Floats) -> None:
    """Fill in the costs of tiles that a learned skin has not met, for cells that copy none that it has."""
    strange = np.flatnonzero(costs.min(axis=1) > _COPY_COST)
    if not len(strange):
        return
    blank = cells.contrast[strange] <= BLANK_CONTRAST
    scores = np.column_stack([blank, likeness(cells.take(strange))])
    tiles, best = np.array([0, *MARKS]), scores.max(axis=1, keepdims=True)
    offered = (scores > best - RIVAL) & (best > PLAINLY) & np.isin(tiles, lacking)
    # A known tile would have matched better, so where the shape is a newcomer's, they all fall back.
    costs[strange[offered[np.arange(len(strange)), scores.argmax(axis=1)]]] += _NEWCOMER_COST
    rows, cols = np.nonzero(offered)
    costs[strange[rows], tiles[cols]] = _NEWCOMER_COST + 2 * (best - scores)[rows, cols] / RIVAL


@cache
def _fonts() -> Floats:
    """Each font's shapes: large and small, because small print comes out bolder."""
    sheet = load_image(TEMPLATES / "fonts.png")
    side = sheet.shape[1] // len(MARKS)
    glyphs = [glyph for row in np.vsplit(sheet, len(sheet) // side) for glyph in np.hsplit(row, len(MARKS))]
    small = np.pad(glyphs, [(0, 0), (side // 4,) * 2, (side // 4,) * 2, (0, 0)], "edge")
    tiles = [cv2.resize(glyph, (TILE, TILE), interpolation=cv2.INTER_AREA) for glyph in (*glyphs, *small)]
    return describe(np.array(tiles, np.uint8)).shape
