"""Where a board of an unknown look lies: the model tells cells from what is around them."""

from typing import NamedTuple

import cv2
import numpy as np

from bot.board.rules import MAX_SIDE, Side
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.vision.grid.lattice import SIDES, Axis, Floats, Lattice, beyond
from bot.vision.grid.lines import MIN_SIDE, widened
from bot.vision.model.network import Chances, calibration, chances_of, flattened
from bot.vision.unknown.labelling import MARGIN

_FIRST_LOOK = 32  # cells a side; most grids that are larger are no board
_ROUNDS = 6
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
        chances = chances_of(flattened(image, wide))
        if not (box := _cells_box(chances.is_cell)):
            return None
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
        if not (goes_on or (slip > _IN_PLACE and turn < 2)) or max(lattice.shape) > MAX_SIDE:
            break
        lattice, margin = trued, 2 * margin + MARGIN if goes_on else MARGIN
    else:
        return None
    outer = [chances.is_cell[line.intersection(wide.cells_of(wide)).slices] for line in beyond(box, 1)]
    inner = *inside.is_cell.T[[0, -1]], *inside.is_cell[[0, -1]]
    unsure = tuple(
        side
        for side, last, past in zip(SIDES, inner, outer, strict=True)
        if min(np.median(last), 1 - np.median(past) if past.size else 1) < calibration().sure
    )
    return Extent(lattice, inside, unsure)


def _cells_box(is_cell: Floats) -> Box | None:
    """Around the largest group of cells, less the outer lines that are mostly something else."""
    count, _, stats, _ = cv2.connectedComponentsWithStats((is_cell > 0.5).view(np.uint8), connectivity=4)
    if count < 2:
        return None
    box = Box(*stats[1 + stats[1:, 4].argmax(), :4].tolist())
    while min(box.width, box.height) >= MIN_SIDE:
        part = is_cell[box.slices]
        lines = [line.mean() for line in (*part.T[[0, -1]], *part[[0, -1]])]
        if min(lines) > 0.5:
            return box
        left, right, top, bottom = (int(side == np.argmin(lines)) for side in range(4))
        box = Box(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)
    return None


def _trued(axis: Axis, offsets: Floats) -> Axis:
    stretch, shift = np.polyfit(np.arange(axis.cells) + 0.5, offsets, 1).tolist()
    return Axis(axis.at(shift), axis.pitch * (1 + stretch), axis.cells).snapped()
