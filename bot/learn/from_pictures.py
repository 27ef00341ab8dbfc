"""Learning a skin from screenshots, and the steps that learning by play shares with it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from bot.board.position import Mask, Tile, Tiles
from bot.board.rules import MAX_SIDE
from bot.geometry import Box
from bot.images import Pixels
from bot.vision.grid.lattice import Lattice
from bot.vision.grid.lines import Grid, find_grids
from bot.vision.match.numerals import DIGITS, PLAINLY, as_digits, likeness
from bot.vision.reading import NoBoardError, VisionError
from bot.vision.skins import Skin
from bot.vision.unknown.labelling import OPEN, decipher
from bot.vision.unknown.tile_clusters import UNSEEN, Looks, TileClusters

_SMALLEST_SIDE = 4
_LINED_SHARE = 0.4  # of a board's outermost lines
_LOOKS_PER_TILE = 16
_MIN_UNDERSTOOD = 0.8  # of the cells
_MAX_TRIED = 3
_SAME_ICON, _MAX_ICONS = 0.75, 7  # flags, marks and mines, and what a pointer makes of a few cells
_ICONS_PER_NUMBER = 12


class LearningError(VisionError):
    """There was too little to learn a skin from."""


def likely_boards(image: Pixels, region: Box | None = None) -> list[Grid]:
    """The grids that could be a game of any look, likeliest first, with their middle in `region`."""
    grids = [trimmed for grid in find_grids(image, []) if (trimmed := _trimmed(grid))]
    grids = [grid for grid in grids if region is None or region.contains(grid.lattice.box.centre)]
    return sorted(grids, key=lambda grid: -np.count_nonzero(grid.lined))


def learn_from_pictures(name: str, images: Iterable[Pixels], region: Box | None, mines: int | None) -> Skin:
    """A skin for the game in these screenshots. A picture with no game in it is passed over."""
    album, boards, sizes = TileClusters(), [], set()
    for image in images:
        grids = likely_boards(image, region)[:_MAX_TRIED]
        if grid := next((grid for grid in grids if looks_like_a_game(image, grid.lattice)), None):
            boards.append(_with_edges(album.file(image, grid.lattice), grid.lined))
            sizes.add(grid.lattice.size)
    if not boards:
        raise NoBoardError(
            "No Minesweeper board was found to learn from. Give screenshots of whole games that are well "
            "under way, or give none and let sweepbot play the game on screen."
        )
    skin = skin_of(name, album, decipher(album.features, boards), boards)
    return replace(skin, totals=dict.fromkeys(sizes, mines)) if mines and len(sizes) == 1 else skin


def looks_like_a_game(image: Pixels, lattice: Lattice) -> bool:
    """Whether the cells are all covered, or are numbers that obey the rules among a few kinds of icon."""
    album = TileClusters()
    looks = album.file(image, lattice)
    meaning = np.append(decipher(album.features, [looks]), OPEN)
    tiles = meaning[looks]
    if (tiles == Tile.COVERED).all():
        return True
    digit_shaped = np.append(as_digits(likeness(album.features)).max(axis=1) > PLAINLY, False)[looks]
    if not (np.isin(tiles, (1, 2)).any() and digit_shaped.any() and (tiles >= Tile.COVERED).any()):
        return False
    icons = album.features.shape[(meaning[:-1] > Tile.COVERED) | (meaning[:-1] == OPEN)]
    kinds = (np.tril(icons @ icons.T, -1).max(axis=1, initial=0) < _SAME_ICON).sum()
    understood = min((tiles != OPEN).mean(), np.isin(tiles[digit_shaped], DIGITS).mean())
    return bool(
        understood > _MIN_UNDERSTOOD
        and kinds <= _MAX_ICONS
        and (tiles > Tile.COVERED).sum() < _ICONS_PER_NUMBER * digit_shaped.sum()
    )


def skin_of(name: str, album: TileClusters, meaning: Tiles, boards: Sequence[Looks]) -> Skin:
    """The commonest looks of each tile, as a skin."""
    if Tile.COVERED not in meaning or not np.isin(meaning, DIGITS).any():
        raise LearningError(
            "Too little was seen to learn from: it takes covered cells and some numbers. "
            "Try again with a game that is further along."
        )
    seen = np.concatenate([board[board >= 0] for board in boards])
    commonest = np.argsort(-np.bincount(seen, minlength=len(meaning)), kind="stable")
    kept = [
        look
        for tile in range(max(Tile) + 1)
        for look in commonest[meaning[commonest] == tile][:_LOOKS_PER_TILE]
    ]
    return Skin(name, np.array(album.pictures)[kept], meaning[kept], learned=True)


def _trimmed(grid: Grid) -> Grid | None:
    rows, cols = (np.flatnonzero(grid.lined.mean(axis=axis) > _LINED_SHARE) for axis in (1, 0))
    if min(len(rows), len(cols)) < _SMALLEST_SIDE or max(grid.lined.shape) > MAX_SIDE:
        return None
    box = Box(*map(int, (cols[0], rows[0], np.ptp(cols) + 1, np.ptp(rows) + 1)))
    return Grid(Lattice(*(axis.snapped() for axis in grid.lattice.part(box))), grid.lined[box.slices])


def _with_edges(looks: Looks, lined: Mask) -> Looks:
    """Where opened cells have no lines, the board may go on beyond those that have."""
    return looks if lined.mean() > 0.95 else np.pad(looks, 1, constant_values=UNSEEN)
