"""Reading a board that no skin knows, from one picture: its digits must be digits, and the rules agree."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from bot.board.position import SYMBOLS, Mask, Tile, Tiles, count_around
from bot.board.rules import Side
from bot.support.images import Pixels
from bot.vision.check.consistency import contradictions_within
from bot.vision.grid.lattice import Lattice
from bot.vision.grid.lines import MIN_SIDE, Grid
from bot.vision.match.fitting import Fit
from bot.vision.match.templates import MATCH
from bot.vision.skins import Skin
from bot.vision.unknown.extent import FEWEST_DIGITS, board_around_digits
from bot.vision.unknown.glyph_lattices import glyph_lattices, same_cells
from bot.vision.unknown.labelling import DIGITS, Meanings, decipher
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters, TileClusters, in_the_unseen

UNKNOWN_SKIN = "unknown"
_MAX_GRIDS = 3
_SMALLEST_PITCH = 11
_MAX_DOUBTFUL, _MAX_BROKEN = 0.25, 0.03  # shares of the cells, and of the numbers
_FEW = 3


class UnknownBoard(NamedTuple):
    """A board whose tiles were worked out from the picture itself."""

    lattice: Lattice
    tiles: Tiles
    doubtful: Mask
    skin: Skin


def fit_unknown(image: Pixels, grids: Sequence[Grid]) -> Fit | None:
    """The board on one of these grids, or on none of them, as if a skin made of its own cells had read it."""
    board = find_unknown(image, grids)
    return board and _fit(image, board)


def fit_unread(image: Pixels, lattice: Lattice) -> Fit:
    """A grid whose look is still to be learned. Every cell is in doubt."""
    covered = np.full(lattice.shape, Tile.COVERED, np.int8)
    skin = Skin(UNKNOWN_SKIN, lattice.tiles(image, np.array([0])), covered[0, :1])
    return _fit(image, UnknownBoard(lattice, covered, np.ones(lattice.shape, np.bool_), skin))


def _fit(image: Pixels, board: UnknownBoard) -> Fit:
    costs = MATCH * (2 - 2 * np.eye(len(SYMBOLS), dtype=np.float32)[board.tiles] + board.doubtful[..., None])
    lined = np.ones(board.lattice.shape, np.bool_)
    skin, pictures = board.skin, board.lattice.tiles(image)
    return Fit(skin, skin.templates, board.lattice, costs, board.doubtful, lined, pictures, counter=None)


def find_unknown(image: Pixels, grids: Sequence[Grid]) -> UnknownBoard | None:
    """The first board that fills its grid and leaves no doubt, or else the one with the most sure cells."""
    boards = []
    for lattice in _lattices(image, grids):
        if board := _read(image, lattice):
            if board.lattice.shape == lattice.shape and not board.doubtful.any():
                return board
            boards.append(board)
    return max(boards, key=lambda board: np.count_nonzero(~board.doubtful), default=None)


def _lattices(image: Pixels, grids: Sequence[Grid]) -> Iterator[Lattice]:
    largest = sorted(grids, key=lambda grid: -np.count_nonzero(grid.lined))[:_MAX_GRIDS]
    tried: list[Lattice] = []
    for lattice in chain((grid.lattice for grid in largest), glyph_lattices(image)):
        usable = min(axis.pitch for axis in lattice) > _SMALLEST_PITCH
        # A corner of a board may hold too few digits to grow from, so a far larger lattice gets its turn.
        repeated = any(same_cells(other, lattice) and 2 * other.cells > lattice.cells for other in tried)
        if usable and not repeated:
            tried.append(lattice)
            yield Lattice(*(axis.snapped() for axis in lattice))


def _read(image: Pixels, start: Lattice) -> UnknownBoard | None:
    clusters = TileClusters()
    lattice = board_around_digits(image, start, clusters)
    if lattice is None or min(lattice.shape) < MIN_SIDE:
        return None
    board = clusters.file(image, lattice)
    meanings = decipher(clusters.appearance, [in_the_unseen(board)])
    tiles, doubtful = meanings.tiles[board], _doubts(meanings, board)
    if not _is_confirmed(tiles, doubtful):
        return None
    skin = Skin(UNKNOWN_SKIN, *clusters.commonest(meanings.settled[:-1], board))
    return UnknownBoard(lattice, tiles, doubtful, skin)


def _doubts(meanings: Meanings, board: Clusters) -> Mask:
    """What spoils one cell may have made a rare tile of the next."""
    tiles, unsure = meanings.tiles[board], ~meanings.sure[board] | (board == UNSEEN)
    # Alike cells mean the same, so where most of them break the rules, the rest are misread too.
    broken = contradictions_within(tiles, list(Side), unsure)
    unsure |= np.isin(
        board, [each for each in np.unique(board[broken]) if broken[board == each].mean() > 0.5]
    )
    rare = np.bincount(tiles[~unsure], minlength=len(SYMBOLS))[tiles] < _FEW
    return np.asarray(unsure | (rare & (count_around(unsure) > 1)))


def _is_confirmed(tiles: Tiles, doubtful: Mask) -> bool:
    """Whether the numbers obey the rules, and are so tightly packed that larger ones would not."""
    digits = np.isin(tiles, DIGITS) & ~doubtful
    broken, if_larger = (
        np.count_nonzero(contradictions_within(reading, list(Side), doubtful))
        for reading in (tiles, np.where(digits, np.minimum(tiles + 2, 8, dtype=np.int8), tiles))
    )
    return bool(
        digits.sum() >= FEWEST_DIGITS
        and doubtful.mean() <= _MAX_DOUBTFUL
        and (tiles[~doubtful] >= Tile.COVERED).any()
        and broken <= _MAX_BROKEN * digits.sum()
        and if_larger > broken
    )
