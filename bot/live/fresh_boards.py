"""Finding a board that no skin knows: before its first click, it is a grid of cells that are all alike."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.position import Mask, Tile
from bot.board.rules import MAX_SIDE, Status
from bot.live.learning_reader import LearningReader
from bot.live.looks import INSIDE
from bot.live.page_changes import plain_pixels
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.finder import require_boards
from bot.vision.grid.lattice import Axis, Lattice, beyond, bounds
from bot.vision.grid.lines import Grid, find_grids
from bot.vision.reader import BoardReader
from bot.vision.reading import NoBoardError, ObscuredError, VisionError
from bot.vision.unknown.board import fit_unknown
from bot.vision.unknown.labelling import DIGITS, label_cells

_SMALLEST_SIDE = 5
_SMALLEST_TILE, _UNEVEN = 8, 2  # pixels
_SQUASH, _WIDEST_PITCH = 0.25, 2.5  # a share, and in tiles
_PATTERN, _TINT = 40, 30  # levels by which alike cells may differ: in their pattern, and two cells apart
_FOREIGN_LINE = 0.6  # of its cells
_UNSURE = 0.1  # a chance
_STRIP, _NOISE, _SAME_STRIP = 0.3, 6, 0.3  # in cells, in levels, and as a share of its pattern


def any_boards(image: Pixels, may_be_a_game: Callable[[Box], bool]) -> Sequence[BoardReader | LearningReader]:
    """As `require_boards`, with those of unknown looks too, wherever `may_be_a_game` allows one."""
    trouble: VisionError | None = None
    try:
        known = require_boards(image)
    except VisionError as error:
        known, trouble = [], error
    if any(reader.has_counter or reader.skin.learned for reader in known):
        return known
    grids = [grid for grid in find_grids(image, []) if may_be_a_game(grid.lattice.box)]
    fresh = [reader for reader in _fresh_boards(image, grids) if may_be_a_game(reader.grid)]
    # A skin may take a stranger's covered cells for zeros, or find only some of them.
    in_view = [reader.grid for reader in known if not _is_new(reader, image)]
    if isinstance(trouble, ObscuredError) and trouble.grid:
        in_view.append(trouble.grid)
    fresh = [
        reader
        for reader in fresh
        if all(_holds(reader, box) or not reader.grid.intersection(box).area for box in in_view)
        and not any(_holds(other, reader.grid) and _is_new(other, image) for other in known)
    ]
    known = [each for each in known if not any(each.grid.intersection(reader.grid).area for reader in fresh)]
    if known or fresh or trouble is None:
        return [*known, *fresh]
    fit = fit_unknown(image, grids, fresh_too=True) if grids and isinstance(trouble, NoBoardError) else None
    if fit and may_be_a_game(fit.lattice.box):
        return [BoardReader(image, fit)]
    raise trouble


def learner_for(reader: BoardReader, image: Pixels, is_unfamiliar: bool) -> LearningReader | None:
    """For a board that is fresh, or plainly under way.

    Unless the game `is_unfamiliar`, it takes a number that the skin cannot read to show that it is no guide.
    """
    lattice, like = reader.lattice, reader.skin if reader.has_counter else None
    if is_fresh(image, lattice):
        return LearningReader(image, lattice, like) if is_unfamiliar else None
    doubtful = () if is_unfamiliar else reader.read(image[reader.area.slices]).doubtful
    if not (is_unfamiliar or doubtful):
        return None
    labels = label_cells(image, lattice)
    if is_unfamiliar and (labels.settled == Tile.COVERED).all():  # fresh, with tiles that differ
        return LearningReader(image, lattice, like)
    numbers = np.isin(labels.settled, DIGITS)
    if not (numbers.any() if is_unfamiliar else any(numbers[cell] for cell in doubtful)):
        return None
    covered = labels.chances[..., Tile.COVERED]
    is_plain = ((covered < _UNSURE) | (covered > 1 - _UNSURE)).all() and not labels.marked.any()
    if is_plain and labels.tiles.max() == Tile.COVERED:
        return LearningReader(image, lattice, like, covered > _UNSURE)
    return None


def _holds(reader: BoardReader | LearningReader, box: Box) -> bool:
    return reader.grid.grown(round(reader.lattice.pitch / 2)).intersection(box) == box


def _is_new(reader: BoardReader, image: Pixels) -> bool:
    with suppress(VisionError):
        reading = reader.read(image[reader.area.slices])
        return reading.status is Status.READY and not reading.doubtful
    return False


def _fresh_boards(image: Pixels, grids: list[Grid]) -> list[LearningReader]:
    """Those with the most cells first. Blocks of a board's cells make such a grid too, and are left out."""
    candidates = [*_tile_lattices(image), *(grid.lattice for grid in grids)]
    lattices = [lattice for each in candidates if (lattice := _alike_part(image, each))]
    readers: list[LearningReader] = []
    for lattice in sorted(lattices, key=lambda lattice: -lattice.cells):
        if not any(reader.grid.intersection(lattice.box).area for reader in readers):
            readers.append(LearningReader(image, lattice))
    return readers


