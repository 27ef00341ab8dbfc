"""Cells of uneven size. A zoomed page rounds each column's width by itself, and anew as cells open."""

import cv2
import numpy as np

from bot.board.position import Tile
from bot.support.images import Pixels
from bot.vision.grid.lattice import Axis, Floats, Indices, Lattice
from bot.vision.grid.lines import Grid, grid_around
from bot.vision.match.templates import Templates

_REACH = 0.22  # of a cell: how far from its place a line is looked for
_UNEVEN = 0.5  # pixels between the line that is furthest ahead and the one furthest behind
_FAINTEST = 20  # levels, summed across a line
_FEWEST_CELLS = 6
_DRIFTED = 3  # cells that are looked for at a time
_POOR = 3.0  # a cost


def views_of(image: Pixels, lattice: Lattice) -> list[Pixels]:
    """The image, and a copy with uneven lines moved onto the lattice. Take whichever matches better."""
    if _is_whole(lattice) or min(lattice.shape) < _FEWEST_CELLS:
        return [image]
    green = image[:, :, 1]
    from_x, from_y = _sources(green, *lattice), _sources(green.T, *lattice[::-1])
    if from_x is None and from_y is None:
        return [image]
    rows, cols = near = lattice.box.grown(round((_DRIFTED + 1) * lattice.pitch)).slices
    xs, ys = np.meshgrid(
        (np.arange(image.shape[1], dtype=np.float32) if from_x is None else from_x)[cols],
        (np.arange(image.shape[0], dtype=np.float32) if from_y is None else from_y)[rows],
    )
    even = image.copy()
    even[near] = cv2.remap(image, xs, ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return [image, even]


def to_its_ends(image: Pixels, grid: Grid) -> tuple[Grid, list[Pixels]]:
    """The grid with the outer cells that have drifted off its lattice, and its views, in which they show."""
    while len(views := views_of(image, grid.lattice)) > 1:
        grey = np.asarray(cv2.cvtColor(views[-1], cv2.COLOR_BGR2GRAY), np.uint8)
        longer = grid_around(grey, grid.lattice, grid.lattice.box, _DRIFTED)
        if longer is None or longer.lattice.cells <= grid.lattice.cells:
            break
        grid = longer
    return grid, views


def nudged(image: Pixels, lattice: Lattice, templates: Templates, cells: Indices, costs: Floats) -> Floats:
    """The `costs` of these cells. A digit whose thin line fell outside its tile is tried a pixel away.

    No blank is, since a covered cell out of place can pass for a 0.
    """
    tiles = costs.argmin(axis=1)
    poor = np.flatnonzero((tiles > 0) & (tiles < Tile.COVERED) & (costs.min(axis=1) > _POOR))
    if _is_whole(lattice) or not len(poor):
        return costs
    costs = costs.copy()
    for step in -1, 1:
        trial = templates.match(lattice.moved(step, step).tiles(image, cells[poor]))
        better = (trial.argmin(axis=1) == tiles[poor]) & (trial.min(axis=1) < costs[poor].min(axis=1))
        costs[poor[better]] = trial[better]
    return costs


def _is_whole(lattice: Lattice) -> bool:
    return all(float(axis.pitch).is_integer() for axis in lattice)


def _sources(grey: Pixels, across: Axis, along: Axis) -> Floats | None:
    """For each column of pixels, where to take it from. None if the lines are in place, or not seen."""
    rows = grey[along.spots(4)[:, 1:3].astype(np.intp).clip(0, len(grey) - 1).ravel()].astype(np.int16)
    steps = np.abs(np.diff(rows, axis=1)).mean(axis=0)  # step i lies at i + 1
    lines, reach = across.start + across.pitch * np.arange(across.cells + 1), round(_REACH * across.pitch)
    offsets, middle = np.zeros(len(lines)), across.cells // 2
    for outwards in range(middle, across.cells), range(middle, 0, -1):
        offset = 0.0  # each line is looked for where the one before it suggests
        for line in outwards:
            near = (round(lines[line] + offset) + np.arange(-reach, reach + 1)).clip(1, len(steps))
            if (weights := steps[near - 1]).sum() < _FAINTEST:
                return None
            offsets[line] = offset = np.average(near, weights=weights**2) - lines[line]
    # The frame would mislead at the outermost lines, so they follow the trend of the next.
    offsets = np.pad(offsets[1:-1], 1, "reflect", reflect_type="odd")
    if np.ptp(offsets) < _UNEVEN:
        return None
    spots = np.arange(grey.shape[1])
    return np.asarray(spots + np.interp(spots, lines, offsets), np.float32)
