"""Reading the cells under a word that a game prints in each corner of its board.

Arbiter prints CHEAT on a board that was loaded from a file: in white, in grey, and at the bottom right
in black. Each word crosses a band of two cells, and the rest of them tells what they are.
"""

import numpy as np

from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, Indices, Lattice
from bot.vision.match.templates import Templates, Verdicts

_OUTERMOST = [0, 3, 4, 7]  # of the eight cells
_BAND = np.zeros((8, TILE, TILE), np.bool_)
_BAND[:4, : TILE * 7 // 16] = _BAND[4:, TILE * 5 // 16 : TILE * 13 // 16] = True
_LEAST_COLOUR = 60  # between a pixel's channels; a number's ink has more, and the word none
_LEAST_CHANGE, _BLACK_CHANGE = 25, 110  # levels, from the template
_FEWEST_PIXELS = 15


def read_under_stamps(costs: Floats, lattice: Lattice, pixels: Pixels, templates: Templates) -> None:
    """If the board is stamped, put right the corner cells' `costs`, which are rows x cols x tiles."""
    corners = np.divmod(corner_cells(lattice), lattice.x.cells)
    is_unclear = not Verdicts.from_costs(costs[corners]).clear.all()
    if is_unclear and (tiles := _unstamped(lattice, pixels, templates)) is not None:
        costs[corners] = templates.match(tiles)


def corner_cells(lattice: Lattice) -> Indices:
    height, width = lattice.shape
    cols = np.array([0, 1, width - 2, width - 1]).clip(0, width - 1)
    return np.concatenate([cols, cols + (height - 1) * width])


def _unstamped(lattice: Lattice, pixels: Pixels, templates: Templates) -> Pixels | None:
    """The corner cells, with the words filled in from the templates. None unless all four words are there."""
    tiles = lattice.tiles(pixels, corner_cells(lattice))
    completed = templates.completed(tiles, ~_BAND | (np.ptp(tiles, axis=3) >= _LEAST_COLOUR))
    darker = (completed.astype(np.int16) - tiles).max(axis=3)
    changed = (np.abs(darker[_OUTERMOST]) > _LEAST_CHANGE).sum(axis=(1, 2))
    black = (darker[-2:] > _BLACK_CHANGE).sum()
    return completed if min(*changed, black) >= _FEWEST_PIXELS else None
