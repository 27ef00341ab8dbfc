"""Reading the overlay off a screenshot, by its colours."""

import cv2
import numpy as np

from bot.app.overlay.marks import COLOURS, OverlayMark
from bot.board.position import cells_of
from bot.solver.analysis import analyze
from bot.solver.moves import advise


def marks_on(screenshot, grid, shape):
    """The mark on each cell that has one. A mark that reaches beyond its cell counts for both."""
    marks = {}
    for mark, (stroke, _outline) in COLOURS.items():
        blue_green_red = tuple(bytes.fromhex(stroke[1:]))[::-1]
        ys, xs = np.nonzero(
            cv2.inRange(screenshot[grid.slices], (*blue_green_red, 0), (*blue_green_red, 255))
        )
        found = np.zeros(shape, np.bool_)
        found[ys * shape[0] // grid.height, xs * shape[1] // grid.width] = True
        marks |= dict.fromkeys(cells_of(found), mark)
    return marks


def marks_due(position):
    if position.status != "playing":
        return {}
    analysis = analyze(position)
    mines = {cell: OverlayMark.MINE for cell in analysis.mined if not position.flagged[cell]}
    return mines | (
        dict.fromkeys(analysis.safe, OverlayMark.SAFE)
        or {advise(position, compare=False).cell: OverlayMark.GUESS}
    )
