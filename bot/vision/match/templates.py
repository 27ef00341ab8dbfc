"""Template matching: how far a cell's features are from those of each of a skin's tiles.

A cost is a sum of squared differences, each in units of what one look varies by from picture to picture.
"""

from typing import NamedTuple

import numpy as np

from bot.board.position import SYMBOLS, Mask, Tile, Tiles
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, Indices
from bot.vision.match.features import LUMA, Features, bell, describe, unit
from bot.vision.match.new_tiles import READ_BY_SHAPE, offer_lacking
from bot.vision.match.tints import Tint

MATCH = 7.0  # a cell that costs more matches nothing
_BLANKS = [0, int(Tile.COVERED)]
_BLANK_MATCH, _BLANK_STEEPNESS = 3.0, 4.0
_CLEAR_LEAD = 1.2
_CLEAR_RATIO = 4.0
_BRIGHTNESS, _HUE = 22.0, 11.0  # of the face, in levels
_INK_BLEED = 0.65  # ink runs into the face, whose colour then counts for this much less
_CONTRAST, _CONTRAST_FLOOR = 0.45, 10.0
_COLOURFUL, _COLOURFUL_FLOOR = 0.7, 5.0
_RELIEF, _RELIEF_FLOOR = 0.6, 4.0
_SHAPE, _INK_COLOUR, _INK_SIZE = 0.075, 0.1, 0.2
_MOST_FOR_COLOUR = 2.2
_ICON_SLACK = 2.0  # flags and mines differ more from game to game than digits do
RARITY = np.array([0] * 10 + [0.3, 1, 1, 1.3, 1.3], np.float32)  # by tile; it pays for that slack
_FULL_INK = 9.0, 26.0  # the contrast of plain ink follows the skin's faint digits, within these limits
_FADED = 1.0  # the cost of believing that ink has been blurred away
_LEARNED_STRICTNESS = 1.5  # its templates are the game's own tiles, so they should match closely
_SLIGHTEST_GAP, _WIDE_GAP = 0.05, 4.0
_NUDGES = (0, 0), (0, 2), (2, 0), (2, 2)
_NUDGE_COST, _WORTH_NUDGING, _MAX_NUDGED = 0.5, 3 * MATCH, 100
_DECISIVE, _SAME_SHAPE = 0.6, 0.9
_NO_RELIEF, _FLAT_RELIEF = 2.0, 5.0
_BLURS = (0.9, 1.2), (1.4, 3.2)  # of brightness and of colour: rescaled, and small and compressed


class Verdicts(NamedTuple):
    """For each cell, the tile that costs least."""

    tile: Tiles
    cost: Floats
    clear: Mask  # it matches, and is well ahead of the next

    @classmethod
    def from_costs(cls, costs: Floats) -> "Verdicts":
        ranked = np.sort(costs, axis=-1)
        best, second = ranked[..., 0], ranked[..., 1]
        ahead = (second > best + _CLEAR_LEAD) | (second > _CLEAR_RATIO * best + 0.05)
        return cls(costs.argmin(axis=-1).astype(np.int8), best, (best < MATCH) & ahead)


