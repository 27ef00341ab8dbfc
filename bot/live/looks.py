"""The looks that one game's cells have taken on, and what each has turned out to mean."""

from dataclasses import dataclass

import numpy as np

from bot.board.position import Mask, Tile
from bot.live.glyphs import glyph_of
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, Indices
from bot.vision.match.features import unit
from bot.vision.model.network import glyph_chances

UNMET = -1  # in place of a look's number
INSIDE = np.s_[:, 4:-4, 4:-4]  # of cells' pictures; neighbours draw outlines and shadows on the rest
SURE = 0.9

_ALIKE, _ALIKE_AT_WORST = 3.5, 24  # levels: as a root mean square, and in any one pixel
_MOST_LOOKS = 3000
_PICTURE_FIRST = 0.3  # what is left of a digit's chance, if the whole cell plainly shows a mine or a flag


@dataclass
class Look:
    picture: Pixels
    digits: Floats  # by shape alone, the chance of each number; that of 0 is nil
    mine: float
    flag: float
    is_inked: bool
    glyph: Floats  # of unit length, if it is inked
    face: Floats
    tile: int | None = None  # once a whole board has borne it out


class Looks:
    """All that is known of one game at one size. Its looks are numbered from 0."""

    def __init__(self) -> None:
        self._looks: list[Look] = []
        self._rows = np.empty((0, 3 * (TILE - 8) ** 2), np.float32)
        self.rim_opens: bool | None = None  # whether only its rim tells a covered cell from a 0
        self.mines: int | None = None  # as last seen

    def __getitem__(self, number: int) -> Look:
        return self._looks[number]

    def meaning(self, *tiles: int) -> list[Look]:
        return [look for look in self._looks if look.tile in tiles]

    def find(self, pictures: Pixels) -> Indices:
        if not (self._looks and len(pictures)):
            return np.full(len(pictures), UNMET, np.intp)
        ours, theirs = self._rows, _rows_of(pictures)
        nearest = (np.einsum("lp,lp->l", ours, ours) - 2 * theirs @ ours.T).argmin(axis=1)
        return np.where(_are_alike(ours[nearest], theirs), nearest, UNMET)

    def meet(self, pictures: Pixels, finer: Pixels) -> Indices:
        """As `find`, adding those that are new. `finer` shows the same cells, with as many pixels or more."""
        numbers, founders = self.find(pictures), list[int]()
        rows = _rows_of(pictures)
        for index in np.flatnonzero(numbers == UNMET).tolist():
            twins = np.flatnonzero(_are_alike(rows[founders], rows[index]))
            numbers[index] = len(self._looks) + (twins[0] if len(twins) else len(founders))
            founders += [] if len(twins) else [index]
        if len(self._looks) + len(founders) > _MOST_LOOKS:  # of cells that never stand still for good
            return self.find(pictures)
        if founders:
            self._rows = np.vstack([self._rows, rows[founders]])
            self._looks += _describe(pictures[founders], finer[founders])
        return numbers

    def forget(self) -> None:
        """One of the meanings may be wrong, and nothing says which."""
        self.rim_opens = None
        for look in self._looks:
            look.tile = None


def face_of(picture: Pixels) -> Floats:
    """The commonest colour, near enough."""
    return np.asarray(np.median(picture[3:-3, 3:-3].reshape(-1, 3), axis=0), np.float32)


def _describe(pictures: Pixels, finer: Pixels) -> list[Look]:
    """A digit is told by its bare shape, and a mine or a flag by the whole cell."""
    looks = []
    for picture, cell, whole in zip(pictures, finer, glyph_chances(finer), strict=True):
        shape, digits = glyph_of(cell)
        if digits.max() < SURE < whole[1 : len(digits)].max():  # it would not come free of its ground
            digits[1:] = whole[1 : len(digits)]
        is_inked = bool(shape.any() or digits.any())
        mine, flag = float(whole[Tile.MINE] + whole[Tile.EXPLODED]), float(whole[Tile.FLAG])
        digits *= _PICTURE_FIRST if mine + flag + whole[Tile.QUESTION] > SURE else 1
        glyph = unit(shape[None] - shape.mean())[0]
        looks.append(Look(picture, digits, mine * is_inked, flag, is_inked, glyph, face_of(picture)))
    return looks


def _are_alike(these: Floats, those: Floats) -> Mask:
    gaps = np.abs(these - those)
    return np.asarray(((gaps**2).mean(axis=1) < _ALIKE**2) & (gaps.max(axis=1) < _ALIKE_AT_WORST))


def _rows_of(pictures: Pixels) -> Floats:
    inside = pictures[INSIDE]
    return inside.reshape(len(pictures), inside.shape[1] * inside.shape[2] * 3).astype(np.float32) - 128
