"""How far a board of an unknown look reaches: outwards from its digits, for as long as its cells go on."""

from itertools import cycle

import cv2
import numpy as np

from bot.board.position import Mask, Tile, Tiles, count_around, unfinished_zeros
from bot.board.rules import MAX_SIDE
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import Indices, Lattice, beyond
from bot.vision.grid.lines import widened
from bot.vision.unknown.grounds import Grounds, blank_cells, is_usual_size
from bot.vision.unknown.labelling import OPEN, decipher
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters, TileClusters, in_the_unseen

FEWEST_DIGITS = 4
_NATIVE_SHARE = 0.6  # of a line's cells; the pointer or a mark may spoil the rest
_SAME_GLYPH = 0.9


def board_around_digits(image: Pixels, lattice: Lattice, clusters: TileClusters) -> Lattice | None:
    """The board that the digits on this lattice belong to. It may be smaller than the lattice, or larger."""
    seed = _digits_box(clusters.file(image, lattice), clusters)
    return seed and _Growth(image, lattice.part(seed), clusters).run()


def _digits_box(board: Clusters, clusters: TileClusters) -> Box | None:
    """Around the largest group of digits."""
    cells = clusters.appearance
    counts = np.bincount(board[board >= 0], minlength=len(cells.face))
    digits = np.append(cells.plain_digits & is_usual_size(cells, counts), False)[board]
    if digits.sum() < FEWEST_DIGITS:
        return None
    groups = cv2.connectedComponents((digits | (count_around(digits) > 1)).view(np.uint8))[1]
    largest = digits & (groups == np.bincount(groups[digits]).argmax())
    return Box(*cv2.boundingRect(largest.view(np.uint8)))


class _Growth:
    def __init__(self, image: Pixels, seed: Lattice, clusters: TileClusters) -> None:
        self._image, self._clusters = image, clusters
        self._lattice = widened(seed, MAX_SIDE, image)
        self._board = np.full(self._lattice.shape, UNSEEN, np.intp)
        self._box = self._lattice.cells_of(seed)
        self._tiles: Tiles = np.full(self._lattice.shape, OPEN, np.int8)
        self._zeros_like_margin = False

    def run(self) -> Lattice:
        self._label(self._box)
        if Tile.COVERED not in self._tiles and (line := self._starved_line()):
            self._label(self._box.union(line))
        refusals = 0
        for side in cycle(range(4)):
            refusals = 0 if self._grow(side) else refusals + 1
            if refusals == 4:
                break
        if self._zeros_like_margin:  # then no line of nothing but zeros is known to be the board's
            self._box = Box(*cv2.boundingRect((self._tiles > 0).view(np.uint8)))
        return self._lattice.part(self._box)

    def _look_at(self, box: Box) -> Clusters:
        self._board[box.slices] = self._clusters.file(self._image, self._lattice.part(box))
        return self._board[box.slices]

    def _label(self, box: Box) -> None:
        self._box, board = box, self._look_at(box)
        self._tiles[box.slices] = decipher(self._clusters.appearance, [in_the_unseen(board)]).settled[board]

    def _next_line(self, side: int) -> Box | None:
        line = beyond(self._box, 1)[side]
        return line if line.intersection(Box(0, 0, *self._lattice.shape[::-1])) == line else None

    def _starved_line(self) -> Box | None:
        """The line beside the most numbers that lack mines, which shows what covered cells look like."""
        tiles = self._tiles[self._box.slices]
        starved = (tiles < Tile.COVERED) & (count_around((tiles >= Tile.COVERED) | (tiles == OPEN)) < tiles)
        outermost = *starved.T[[0, -1]], *starved[[0, -1]]  # in the order of `beyond`
        needs = [line.sum() * bool(self._next_line(side)) for side, line in enumerate(outermost)]
        return self._next_line(int(np.argmax(needs))) if max(needs) else None

    def _grow(self, side: int) -> bool:
        if not (line := self._next_line(side)):
            return False
        tiles = self._tiles.copy()
        tiles[line.slices] = guess = self._as_natives(self._look_at(line), side)
        if (guess != OPEN).mean() < _NATIVE_SHARE:
            return False
        if (
            np.isin(guess, (0, OPEN)).all()
            and unfinished_zeros(tiles, tiles >= Tile.COVERED)[line.slices].any()
        ):
            self._zeros_like_margin = True
            return False
        self._tiles, self._box = tiles, self._box.union(line)
        return True

    def _as_natives(self, line: Clusters, side: int) -> Tiles:
        """For each cell of a line, the tile of a cell on the board that it resembles, or OPEN."""
        cells, board, these = self._clusters.appearance, self._board[self._box.slices], line.ravel()
        counts = np.bincount(board[board >= 0], minlength=len(cells.face))
        blank, known = blank_cells(cells, counts), (self._tiles != OPEN) & (self._board >= 0)
        natives, first = np.unique(self._board[known], return_index=True)
        grounds = Grounds(cells, board, blank)
        face, middle = grounds.gaps(these, natives)[:2]
        alike = np.where(
            blank[these, None],
            (np.maximum(face, middle) < 1.5)
            & blank[natives]
            & self._lines_go_on(grounds, these, natives, side),
            (cells.glyph[these] @ cells.glyph[natives].T > _SAME_GLYPH) & ~blank[natives],
        )
        tiles = np.full(len(these), OPEN, np.int8)
        # A digit or an icon that is new to the board still stands on one of its faces.
        tiles[~blank[these] & (cells.chances[these, -1] < 0.5) & (face < 2).any(axis=1)] = Tile.QUESTION
        for cell in np.flatnonzero(alike.any(axis=1)):
            tiles[cell] = self._tiles[known][first[np.where(alike[cell], face[cell], np.inf).argmin()]]
        return np.where(line == UNSEEN, np.int8(OPEN), tiles.reshape(line.shape))

    def _lines_go_on(self, grounds: Grounds, these: Indices, natives: Indices, side: int) -> Mask:
        """Whether the rims between these cells are the natives'. A margin may share their face alone."""
        rims = self._clusters.appearance.rim[:, :2] if side < 2 else self._clusters.appearance.rim[:, 2:]
        gaps = np.abs(rims[these, None] - rims[natives]).sum(axis=2)
        return np.asarray(gaps < 1.5 + grounds.noise[2] + np.abs(rims[natives]).sum(axis=1) / 2)
