"""Grouping the cells of an unknown skin by how they look, before anyone knows what they mean."""

import numpy as np
from numpy.typing import NDArray

from bot.images import Pixels
from bot.vision.grid.lattice import Floats, Lattice
from bot.vision.match.features import Features, describe, unit
from bot.vision.match.numerals import BLANK_CONTRAST

Looks = NDArray[np.intp]  # for each cell of a board, the number of its look
UNSEEN = -1  # in place of a look, for a cell that is out of view
ALIKE_IN_FILES, ALIKE_ON_SCREEN = 2.0, 0.6  # squared distances between fingerprints; files are noisier
_MAX_LOOKS = 2000


class TileClusters:
    """Every different look met so far, numbered from 0, each with the first picture of it."""

    def __init__(self, alike: float = ALIKE_IN_FILES) -> None:
        self._alike = alike
        self.pictures: list[Pixels] = []
        self._fingerprints: list[Floats] = []
        self._features: Features | None = None
        self._met: dict[bytes, int] = {}

    def file(self, image: Pixels, lattice: Lattice) -> Looks:
        """The look of each cell, adding those that are new."""
        tiles = lattice.tiles(image)
        keys = [tile.tobytes() for tile in tiles]
        new = {key: index for index, key in enumerate(keys) if key not in self._met}
        if new:
            fresh = tiles[list(new.values())]
            for key, tile, fingerprint in zip(new, fresh, _fingerprints(describe(fresh)), strict=True):
                self._met[key] = self._look_of(tile, fingerprint)
        return np.array([self._met[key] for key in keys]).reshape(lattice.shape)

    @property
    def features(self) -> Features:
        if self._features is None or len(self._features.face) < len(self.pictures):
            self._features = describe(np.array(self.pictures))
        return self._features

    def _look_of(self, tile: Pixels, fingerprint: Floats) -> int:
        if self.pictures:
            distances = ((np.array(self._fingerprints) - fingerprint) ** 2).sum(axis=1)
            if distances.min() < self._alike:
                return int(distances.argmin())
        if len(self.pictures) == _MAX_LOOKS:
            return UNSEEN
        self.pictures.append(tile)
        self._fingerprints.append(fingerprint)
        return len(self.pictures) - 1


def _fingerprints(cells: Features) -> Floats:
    """Each feature in units of what one tile varies by within a picture."""
    inked = np.clip(cells.contrast / BLANK_CONTRAST - 0.7, 0, 1)[:, None]
    return np.hstack(
        [
            cells.face / (7 + 12 * inked),
            cells.rim / (16 + 10 * inked),
            np.log(cells.contrast + BLANK_CONTRAST)[:, None] / 0.3,
            inked * cells.shape / 0.27,
            inked * unit(cells.ink) / 0.25,
        ],
        dtype=np.float32,
    )
