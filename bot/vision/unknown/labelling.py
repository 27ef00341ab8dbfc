"""What each cell of an unknown look shows. The model proposes, and the rules must allow it.

Alike cells are labelled together, and a label is sure only if its chance reaches the fitted threshold.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import Mask, Tile, Tiles, count_around
from bot.support.images import Pixels
from bot.vision.check.consistency import contradictions
from bot.vision.grid.lattice import TILE, Floats, Lattice
from bot.vision.grid.lines import widened
from bot.vision.model.network import NO_CELL, Chances, calibration, chances_of, flattened, softmax
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters, TileClusters, first_alike

OPEN = -1  # in place of a tile, for a cell whose meaning is not settled
DIGITS = range(1, 9)
MARGIN = 2  # cells of its surroundings that the model is shown with a board
_FAULT, _UNLIKELY = 4.0, -7.0  # as logarithms: the odds against a broken rule, and a chance not worth a try
_FEW_FAULTS = 0.04  # of the cells around a patch; one of them may be misread
_MOST_WEIGHED = 60


class Labels(NamedTuple):
    """For each cell, or for each cluster."""

    chances: Floats  # of each tile, once the rules have been heard
    marked: Mask  # drawn on or hidden

    @property
    def tiles(self) -> Tiles:
        return np.asarray(self.chances.argmax(axis=-1), np.int8)

    @property
    def sure(self) -> Mask:
        return np.asarray((self.chances.max(axis=-1) >= calibration().sure) & ~self.marked)

    @property
    def settled(self) -> Tiles:
        """OPEN where unsure."""
        return np.where(self.sure, self.tiles, np.int8(OPEN))


def label_cells(image: Pixels, lattice: Lattice) -> Labels:
    """The cells of a board whose place is known, in any look and at any stage of a game."""
    wide = widened(lattice, MARGIN, image)
    if (board := wide.cells_of(lattice)).area < lattice.cells:
        wide, board = lattice, lattice.cells_of(lattice)
    return labels_of(chances_of(flattened(image, wide)).part(board.slices), lattice.tiles(image))


def labels_of(chances: Chances, pictures: Pixels) -> Labels:
    """From the model's view of a board, and its cells' pictures in reading order."""
    kinds = np.unique(first_alike(pictures), return_inverse=True)[1].reshape(chances.marked.shape)
    of_its_kind = _means(chances.marked[..., None], kinds, kinds.max() + 1)[kinds, 0]
    marked = np.maximum(chances.marked, of_its_kind) >= calibration().marked
    own = _evidence(chances)
    together = _weighed(_means(own, kinds, kinds.max() + 1), np.where(marked, UNSEEN, kinds), {})[kinds]
    # A cell that is plainly something else than its kind has been grouped wrongly.
    stray = np.take_along_axis(own, together.argmax(axis=2)[..., None], 2)[..., 0] < _UNLIKELY
    together[stray] = (together[stray] + softmax(own[stray])) / 2
    mines = together[..., Tile.MINE] + together[..., Tile.EXPLODED]
    if np.count_nonzero(lone := mines > 0.5) == 1:  # then it is the one that went off
        together[lone, Tile.MINE], together[lone, Tile.EXPLODED] = 0, mines[lone]
    return Labels(together, marked)


def decipher(album: TileClusters, boards: Sequence[Clusters], known: Mapping[int, int] = {}) -> Tiles:
    """What each cluster shows on these boards, or OPEN. One more OPEN at the end is for UNSEEN."""
    seen = [chances_of(_mosaic(album.pictures[board])) for board in boards]
    clusters, count = np.concatenate([board.ravel() for board in boards]), len(album.pictures)
    evidence = _means(
        np.concatenate([_evidence(each).reshape(-1, NO_CELL) for each in seen]), clusters, count
    )
    marked = _means(np.concatenate([each.marked.reshape(-1, 1) for each in seen]), clusters, count)[:, 0]
    marked[list(known)] = 0
    height = max(len(board) for board in boards)
    row = np.hstack(
        [np.pad(each, [(0, height - len(each)), (0, 1)], constant_values=UNSEEN) for each in boards]
    )
    labels = Labels(_weighed(evidence, row, known), marked >= calibration().marked)
    return np.append(labels.settled, np.int8(OPEN))


def _mosaic(cells: Pixels) -> Pixels:
    return cells.swapaxes(1, 2).reshape(len(cells) * TILE, -1, 3)


def _evidence(chances: Chances) -> Floats:
    """The logarithm of each tile's chance, given that this is a cell.

    The rules speak on each patch of blanks: it is covered if the numbers around it need its cells for
    their mines, and is an opening if many of them do not.
    """
    evidence = np.log(chances.tiles[..., :NO_CELL])
    tiles, plain = evidence.argmax(axis=2), chances.marked < calibration().marked
    blank = np.isin(tiles, (0, Tile.COVERED))
    digits, closed = np.isin(tiles, DIGITS) & plain, blank | ((tiles >= Tile.COVERED) & plain)
    count, patches = cv2.connectedComponents(blank.view(np.uint8))
    for label in range(1, min(count, _MOST_WEIGHED)):
        patch = patches == label
        around = (count_around(patch) > 0) & ~patch
        room = count_around(np.pad(closed & ~patch, 1, constant_values=True))[1:-1, 1:-1]
        needs = np.count_nonzero(around & (closed | (digits & (room < tiles))))
        spared = min(patch.sum(), (around & digits)[1:-1, 1:-1].sum(), 2 * _FAULT)
        if needs > _FEW_FAULTS * around.sum():
            evidence[patch, Tile.COVERED] += _FAULT
        else:
            evidence[patch, 0] += spared
    return np.asarray(np.log(softmax(evidence)), np.float32)


def _means(values: Floats, kinds: Clusters, count: int) -> Floats:
    seen, sums = kinds != UNSEEN, np.zeros((count, values.shape[-1]), np.float32)
    np.add.at(sums, kinds[seen], values[seen])
    return np.asarray(sums / np.bincount(kinds[seen], minlength=count).clip(1)[:, None], np.float32)


def _weighed(evidence: Floats, board: Clusters, known: Mapping[int, int]) -> Floats:
    """Each kind's chances, with a price on each rule that a tile would break."""
    evidence = evidence.copy()
    evidence[list(known)] = np.where(np.arange(NO_CELL) == np.c_[list(known.values())], 0, -np.inf)
    board = np.pad(board, 1, constant_values=UNSEEN)  # a picture may show only part of a board
    counts = np.bincount(board[board != UNSEEN], minlength=len(evidence))

    def faults(meaning: Tiles) -> int:
        """Numbers that fit no layout, and closed cells that a 0 would have opened."""
        tiles = np.append(meaning, np.int8(OPEN))[board]
        unopened = (tiles >= Tile.COVERED) & (tiles < Tile.WRONG_FLAG) & (count_around(tiles == 0) > 0)
        return int(np.count_nonzero(contradictions(tiles, tiles == OPEN) | unopened))

    chances, meaning = softmax(evidence), evidence.argmax(axis=1).astype(np.int8)
    rivals = (np.log(chances) > _UNLIKELY) & (counts > 0)[:, None]
    contested = np.flatnonzero(rivals.sum(axis=1) > 1)
    unsure = chances.max(axis=1) < calibration().sure
    meaning[unsure] = OPEN
    contested = contested[np.lexsort((-counts[contested], ~unsure[contested]))][:_MOST_WEIGHED]
    for kind in contested:
        tiles, prices = np.flatnonzero(rivals[kind]), np.zeros(NO_CELL, np.float32)
        for tile in [*tiles, OPEN]:
            meaning[kind] = tile
            prices[tile if tile != OPEN else ~rivals[kind]] = _FAULT * faults(meaning)
        chances[kind] = softmax(evidence[kind] - prices)
        meaning[kind] = chances[kind].argmax() if chances[kind].max() >= calibration().sure else OPEN
    return chances
