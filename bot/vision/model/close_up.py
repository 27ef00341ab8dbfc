"""A second look at small or faint digits: the ink alone, redrawn dark on light at one size."""

import cv2
import numpy as np

from bot.board.position import Tile
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats
from bot.vision.model.network import CLASSES, glyph_chances

_FAINTEST = 14  # levels
_SOLID = 0.4  # of the strongest ink
_MOST_SAID = 4.0  # the logarithm of the odds that it can put on a digit, against anything but another digit


def digit_evidence(cells: Pixels) -> Floats:
    """For square pictures of cells, what to add to the logarithm of each class's chance."""
    evidence = np.zeros((len(cells), CLASSES), np.float32)
    distinct = {cell.tobytes(): cell for cell in cells}
    glyphs = {key: glyph for key, cell in distinct.items() if (glyph := _redrawn(cell)) is not None}
    if glyphs:
        said = np.log(glyph_chances(np.array(list(glyphs.values()))))
        is_digit = (np.arange(CLASSES) > 0) & (np.arange(CLASSES) < Tile.COVERED)
        # An icon is more than its outline, so only a digit is taken at its word.
        said = np.maximum(said, -_MOST_SAID * (1 + is_digit)) * is_digit[said.argmax(axis=1), None]
        by_key = dict(zip(glyphs, said, strict=True))
        for row, cell in zip(evidence, cells, strict=True):
            row += by_key.get(cell.tobytes(), 0)
    return evidence


def _redrawn(cell: Pixels) -> Pixels | None:
    """What stands out in the middle, without the lines and bevels around it. None for a blank."""
    side = len(cell)
    middle, face = (Box(0, 0, side, side).grown(-side // part).slices for part in (4, 6))
    gaps = np.linalg.norm(cell - np.median(cell[face][::2, ::2], axis=(0, 1)), axis=2)
    if (strongest := np.sort(gaps[middle], axis=None)[-side // 8]) < _FAINTEST:
        return None
    ink = np.minimum(gaps / strongest, 1)
    _count, parts, stats, _centres = cv2.connectedComponentsWithStats((ink > _SOLID).view(np.uint8))
    corners = np.hstack([stats[:, :2], side - stats[:, :2] - stats[:, 2:4]])
    own = (corners.min(axis=1) > 0) & (np.bincount(parts[middle].ravel(), minlength=len(stats)) > 0)
    own[0] = False
    x, y, width, height = cv2.boundingRect(solid := own[parts].view(np.uint8))
    if height < side / 6:
        return None
    ink *= cv2.dilate(solid, np.ones((3, 3), np.uint8))
    zoom = 1.25 * TILE / max(width, height)  # to five eighths of a tile of twice the size
    left, top = (TILE - 0.5 - zoom * (start + (size - 1) / 2) for start, size in ((x, width), (y, height)))
    large = cv2.warpAffine(ink, np.array([[zoom, 0, left], [0, zoom, top]]), (2 * TILE, 2 * TILE))
    return np.repeat(225 - 205 * large[..., None], 3, axis=2).astype(np.uint8)
