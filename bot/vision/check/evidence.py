"""Whether each cell is what it resembles most, judged against the picture's own noise.

Even a pen mark or a tooltip has a nearest template. A cell is believed on one of three grounds:

- The template leaves little more of it unexplained than templates do of this picture's other cells.
- It is a copy, pixel for pixel, of the usual cell of its name, and that one is believed.
- Its pixels are the template's, but for strokes that lie a little out of place.

Cells that match badly in the same way vouch for nothing, and drag down the best of them too. A blank has no
strokes, so only the first ground holds for it.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.position import Mask, Tiles, count_around
from bot.support.images import Pixels
from bot.vision.check.consistency import FEWEST_KIN
from bot.vision.grid.lattice import TILE, Floats, Indices
from bot.vision.match.features import INSET, LUMA, describe
from bot.vision.match.fitting import Fit
from bot.vision.match.templates import MATCH, RARITY

LIMITS_FILE = Path(__file__).with_name("limits.json")
ZERO, COVERED, DIGIT, ICON = range(4)
KINDS = np.array([ZERO, *[DIGIT] * 8, COVERED, *[ICON] * 5])  # by tile
_NOISE_SHARE = 2  # what a picture's worst sound cell leaves unexplained, over what its usual one does
_FRAME_BLEED = 0.6  # what lies around the board blurs into its outermost cells
_MOST_KIN = 15
_CLEAN = np.full(FEWEST_KIN, 0.7)  # the costs of a sharp picture's digits, for one that has hardly any
_FOREIGN = 60  # levels; a pixel that differs by more belongs to something else, however much more
_MISSING = 2
_MOSTLY_HIDDEN = 0.25
# Brightness, and colour at less weight since compression smears it.
_PERCEIVED = np.column_stack([np.vstack([LUMA, 0.4 * (np.eye(3)[::2] - LUMA)]), (0, 128, 128)])


class Limits(NamedTuple):
    """How much may stay unexplained in a picture without noise. `scripts.bench_harms` tests them."""

    zero: float  # as costs
    covered: float
    digit: float
    icon: float
    copy: float  # in levels


@cache
def fitted_limits() -> Limits:
    return Limits(**json.loads(LIMITS_FILE.read_bytes()))


def weighed(fit: Fit) -> Fit:
    """The fit in which a cell that is not believed matches nothing, and has its best guess first."""
    costs, pictures = fit.costs.reshape(fit.lattice.cells, -1).copy(), fit.pictures
    tiles, believed = costs.argmin(axis=1), believed_cells(fit, fitted_limits())
    if believed.all():
        return fit
    own = np.unique(tiles[believed])
    candidates = [*fit.templates.pictures, *(_usual(pictures[believed & (tiles == tile)]) for tile in own)]
    shares = _foreign_shares(pictures[~believed], np.array(candidates), np.append(fit.templates.tiles, own))
    costs[~believed] = MATCH * (1 + shares) + RARITY
    strange = fit.strange.copy()
    strange.ravel()[~believed] &= (shares.min(axis=1) > _MOSTLY_HIDDEN) | ~fit.lined.ravel()[~believed]
    return fit._replace(costs=costs.reshape(fit.costs.shape), strange=strange)


def believed_cells(fit: Fit, limits: Limits) -> Mask:
    """One entry a cell, in reading order."""
    tiles, cost = fit.costs.argmin(axis=2).ravel(), fit.costs.min(axis=2).ravel()
    kinds, matched = KINDS[tiles], cost < MATCH
    excess = excess_costs(fit) - np.array(limits)[kinds]
    excess[np.isin(tiles, fit.templates.lacking)] = -1  # it has no template, and was read by its shape
    believed = matched & (excess < 0)
    for tile in np.unique(tiles[matched & ~believed & (kinds >= DIGIT)]):
        kin = np.flatnonzero(matched & (tiles == tile))
        if len(kin) >= FEWEST_KIN and np.median(excess[kin]) < 0:
            gaps = unexplained(fit.pictures[kin], _usual(fit.pictures[kin])[None], reach=1)
            believed[kin] |= gaps < limits.copy + _NOISE_SHARE * np.median(gaps)
        elif len(kin) >= FEWEST_KIN:
            believed[kin] = False
    if len(rest := np.flatnonzero(matched & ~believed & (kinds >= DIGIT))):
        believed[rest] = _gaps_to_templates(fit, rest) < limits.copy
    # What hides two cells may hide the next, and leave its lines.
    beside_the_hidden = count_around(~believed.reshape(fit.lattice.shape)).ravel() >= 2
    return np.asarray(believed & ~(beside_the_hidden & (kinds == ZERO)))


def excess_costs(fit: Fit) -> Floats:
    """Each cell's cost, less what the picture's noise accounts for."""
    kinds, cost = KINDS[fit.costs.argmin(axis=2)], fit.costs.min(axis=2)
    blank, matched = kinds < DIGIT, cost < MATCH
    noise = np.where(
        blank,
        np.quantile(np.append(cost[matched & blank], 0), 0.7),
        np.median(np.append(cost[matched & (kinds == DIGIT)], _CLEAN)),
    )
    outermost = np.pad(np.zeros_like(blank[1:-1, 1:-1]), 1, constant_values=True)
    return np.asarray(cost - _NOISE_SHARE * noise - _FRAME_BLEED * outermost, np.float32).ravel()


def unexplained(seen: Pixels, expected: Pixels, reach: int) -> Floats:
    """For each tile, the strongest patch that one of the two has and the other lacks, in levels.

    A stroke may be `reach` pixels out of place, and the light on the tile may differ.
    """
    ours, theirs = _perceived(seen), _perceived(np.broadcast_to(expected, seen.shape))
    inside = np.s_[:, INSET:-INSET, INSET:-INSET]
    light = np.median((ours.astype(np.int16) - theirs)[inside][:, ::3, ::3], axis=(1, 2), keepdims=True)
    lighter, darker = np.maximum(light, 0), np.maximum(-light, 0)
    (our_low, our_high), (their_low, their_high) = _span(ours, reach), _span(theirs, reach)
    above = np.maximum(ours - their_high, our_low - theirs) - lighter
    below = np.maximum(their_low - ours, theirs - our_high) - darker
    gaps = np.maximum(np.maximum(above, below), 0).sum(axis=3, dtype=np.float32)
    return np.asarray(cv2.blur(gaps.reshape(-1, TILE), (3, 3)).reshape(gaps.shape)[inside].max(axis=(1, 2)))


def _gaps_to_templates(fit: Fit, cells: Indices) -> Floats:
    seen = fit.pictures[cells]
    return unexplained(
        seen, fit.templates.pictures[fit.templates.each_cost(describe(seen)).argmin(axis=1)], 2
    )


def _usual(pictures: Pixels) -> Pixels:
    return np.asarray(np.median(pictures[:: len(pictures) // _MOST_KIN + 1], axis=0), np.uint8)


def _perceived(pictures: Pixels) -> Pixels:
    column = cv2.transform(np.ascontiguousarray(pictures).reshape(-1, TILE, 3), _PERCEIVED)
    return np.asarray(cv2.GaussianBlur(column, (3, 3), 0.8).reshape(pictures.shape))


def _span(pictures: Pixels, reach: int) -> list[NDArray[np.int16]]:
    """The lowest and the highest value near each pixel."""
    column, near = pictures.reshape(-1, TILE, 3), np.ones((2 * reach + 1,) * 2, np.uint8)
    return [limit(column, near).reshape(pictures.shape).astype(np.int16) for limit in (cv2.erode, cv2.dilate)]


def _foreign_shares(seen: Pixels, candidates: Pixels, tiles: Tiles) -> Floats:
    """For each cell and each tile, how much of the cell must be something else if it is that tile.

    Marks add strokes more often than they hide them, so a stroke that is missing counts for more.
    """
    theirs, ours = (_perceived(pictures) for pictures in (candidates, seen))
    their_parts, our_parts = (
        np.array([each, *_span(each, 2)])[:, :, 1:-1:2, 1:-1:2] for each in (theirs, ours)
    )
    tile, tile_low, tile_high = (np.ascontiguousarray(part, np.int16) for part in their_parts)
    shares = np.full((len(seen), len(KINDS)), np.inf, np.float32)
    for share, cell, low, high in zip(shares, *our_parts, strict=True):
        added, missing = (
            (np.maximum(np.maximum(*gaps), 0) @ np.ones(3, np.float32)).clip(max=_FOREIGN).mean(axis=(1, 2))
            for gaps in ((cell - tile_high, tile_low - cell), (tile - high, low - tile))
        )
        np.minimum.at(share, tiles, (added + _MISSING * missing) / _FOREIGN)
    return shares
