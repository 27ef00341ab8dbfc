"""Reading a board that no skin knows, with the model."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from bot.board.position import Tile
from bot.board.rules import Side
from bot.support.images import Pixels
from bot.vision.check.consistency import contradictions_within
from bot.vision.grid.lattice import Floats, Lattice
from bot.vision.grid.lines import Grid
from bot.vision.match.fitting import Fit
from bot.vision.match.templates import MATCH
from bot.vision.model.network import NO_CELL, calibration
from bot.vision.skins import Skin
from bot.vision.unknown.extent import board_on
from bot.vision.unknown.glyph_lattices import glyph_lattices, same_cells
from bot.vision.unknown.labelling import DIGITS, Labels, labels_of

UNKNOWN_SKIN = "unknown"
_MAX_GRIDS = 4
_MAX_DOUBTFUL, _MAX_BROKEN = 0.25, 0.05  # shares of the cells, and of the numbers
_SMALLEST_FRESH = 16  # cells
_PAPER = 243  # levels


class UnknownBoard(NamedTuple):
    """A board whose tiles were worked out from the picture itself."""

    lattice: Lattice
    labels: Labels
    unsure_sides: tuple[Side, ...] = ()

    @property
    def has_begun(self) -> bool:
        return bool(np.isin(self.labels.settled, DIGITS).any())

    def outranks(self, other: Lattice) -> bool:
        """Whether a board there would be another game, and a smaller one."""
        is_apart = not self.lattice.box.intersection(other.box).area
        return self.has_begun and is_apart and other.cells <= self.lattice.cells


def fit_unknown(image: Pixels, grids: Sequence[Grid], fresh_too: bool = False) -> Fit | None:
    """The board on one of these grids, or on none of them, as if a skin made of its own cells had read it."""
    board = find_unknown(image, grids, fresh_too)
    return board and _fit(image, board)


def fit_unread(image: Pixels, lattice: Lattice) -> Fit:
    """A grid whose look is still to be learned. Every cell is in doubt."""
    covered = np.eye(NO_CELL, dtype=np.float32)[np.full(lattice.shape, Tile.COVERED)]
    return _fit(image, UnknownBoard(lattice, Labels(covered, np.ones(lattice.shape, np.bool_))))


def costs_of(labels: Labels) -> Floats:
    """A sure cell matches its tile alone. Any other matches nothing, and has its best guess first."""
    rivals = np.arange(NO_CELL) != labels.tiles[..., None]
    return np.asarray(MATCH * (rivals * (2 - labels.chances) + ~labels.sure[..., None]), np.float32)


def _fit(image: Pixels, board: UnknownBoard) -> Fit:
    labels, pictures = board.labels, board.lattice.tiles(image)
    order = np.argsort(~labels.sure, axis=None, kind="stable")
    tiles, firsts = np.unique(labels.tiles.ravel()[order], return_index=True)
    skin = Skin(UNKNOWN_SKIN, pictures[order[firsts]], tiles)
    costs, lined = costs_of(labels), np.ones(board.lattice.shape, np.bool_)
    return Fit(skin, skin.templates, board.lattice, costs, labels.marked, lined, None, board.unsure_sides)


def find_unknown(image: Pixels, grids: Sequence[Grid], fresh_too: bool = False) -> UnknownBoard | None:
    """The first game under way that leaves no doubt, or else the board with the most sure cells."""
    boards: list[UnknownBoard] = []
    for lattice in _lattices(image, grids):
        if any(same_cells(each.lattice, lattice) or each.outranks(lattice) for each in boards):
            continue
        if (board := read_unknown(image, lattice)) and (fresh_too or board.has_begun):
            boards.append(board)
            if board.has_begun and board.labels.sure.all() and not board.unsure_sides:
                break
    return max(boards, key=lambda board: (board.has_begun, board.labels.sure.sum()), default=None)


def _lattices(image: Pixels, grids: Sequence[Grid]) -> Iterator[Lattice]:
    largest = sorted(grids, key=lambda grid: -np.count_nonzero(grid.lined))[:_MAX_GRIDS]
    for lattice in chain((grid.lattice for grid in largest), glyph_lattices(image)):
        yield Lattice(*(axis.snapped() for axis in lattice))


def read_unknown(image: Pixels, start: Lattice) -> UnknownBoard | None:
    """The game that has cells on this lattice, if there is one."""
    if not (extent := board_on(image, start)):
        return None
    board = UnknownBoard(
        extent.lattice, labels_of(extent.chances, image, extent.lattice), extent.unsure_sides
    )
    tiles, sure = board.labels.tiles, board.labels.sure
    if not board.has_begun:  # the rules cannot vouch for it, so the model must
        if np.median(extent.lattice.tiles(image), axis=0)[2:-2, 2:-2].min() > _PAPER:
            return None  # an empty table
        plain = (
            sure.size >= _SMALLEST_FRESH and (tiles[sure] == Tile.COVERED).all() and not board.unsure_sides
        )
        return board if plain and (sure * extent.chances.is_cell).mean() > calibration().sure else None
    broken = np.count_nonzero(contradictions_within(tiles, list(Side), ~sure))
    confirmed = (
        1 - sure.mean() <= _MAX_DOUBTFUL
        and (tiles >= Tile.COVERED).any()
        and broken <= _MAX_BROKEN * np.isin(tiles[sure], DIGITS).sum()
    )
    return board if confirmed else None
