"""Comparing cells by their ground, in units of what alike cells of this very picture differ by."""

import numpy as np

from bot.board.position import Mask
from bot.vision.grid.lattice import Floats, Indices
from bot.vision.unknown.appearance import FAINTEST_INK, Appearance

_LEAST_TOLERANCE = np.array([4, 8, 7], np.float32)  # in levels: of the face, the middle and the rim
_NOISE_ROOM = 2.5
_INK_SHARE, _STRONGEST_GLOSS = 0.3, 45  # gloss and texture are no ink, if much fainter than the digits


def blank_cells(cells: Appearance, counts: Indices) -> Mask:
    """Which clusters have no ink. `counts` says how many cells each has."""
    digits = cells.plain_digits
    usual = np.repeat(cells.strength[digits], counts[digits])
    limit = _INK_SHARE * np.median(usual) if len(usual) else _STRONGEST_GLOSS
    blank = cells.strength < np.clip(limit, FAINTEST_INK, _STRONGEST_GLOSS)
    # One digit may well be paler than the rest, but it is as tall.
    return np.asarray(blank & ~(digits & is_usual_size(cells, counts) & (cells.strength > limit / 2)))


def is_usual_size(cells: Appearance, counts: Indices) -> Mask:
    """Whether each cluster's ink is about as tall as most digits."""
    digits = cells.plain_digits
    sizes = np.repeat(cells.size[digits], counts[digits])
    return np.asarray(np.abs(np.log(cells.size / np.median(sizes if len(sizes) else cells.size))) < 0.3)


class Grounds:
    """Gaps between the grounds of clusters. Below 1 they are alike.

    Blank neighbours mean the same, since a 0 touches no covered cell. So whatever they differ by is noise.
    """

    def __init__(self, cells: Appearance, clusters: Indices, blank: Mask) -> None:
        self._cells = cells
        blanks = np.where(np.append(blank, [False, False])[clusters], clusters, -1)
        pairs = np.hstack([[view[:-1].ravel(), view[1:].ravel()] for view in (blanks, blanks.T)])
        first, second = pairs[:, (pairs >= 0).all(axis=0)]
        self.noise = (
            np.quantile(self._differences(first, second), 0.75, axis=-1) if len(first) else np.zeros(3)
        )
        self._tolerance = _LEAST_TOLERANCE + _NOISE_ROOM * self.noise

    def gaps(self, these: Indices, those: Indices) -> Floats:
        """For the face, the middle and the rim: from each of these clusters to each of those."""
        return np.asarray(self._differences(these[:, None], those) / self._tolerance[:, None, None])

    def gap_beside_ink(self, these: Indices, those: Indices) -> Floats:
        """From each of these to the nearest of those, leaving out the middle. Infinite if there are none."""
        return np.asarray(self.gaps(these, those)[::2].max(axis=0).min(axis=1, initial=np.inf))

    def kinds(self, blanks: Indices) -> list[Indices]:
        """The blank clusters in groups, each held together by a chain of alike ones: light varies slowly."""
        alike = self.gaps(blanks, blanks).max(axis=0) < 1
        kinds, left = [], np.ones(len(blanks), np.bool_)
        while left.any():
            kind = alike[left.argmax()]
            while ((grown := alike[kind].any(axis=0)) != kind).any():
                kind = grown
            kinds.append(blanks[kind])
            left &= ~kind
        return kinds

    def _differences(self, these: Indices, those: Indices) -> Floats:
        face, rim, middle, strength = (np.abs(part[these] - part[those]) for part in self._cells[:4])
        # One side of the rim may differ, since the board's outermost line is often another.
        rim = np.sort(rim, axis=-1)[..., -2]
        return np.stack([face.max(axis=-1), np.maximum(middle.max(axis=-1), strength / 2), rim])
