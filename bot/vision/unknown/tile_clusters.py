"""Grouping cells by how they look, before anyone knows what they mean."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.position import SYMBOLS, Tiles
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, Lattice
from bot.vision.match.features import INSET
from bot.vision.model.close_up import digit_evidence
from bot.vision.model.network import CLASSES, glyph_chances, softmax

Clusters = NDArray[np.intp]  # for each cell of a board, the number of its cluster
UNSEEN = -1  # in place of a cluster, for a cell that is out of view
_MAX_CLUSTERS, _PICTURES_PER_TILE = 2000, 16
_NOISE, _BLURRED_INK = 3.0, 0.3  # what alike cells differ by: in levels, and as a share of their contrast


class TileClusters:
    """The clusters of alike cells met so far, numbered from 0, each with the first picture of it."""

    def __init__(self) -> None:
        self.pictures: Pixels = np.empty((0, TILE, TILE, 3), np.uint8)
        self.glyphs: Floats = np.empty((0, CLASSES), np.float32)  # what each shows, by itself
        self.digits: Floats = np.empty((0, CLASSES), np.float32)  # and what a close look adds
        self._met: dict[bytes, int] = {}

    def file(self, image: Pixels, lattice: Lattice) -> Clusters:
        """The cluster of each cell, adding those that are new."""
        cells = lattice.tiles(image)
        keys = [cell.tobytes() for cell in cells]
        if new := {key: index for index, key in enumerate(keys) if key not in self._met}:
            count, pictures = len(self.pictures), np.concatenate([self.pictures, cells[list(new.values())]])
            close = digit_evidence(lattice.tiles(image, np.array(list(new.values())), 2 * TILE))
            digits = np.concatenate([self.digits, close])
            glyphs = np.concatenate([self.glyphs, softmax(np.log(glyph_chances(pictures[count:])) + close)])
            firsts = first_alike(pictures, glyphs.argmax(axis=1), count)
            founders, clusters = np.unique(firsts, return_inverse=True)
            clusters[clusters >= _MAX_CLUSTERS] = UNSEEN
            self._met.update(zip(new, clusters[count:].tolist(), strict=True))
            kept = founders[:_MAX_CLUSTERS]
            self.pictures, self.glyphs, self.digits = pictures[kept], glyphs[kept], digits[kept]
        return np.array([self._met[key] for key in keys]).reshape(lattice.shape)

    def commonest(self, meaning: Tiles, seen: Clusters) -> tuple[Pixels, Tiles]:
        """A skin's pictures and tiles: for each tile, those of its clusters that were `seen` most."""
        order = np.argsort(-np.bincount(seen[seen >= 0], minlength=len(meaning)), kind="stable")
        kept = np.concatenate(
            [order[meaning[order] == tile][:_PICTURES_PER_TILE] for tile in range(len(SYMBOLS))]
        )
        return self.pictures[kept], meaning[kept]


def first_alike(
    pictures: Pixels, kinds: Clusters | None = None, apart: int = 0, rims: bool = True
) -> Clusters:
    """For each tile, the first of its kind that looks the same. So many at the start are known to differ.

    Middles are compared by themselves, since a strong line around a cell would drown a faint digit.
    """
    column = cv2.resize(pictures.reshape(-1, TILE, 3), None, None, 0.5, 0.5, cv2.INTER_AREA)
    small, edge = column.reshape(len(pictures), TILE // 2, -1, 3) - np.float32(128), INSET // 2
    views = []
    for part in (small[:, edge:-edge, edge:-edge], small)[: 1 + rims]:
        rows = part.reshape(len(part), -1)
        limits = (_NOISE + _BLURRED_INK * part.std(axis=(1, 2)).mean(axis=1)) ** 2 * rows.shape[1]
        views.append((rows, np.einsum("nf,nf->n", rows, rows), limits))
    firsts = np.where(np.arange(len(pictures)) < apart, np.arange(len(pictures)), UNSEEN)
    for first in range(len(pictures)):
        if firsts[first] in (UNSEEN, first) and len(left := np.flatnonzero(firsts == UNSEEN)):
            left = left if kinds is None else left[kinds[left] == kinds[first]]
            for rows, lengths, limits in views:
                gaps = lengths[left] + lengths[first] - 2 * rows[left] @ rows[first]
                left = left[gaps < np.minimum(limits[left], limits[first])]
            firsts[left] = first
    return firsts
