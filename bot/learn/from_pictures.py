"""Learning a skin from screenshots, and finding the grids that could be a game of any look."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.board.rules import MAX_SIDE
from bot.learn.self_check import LearnedSkin, skin_of
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.support.language import _, ngettext
from bot.vision.finder import sight_boards
from bot.vision.grid.lattice import Lattice
from bot.vision.grid.lines import Grid, find_grids
from bot.vision.grid.periods import periodic_patches
from bot.vision.reading import NoBoardError
from bot.vision.unknown.board import find_unknown, read_unknown
from bot.vision.unknown.labelling import decipher
from bot.vision.unknown.tile_clusters import TileClusters

_SMALLEST_SIDE = 4
_LINED_SHARE = 0.4  # of a board's outermost lines


class _Example(NamedTuple):
    image: Pixels
    lattice: Lattice


def likely_boards(image: Pixels, region: Box | None = None) -> list[Grid]:
    """The grids that could be a game of any look, likeliest first, with their middle in `region`."""
    grids = [trimmed for grid in find_grids(image, []) if (trimmed := _trimmed(grid))]
    grids = [grid for grid in grids if region is None or region.contains(grid.lattice.box.centre)]
    return sorted(grids, key=lambda grid: -np.count_nonzero(grid.lined))


def learn_from_pictures(
    name: str, images: Iterable[Pixels], region: Box | None, mines: int | None
) -> LearnedSkin:
    """A skin for the game in these screenshots. A picture with no game in it is passed over."""
    examples = [_Example(image, lattice) for image in images if (lattice := _board_in(image, region))]
    if not examples:
        raise NoBoardError(
            _(
                "No Minesweeper board was found to learn from. Give screenshots of whole games that are well "
                "under way, or give none and let sweepbot play the game on screen."
            )
        )
    album = TileClusters()
    boards = [album.file(*example) for example in examples]
    skin = skin_of(name, album, decipher(album, boards)[:-1], boards)
    if count := sum(not _finds(skin, example) for example in examples):
        missed = ngettext(
            "The skin does not find the whole board in {count} of the pictures, so it may not on screen.",
            "The skin does not find the whole boards in {count} of the pictures, so it may not on screen.",
            count,
        )
        skin = replace(skin, doubts=(*skin.doubts, missed.format(count=count)))
    sizes = {example.lattice.size for example in examples}
    return replace(skin, totals=dict.fromkeys(sizes, mines)) if mines and len(sizes) == 1 else skin


def looks_like_a_game(image: Pixels, lattice: Lattice) -> bool:
    """Whether the cells are all covered, or are numbers that obey the rules among closed cells."""
    return read_unknown(image, lattice) is not None


def _board_in(image: Pixels, region: Box | None) -> Lattice | None:
    board = find_unknown(image, likely_boards(image, region), fresh_too=True)
    return board.lattice if board and (region is None or region.contains(board.lattice.box.centre)) else None


def _finds(skin: LearnedSkin, example: _Example) -> bool:
    sightings = sight_boards(example.image, periodic_patches(example.image), [skin])[0]
    return any(each.fit.lattice.shape == example.lattice.shape for each in sightings)


def _trimmed(grid: Grid) -> Grid | None:
    rows, cols = (np.flatnonzero(grid.lined.mean(axis=axis) > _LINED_SHARE) for axis in (1, 0))
    if min(len(rows), len(cols)) < _SMALLEST_SIDE or max(grid.lined.shape) > MAX_SIDE:
        return None
    box = Box(*map(int, (cols[0], rows[0], np.ptp(cols) + 1, np.ptp(rows) + 1)))
    return Grid(Lattice(*(axis.snapped() for axis in grid.lattice.part(box))), grid.lined[box.slices])