class Templates:
    """A skin's tiles, each sharp and blurred."""

    def __init__(self, pictures: Pixels, tiles: Tiles, learned: bool) -> None:
        self._drawn = pictures, tiles, learned
        self._strictness = _LEARNED_STRICTNESS if learned else 1.0
        self.lacking = [tile for tile in READ_BY_SHAPE if learned and tile not in tiles]
        order = np.argsort(np.tile(tiles, 1 + len(_BLURS)), kind="stable")
        self.tiles = tiles[order % len(tiles)]
        self.pictures = np.concatenate([pictures, *(_blurred(pictures, *blur) for blur in _BLURS)])[order]
        self.features = ours = describe(self.pictures)
        self._known, self._starts = np.unique(self.tiles, return_index=True)
        plain = np.isin(self.tiles, _BLANKS)
        self.plain_faces = ours.face[plain][np.unique(ours.face[plain] // _HUE, axis=0, return_index=True)[1]]
        relief = float(np.abs(ours.rim[plain]).max(axis=1).mean())
        # A look without rims is judged without them; one with strong rims varies by more.
        self._rim_weight = 0.0 if relief < _FLAT_RELIEF else 1 / (6 + 0.55 * relief)
        self.borderless = learned and 0 in tiles and ours.relief[self.tiles == 0].min() < _NO_RELIEF
        digits = ours.contrast[(self.tiles > 0) & (self.tiles < Tile.COVERED)]
        self._full_ink = (
            float(np.clip(np.quantile(digits, 0.15), *_FULL_INK)) if len(digits) else _FULL_INK[1]
        )
        self._inked = self.inked(ours)
        self._ink_weight = self._inked[np.argsort(order)][order % len(tiles)] * ~plain  # as when sharp
        self._shape_weight = self._ink_weight / np.where(self.tiles > Tile.COVERED, _ICON_SLACK, 1).astype(
            np.float32
        )
        self._ink = unit(ours.ink)
        # In a flat look, a slight shade can be all that tells a covered tile from a zero.
        self._sharp, self._shade_boost = order < len(tiles), 0.0
        if learned and 0 in tiles:
            gap = float(self._shade_costs(ours.face[self._sharp & (self.tiles == 0)])[:, 1].min())
            self._shade_boost = _WIDE_GAP / gap if _SLIGHTEST_GAP < gap < _WIDE_GAP else 0.0

    def inked(self, cells: Features) -> Floats:
        """From 0 for a blank tile to 1 for one that plainly has something on it."""
        return np.clip(2 * cells.contrast / self._full_ink - 1, 0, 1)

    def tinted(self, tint: Tint) -> "Templates":
        pictures, tiles, learned = self._drawn
        return self if tint.is_slight else Templates(tint.apply(pictures).astype(np.uint8), tiles, learned)

    def each_cost(self, cells: Features) -> Floats:
        """For each cell, its cost as each template."""
        return self.form_costs(cells) + self.face_costs(cells, self.features.face)

    def completed(self, tiles: Pixels, in_view: Mask) -> Pixels:
        """Tiles that are only partly in view, with the rest from the template that is most like that part."""
        seen = in_view[..., None].repeat(3, axis=3)
        weights, ours = (each.reshape(len(each), -1).astype(np.float32) for each in (seen, self.pictures))
        gaps = weights @ (ours**2).T - 2 * (weights * tiles.reshape(weights.shape)) @ ours.T
        return np.where(seen, tiles, self.pictures[gaps.argmin(axis=1)])

    def match(self, tiles: Pixels) -> Floats:
        """Each tile's costs. One that is not clear gets another look, nudged: scaling leaves cells uneven."""
        cells = describe(tiles)
        costs = self.costs(cells)
        tile, cost, clear = Verdicts.from_costs(costs)
        off_rim = np.isin(tile, _BLANKS) & (cost > _BLANK_MATCH / 2)
        unclear = np.flatnonzero((~clear | off_rim) & (cost < _WORTH_NUDGING))
        if 0 < len(unclear) <= _MAX_NUDGED:
            padded = np.pad(tiles[unclear], [(0, 0), (1, 1), (1, 1), (0, 0)], "edge")
            nudged = np.concatenate([padded[:, y : y + TILE, x : x + TILE] for y, x in _NUDGES])
            again = self.costs(describe(nudged)).reshape(len(_NUDGES), len(unclear), -1).min(axis=0)
            costs[unclear] = np.minimum(costs[unclear], again + _NUDGE_COST)
            self._run_off(cells, costs, unclear)
        # A blank has no shape to go by, so any flat patch comes near it: it has to be nearer than that.
        costs[:, _BLANKS] += _BLANK_STEEPNESS * np.maximum(costs[:, _BLANKS] - _BLANK_MATCH, 0)
        costs *= self._strictness
        if self._shade_boost:
            costs[:, _BLANKS] += self._shade_boost * self._shade_costs(cells.face)
        if self.lacking:
            offer_lacking(self.lacking, tiles, costs)
        return costs

    def _run_off(self, cells: Features, costs: Floats, unclear: Indices) -> None:
        """Of two close rivals, one drops out if the cell has the other's shape wherever the two differ."""
        for cell in unclear:
            rivals = np.argsort(costs[cell])[:2]
            if np.isin(rivals, _BLANKS).any() or not np.isin(rivals, self._known).all():
                continue
            likeness = self.features.shape @ cells.shape[cell]
            for among in self._sharp, True:  # blur takes away the very details that are in question
                pair = [np.where(among & (self.tiles == tile), likeness, -1).argmax() for tile in rivals]
                lead, apart = np.subtract(*likeness[pair]), 1 - np.dot(*self.features.shape[pair])
                if abs(lead) > _DECISIVE * apart and likeness[pair].max() > _SAME_SHAPE:
                    winner, loser = rivals if lead > 0 else rivals[::-1]
                    costs[cell, loser] = max(costs[cell, loser], costs[cell, winner] + 2 * _CLEAR_LEAD)
                    break

    def _shade_costs(self, faces: Floats) -> Floats:
        """How much further each face is from a zero's, and from a covered tile's, than from the nearer."""
        gaps = _gaps(faces @ _FACE_AXES, self.features.face @ _FACE_AXES)
        both = np.stack([gaps[:, self._sharp & (self.tiles == tile)].min(axis=1) for tile in _BLANKS], axis=1)
        return np.asarray(both - both.min(axis=1, keepdims=True), np.float32)

    def costs(self, cells: Features) -> Floats:
        """For each cell, its cost as each of the 15 tiles; infinite for one that the skin lacks."""
        costs = np.full((len(cells.face), len(SYMBOLS)), np.inf, np.float32)
        costs[:, self._known] = np.minimum.reduceat(self.each_cost(cells), self._starts, axis=1)
        return costs

    def form_costs(self, cells: Features) -> Floats:
        """The part of each cell's cost as each template that a tint hardly changes."""
        ours, inked = self.features, self.inked(cells)
        costs = _ratio_gaps(cells.contrast, ours.contrast, _CONTRAST, _CONTRAST_FLOOR)
        costs += RARITY[self.tiles] + MATCH * (inked[:, None] - self._inked) ** 2
        costs += _FADED * np.outer(1 - inked, self._ink_weight)
        shape = (1 - cells.shape @ ours.shape.T) / _SHAPE
        shape += _ratio_gaps(cells.size, ours.size, _INK_SIZE)
        costs += np.outer(inked, self._shape_weight) * shape
        colour = (1 - unit(cells.ink) @ self._ink.T) / _INK_COLOUR
        # Colour supports a shape, and never overrules it.
        costs += np.outer(inked, self._ink_weight) * np.minimum(colour, _MOST_FOR_COLOUR + 0.15 * colour)
        # Icons are much alike in outline, and told apart by how many colours they have.
        icons = self.tiles > Tile.COVERED
        costs += icons * _ratio_gaps(cells.colourful, ours.colourful, _COLOURFUL, _COLOURFUL_FLOOR)
        if self._rim_weight:
            costs += _gaps(cells.rim * self._rim_weight, ours.rim * self._rim_weight) / 2
            costs += _ratio_gaps(cells.relief, ours.relief, _RELIEF, _RELIEF_FLOOR)
        return costs

    def face_costs(self, cells: Features, faces: Floats) -> Floats:
        """The rest of it, were these the templates' faces."""
        return _gaps(cells.face @ _FACE_AXES, faces @ _FACE_AXES) * (
            1 - _INK_BLEED * np.outer(self.inked(cells), self._inked)
        )


def _gaps(first: Floats, second: Floats) -> Floats:
    """The squared distance from each row of one to each row of the other."""
    first, second = first.reshape(len(first), -1), second.reshape(len(second), -1)
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1)
    return np.asarray(np.maximum(squares - 2 * first @ second.T, 0), np.float32)


def _ratio_gaps(first: Floats, second: Floats, scale: float, floor: float = 0.0) -> Floats:
    """The same for amounts, which are compared by their ratio. Below `floor` they are all alike."""
    return np.asarray(((np.log(first + floor)[:, None] - np.log(second + floor)) / scale) ** 2, np.float32)


def _blurred(pictures: Pixels, brightness: float, colour: float) -> Pixels:
    """Each tile as it looks, blurred, among others like it."""
    planes = pictures.transpose(0, 3, 1, 2).astype(np.float32)
    grey = (pictures @ LUMA)[:, None]
    steps = np.abs(np.arange(TILE, dtype=np.float32)[:, None] - np.arange(TILE, dtype=np.float32))
    blurred = np.zeros_like(planes)
    for part, sigma in (grey, brightness), (planes - grey, colour):
        weights = bell(np.minimum(steps, TILE - steps) / sigma)
        blurred += weights @ part @ weights / weights[0].sum() ** 2
    return np.asarray(blurred.transpose(0, 2, 3, 1).round().clip(0, 255), np.uint8)


_FACE_AXES = np.column_stack([LUMA / _BRIGHTNESS, (np.eye(3) - LUMA[:, None]) / _HUE / 2]).astype(np.float32)
