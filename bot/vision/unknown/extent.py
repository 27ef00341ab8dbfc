"""Where a board of an unknown look lies: the model tells cells from what is around them."""

from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.rules import MAX_SIDE, Side, standard_total
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import SIDES, TILE, Axis, Floats, Lattice, beyond
from bot.vision.grid.lines import MIN_SIDE, widened
from bot.vision.model.network import Chances, calibration, chances_of, flattened, softmax
from bot.vision.unknown.labelling import DIGITS, MARGIN
from bot.vision.unknown.tile_clusters import first_alike

_FIRST_LOOK = 32  # cells a side; most grids that are larger are no board
_ROUNDS, _RIVALS = 6, 12
_USUAL = 2.5  # the logarithm of the odds on a square or standard size, against one a line off
_IN_PLACE = 0.06  # of a cell


class Extent(NamedTuple):
    lattice: Lattice
    chances: Chances
    unsure_sides: tuple[Side, ...]  # where the next line may be cells too, or the last one may be none


def board_on(image: Pixels, start: Lattice) -> Extent | None:
    """The board that has cells on this lattice. It may be smaller, larger, or a little to one side."""
    spare = [max(axis.cells - _FIRST_LOOK, 0) // 2 for axis in start]
    lattice = Lattice(*(axis.part(cut, axis.cells - cut) for axis, cut in zip(start, spare, strict=True)))
    margin = MARGIN
    for turn in range(_ROUNDS):
        wide = widened(lattice, margin, image)
        chances = chances_of(flat := flattened(image, wide))
        if not (found := _likeliest_box(chances, flat)):
            return None
        box, unsure = found
        lattice, inside = wide.part(box), chances.part(box.slices)
        across, down = np.moveaxis(inside.offsets, 2, 0)
        trued = Lattice(
            _trued(lattice.x, np.median(across, axis=0)), _trued(lattice.y, np.median(down, axis=1))
        )
        slip = max(
            abs(a.at(n) - b.at(n)) / a.pitch
            for a, b in zip(lattice, trued, strict=True)
            for n in (0, a.cells)
        )
        around = widened(lattice, 1, image)
        goes_on = wide.cells_of(around).area < around.cells
        look_again = turn < 2 and (slip > _IN_PLACE or (unsure and margin == MARGIN))
        if not (goes_on or look_again) or max(lattice.shape) > MAX_SIDE:
            return Extent(lattice, inside, unsure)
        # A frame may lie some way beyond the last cells that have anything on them.
        lattice, margin = trued, 2 * margin + MARGIN if goes_on else 2 * MARGIN if unsure else MARGIN
    return None


def _likeliest_box(chances: Chances, flat: Pixels) -> tuple[Box, tuple[Side, ...]] | None:
    """Near the largest group of cells, with the sides that may lie elsewhere.

    The cells of a line stand or fall together, so each line counts as one witness.
    """
    if min((group := _largest_group(chances.is_cell))[2:]) < MIN_SIDE:
        return None
    is_cell = _with_their_like(chances, flat, group)
    rows, cols = _largest_group(is_cell).slices
    across, down = _spans(is_cell[rows].mean(axis=0)), _spans(is_cell[:, cols].mean(axis=1))
    boxes = [Box(x, y, width, height) for x, width in across for y, height in down]
    scores = [
        across[box.x, box.width] + down[box.y, box.height] + _USUAL * _is_usual(box.width, box.height)
        for box in boxes
    ]
    ends = np.array([(box.x, box.right, box.y, box.bottom) for box in boxes])
    agreeing = softmax(np.array(scores, np.float32)) @ (ends == ends[best := np.argmax(scores)])
    return boxes[best], tuple(compress(SIDES, agreeing < calibration().sure))


def _largest_group(is_cell: Floats) -> Box:
    stats = cv2.connectedComponentsWithStats((is_cell > 0.5).view(np.uint8), connectivity=4)[2][1:]
    return Box(*max(stats.tolist(), key=lambda row: row[4], default=[0] * 4)[:4])


def _with_their_like(chances: Chances, flat: Pixels, group: Box) -> Floats:
    """Far from any digit the model cannot tell a blank from a page. A page lies all round the board."""
    is_cell = chances.is_cell
    pictures = flat.reshape(len(is_cell), TILE, -1, TILE, 3).swapaxes(1, 2).reshape(-1, TILE, TILE, 3)
    kinds, sure = first_alike(pictures).reshape(is_cell.shape), calibration().sure
    sides = [side for line in beyond(group, 1) if (side := kinds[line.slices]).size]
    if len(sides) > 1 and (digits := chances.tiles[..., DIGITS].sum(axis=2) > sure).any():
        met = np.bincount(np.concatenate([np.unique(side) for side in sides]))
        among_digits = kinds[Box(*cv2.boundingRect(digits.view(np.uint8))).slices]
        pages = np.setdiff1d(np.flatnonzero(met >= max(len(sides) - 1, 2)), among_digits)
        is_cell = np.where(np.isin(kinds, pages), np.minimum(is_cell, 1 - sure), is_cell)
    own = kinds[group.slices][is_cell[group.slices] > sure]
    is_page = sum(np.isin(side, own).mean() <= 0.5 for side in sides) < 2
    return is_cell if is_page else np.maximum(is_cell, sure * np.isin(kinds, own), dtype=np.float32)


def _spans(lines: Floats) -> dict[tuple[int, int], float]:
    """The likeliest runs of lines, by start and length, with the logarithm of their odds."""
    chances = lines.clip(1e-4, 1 - 1e-4)
    sums = np.append(0, np.log(chances / (1 - chances)).cumsum())
    starts, stops = np.triu_indices(len(sums), MIN_SIDE)
    odds = sums[stops] - sums[starts]
    return {(int(starts[n]), int(stops[n] - starts[n])): float(odds[n]) for n in np.argsort(-odds)[:_RIVALS]}


def _is_usual(width: int, height: int) -> bool:
    return width == height or standard_total(width, height) is not None


def _trued(axis: Axis, offsets: Floats) -> Axis:
    stretch, shift = np.polyfit(np.arange(axis.cells) + 0.5, offsets, 1).tolist()
    return Axis(axis.at(shift), axis.pitch * (1 + stretch), axis.cells).snapped()
