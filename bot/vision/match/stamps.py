"""Reading the cells under a word that a game prints in each corner of its board.

Arbiter prints CHEAT, in greys, on a board that was loaded from a file. It crosses a band of two cells.
"""

import numpy as np

from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, Indices, Lattice
from bot.vision.match.templates import Templates, Verdicts

STAMPED_SKIN = "classic"
_CELLS_ACROSS = 2
_TOP_BAND, _BOTTOM_BAND = slice(0, TILE * 7 // 16), slice(TILE * 5 // 16, TILE * 13 // 16)
_LEAST_COLOUR = 60  # between a pixel's channels; a number's ink has more, and the word none


def read_under_stamps(
    costs: Floats, cells: Indices, lattice: Lattice, pixels: Pixels, templates: Templates
) -> None:
    """Mend the `costs` of those of `cells` that may be stamped, where the rest of the cell is clear."""
    height, width = lattice.shape
    rows, cols = np.divmod(cells, width)
    in_corner = ((rows == 0) | (rows == height - 1)) & (np.minimum(cols, width - 1 - cols) < _CELLS_ACROSS)
    if not len(chosen := np.flatnonzero(in_corner & ~Verdicts.from_costs(costs).clear)):
        return
    tiles = lattice.tiles(pixels, cells[chosen])
    in_band = np.zeros(tiles.shape[:3], np.bool_)
    in_band[rows[chosen] == 0, _TOP_BAND] = in_band[rows[chosen] > 0, _BOTTOM_BAND] = True
    mended = templates.match(templates.completed(tiles, ~in_band | (np.ptp(tiles, axis=3) >= _LEAST_COLOUR)))
    is_clear = Verdicts.from_costs(mended).clear
    costs[chosen[is_clear]] = mended[is_clear]
