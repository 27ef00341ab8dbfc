"""Whether something is in the way of a board."""

import cv2
import numpy as np

from bot.board.position import Mask, count_around
from bot.board.rules import MAX_SIDE, Side, standard_total
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.support.language import _
from bot.vision.check.edges import EdgeSight
from bot.vision.grid.lattice import SIDES
from bot.vision.match.fitting import Fit
from bot.vision.reading import ObscuredError, VisionError

_HIDDEN_BLOCK = 9  # a mouse pointer never covers three cells by three
_IN_STEP = 0.15  # of a cell
_PAGE_NOISE = 4  # levels


def fault_of(image: Pixels, fit: Fit, edges: dict[Side, EdgeSight]) -> VisionError | None:
    """Why not even the part of the board that is in the picture can be read, if it cannot."""
    if max(fit.lattice.shape) > MAX_SIDE:
        return VisionError(
            _("The board is larger than the limit of {most}x{most} cells. Use a smaller one.").format(
                most=MAX_SIDE
            )
        )
    cut = [side for side, edge in edges.items() if edge is EdgeSight.CUT]
    if hidden_cells(fit.strange).any() or not all(_picture_ends(image, fit, side) for side in cut):
        return obscured(fit)
    return None


def obscured(fit: Fit) -> ObscuredError:
    return ObscuredError(
        _("The board is obscured by a dialog or another window. Close or move it, and try again."),
        fit.lattice.box,
    )


def _picture_ends(image: Pixels, fit: Fit, side: Side) -> bool:
    """Whether the picture ends at the next line of cells on this side, or is pasted on a page there."""
    box, pair = fit.lattice.box.grown(round(1.1 * fit.lattice.pitch)), SIDES.index(side) // 2
    lines, first, last = (image, box.y, box.bottom) if pair else (image.transpose(1, 0, 2), box.x, box.right)
    if side in (Side.RIGHT, Side.BOTTOM):
        lines, first = lines[::-1], len(lines) - last
    page = np.concatenate([lines[: max(first, 0)][-2:], lines[:1], lines[-1:]])
    return first <= 0 or bool(page.std(axis=(0, 1)).max() < _PAGE_NOISE)


def same_board(one: Fit, other: Fit) -> bool:
    """Whether two pieces lie on one lattice, and span the same rows or columns: a dialog has parted them."""
    pairs = list(zip(one.lattice, other.lattice, strict=True))
    steps = [(b.start - a.start) / a.pitch for a, b in pairs]
    in_step = all(abs(step - round(step)) < _IN_STEP for step in steps)
    abreast = any(abs(a.start - b.start) + abs(a.end - b.end) < _IN_STEP * 2 * a.pitch for a, b in pairs)
    # Two games of a standard size, side by side, are no pieces of anything.
    return one.skin is other.skin and in_step and abreast and not standard_total(*one.lattice.shape[::-1])


def hidden_cells(strange: Mask) -> Mask:
    """Of the cells that match nothing, those too close together for a pointer, with all beside them."""
    if np.count_nonzero(strange) < _HIDDEN_BLOCK:
        return np.zeros_like(strange)
    groups = cv2.connectedComponents(strange.view(np.uint8), connectivity=8)[1]
    solid = np.unique(groups[strange & (count_around(strange) == _HIDDEN_BLOCK - 1)])
    hidden = np.zeros_like(strange)
    # A flat part of a dialog may pass for tiles, so everything within its outline goes too.
    for group in solid:
        hidden[Box(*cv2.boundingRect((groups == group).view(np.uint8))).grown(1).slices] = True
    return hidden