def is_fresh(image: Pixels, lattice: Lattice) -> bool:
    """Plain squares of another colour may be a lost game's mines, but one may be lit by the pointer."""
    colours = lattice.tiles(image)[INSIDE].mean(axis=(1, 2)).reshape(*lattice.shape, 3)
    wide = np.pad(colours, [(2, 2), (2, 2), (0, 0)], "reflect")
    rows, cols = lattice.shape
    usual = np.median(
        [wide[y : y + rows, x : x + cols] for y, x in np.ndindex(5, 5) if (y + x) % 2 == 0], axis=0
    )
    return bool(_alike(image, lattice).all() and (np.abs(colours - usual).max(axis=2) > _TINT).sum() <= 1)


def is_blank_table(image: Pixels, lattice: Lattice) -> bool:
    """Whether there are only lines. Some skins' covered cells are as plain as an empty spreadsheet's."""
    return bool(np.median(np.ptp(lattice.tiles(image)[:, 2:-2, 2:-2], axis=(1, 2)).max(axis=1)) < 2 * _NOISE)


def goes_on(image: Pixels, lattice: Lattice) -> bool:
    """Whether the start of further cells lies beside a fresh board, so that something cuts it off."""
    depth = max(round(_STRIP * lattice.pitch) - _UNEVEN, 2)  # past the last line
    across, down = (round(2 * axis.pitch) for axis in lattice)
    steps = (across, 0), (-across, 0), (0, down), (0, -down)
    for strip, step in zip(beyond(lattice.box.grown(_UNEVEN), depth), steps, strict=True):
        if strip.intersection(bounds(image)) == strip:
            outside, inside = image[strip.slices], image[strip.moved(*step).slices]
            pattern = (np.abs(inside - np.median(inside, axis=(0, 1))) > _NOISE).any(axis=2).sum()
            if (cv2.absdiff(outside, inside) > _NOISE).any(axis=2).sum() < _SAME_STRIP * pattern:
                return True
    return False


def _tile_lattices(image: Pixels) -> Iterator[Lattice]:
    """Where no lines run: plain squares of one size that fill rows and columns, with gaps between them."""
    boxes = cv2.connectedComponentsWithStats(plain_pixels(image), connectivity=4)[2][1:, :4]
    boxes = boxes[
        (boxes[:, 2] >= _SMALLEST_TILE) & (np.abs(boxes[:, 2] - boxes[:, 3]) <= boxes[:, 2] // 6 + 1)
    ]
    sides, counts = np.unique(boxes[:, 2], return_counts=True)
    for side in sides[counts > _SMALLEST_SIDE**2 // 2]:
        tiles = boxes[np.abs(boxes[:, 2] - side) <= 1]
        centres = tiles[:, :2] + tiles[:, 2:] / 2 - 0.5
        x, y = (_axis_through(centres[:, each], side) for each in (0, 1))
        if x and y and abs(x.pitch / y.pitch - 1) < _SQUASH and len(tiles) >= x.cells * y.cells - 1:
            yield Lattice(x, y)


def _axis_through(centres: NDArray[np.float64], side: int) -> Axis | None:
    """The lines that several of them share, if those are evenly spaced."""
    ordered = np.sort(centres)
    groups = np.split(ordered, np.flatnonzero(np.diff(ordered) > side / 4) + 1)
    lines = np.array([np.median(group) for group in groups if len(group) >= _SMALLEST_SIDE - 1])
    if len(lines) < _SMALLEST_SIDE or np.ptp(np.diff(lines)) > _UNEVEN:
        return None
    pitch = float(np.ptp(lines)) / (len(lines) - 1)
    return Axis(float(lines[0]) - pitch / 2, pitch, len(lines)) if pitch < _WIDEST_PITCH * side else None


def _alike_part(image: Pixels, lattice: Lattice) -> Lattice | None:
    """Without any outer lines that belong to a header or a frame."""
    if min(lattice.shape) < _SMALLEST_SIDE or max(lattice.shape) > MAX_SIDE:
        return None
    alike = _alike(image, lattice)
    rows, cols = (np.flatnonzero(alike.mean(axis=axis) > 1 - _FOREIGN_LINE) for axis in (1, 0))
    if min(len(rows), len(cols)) < _SMALLEST_SIDE:
        return None
    box = Box(*map(int, (cols[0], rows[0], np.ptp(cols) + 1, np.ptp(rows) + 1)))
    part = Lattice(*(axis.snapped() for axis in lattice.part(box)))
    is_most = box.width >= alike.shape[1] - 2 and box.height >= alike.shape[0] - 3
    return part if is_most and is_fresh(image, part) else None


def _alike(image: Pixels, lattice: Lattice) -> Mask:
    """Their colour may alternate, drift across the board, or light up under the pointer."""
    cells = lattice.tiles(image)[:, 3:-3, 3:-3].astype(np.float32)
    coarse = cells.reshape(-1, 6, 3, 6, 3, 3).mean(axis=(2, 4))
    colours = coarse.mean(axis=(1, 2))
    patterns = coarse - colours[:, None, None]
    same_pattern = np.abs(patterns - np.median(patterns, axis=0)).max(axis=(1, 2, 3)) < _PATTERN
    grid = colours.reshape(*lattice.shape, 3)
    # Most of a line is like the line two further in, unless it is a header's.
    odd = np.zeros(lattice.shape, np.bool_)
    for view, marks in (grid, odd), (grid.swapaxes(0, 1), odd.T):
        for edge, inner in (0, 2), (-1, -3):
            marks[edge] |= np.median(np.abs(view[edge] - view[inner]).max(axis=1)) > _TINT
    return np.asarray(same_pattern.reshape(lattice.shape) & ~odd)
