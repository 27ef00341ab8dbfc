"""Grouping the cells of an unknown skin by how they look, before anyone knows what they mean."""

import numpy as np
from numpy.typing import NDArray

from bot.board.position import SYMBOLS, Tiles
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats, Lattice
from bot.vision.unknown.appearance import FAINTEST_INK, Appearance, appearance_of, cut_cells, joined

Clusters = NDArray[np.intp]  # for each cell of a board, the number of its cluster
UNSEEN = -1  # in place of a cluster, for a cell that is out of view
_MAX_CLUSTERS, _PICTURES_PER_TILE = 2000, 16


def in_the_unseen(board: Clusters) -> Clusters:
    """With a line of unseen cells all round, since a picture may show only part of a board."""
    return np.pad(board, 1, constant_values=UNSEEN)


class TileClusters:
    """The clusters of alike cells met so far, numbered from 0, each with the first picture of it."""

    def __init__(self) -> None:
        self.pictures: list[Pixels] = []
        self._parts: list[Appearance] = []
        self._fingerprints: Floats | None = None
        self._met: dict[bytes, int] = {}

    def file(self, image: Pixels, lattice: Lattice) -> Clusters:
        """The cluster of each cell, adding those that are new."""
        cells = cut_cells(image, lattice)
        keys = [cell.tobytes() for cell in cells]
        if new := {key: index for index, key in enumerate(keys) if key not in self._met}:
            places = np.array(list(new.values()))
            seen = appearance_of(cells[places])
            clusters, founders = self._sort(_fingerprints(seen))
            self._met.update(zip(new, clusters, strict=True))
            if founders:
                self._parts = [joined([*self._parts, seen.take(np.array(founders))])]
                self.pictures.extend(lattice.tiles(image, places[founders]))
        return np.array([self._met[key] for key in keys]).reshape(lattice.shape)

    @property
    def appearance(self) -> Appearance:
        """Of each cluster."""
        return self._parts[0]

    def commonest(self, meaning: Tiles, seen: Clusters) -> tuple[Pixels, Tiles]:
        """A skin's pictures and tiles: for each tile, those of its clusters that were `seen` most."""
        order = np.argsort(-np.bincount(seen[seen >= 0], minlength=len(meaning)), kind="stable")
        kept = np.concatenate(
            [order[meaning[order] == tile][:_PICTURES_PER_TILE] for tile in range(len(SYMBOLS))]
        )
        return np.array(self.pictures)[kept], meaning[kept]

    def _sort(self, fingerprints: Floats) -> tuple[list[int], list[int]]:
        """The cluster of each, and which of them have begun a new one."""
        if self._fingerprints is None:
            self._fingerprints = np.empty((_MAX_CLUSTERS, fingerprints.shape[1]), np.float32)
        clusters: list[int] = []
        founders: list[int] = []
        for index, fingerprint in enumerate(fingerprints):
            count = len(self.pictures) + len(founders)
            gaps = self._fingerprints[:count] - fingerprint
            distances = np.einsum("cf,cf->c", gaps, gaps)
            if count and distances.min() < 1:
                clusters.append(int(distances.argmin()))
            elif count == _MAX_CLUSTERS:
                clusters.append(UNSEEN)
            else:
                self._fingerprints[count] = fingerprint
                clusters.append(count)
                founders.append(index)
        return clusters, founders


def _fingerprints(cells: Appearance) -> Floats:
    """Each feature in units of what one tile varies by. Ink blurs into the rest, which then counts less."""
    inked = np.clip(cells.strength / FAINTEST_INK - 1, 0, 1)[:, None]
    return np.hstack(
        [
            cells.face / (6 + 12 * inked),
            np.arcsinh(cells.rim / (3 + 30 * inked)) / 0.7,
            (1 - inked) * cells.middle / 12,
            inked * cells.glyph / 0.3,
            inked * cells.ink / (0.6 * cells.strength[:, None] + 1),
            inked * np.log(np.column_stack([cells.strength + 1, cells.size])) / [0.6, 0.2],
            inked * cells.chances / 0.5,
        ],
        dtype=np.float32,
    )
