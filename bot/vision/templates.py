"""Template matching: how far a cell's features are from those of each of a skin's tiles.

A cost is a sum of squared differences, each in units of what one look varies by from picture to picture.
"""

from typing import NamedTuple

import numpy as np

from bot.board.position import SYMBOLS, Mask, Tile, Tiles
from bot.images import Pixels
from bot.vision.features import LUMA, Features, describe, unit
from bot.vision.lattice import TILE, Floats
from bot.vision.numerals import DIGITS, RESEMBLES, RIVAL, likeness

MATCH = 7.0  # a cell that costs more matches nothing
NO_TINT = np.ones(3, np.float32)
_CLEAR_LEAD = 1.2
_CLEAR_RATIO = 4.0
_BRIGHTNESS, _HUE = 22.0, 11.0  # of the face, in levels
_INK_BLEED = 0.65  # ink runs into the face, whose colour then counts for this much less
_CONTRAST, _CONTRAST_FLOOR = 0.45, 10.0
_RELIEF, _RELIEF_FLOOR = 0.6, 4.0
_SHAPE, _INK_COLOUR, _INK_SIZE = 0.075, 0.1, 0.2
_ICON_SLACK = 2.0  # flags and mines differ more from game to game than digits do
_RARITY = np.array([0] * 10 + [0.3, 1, 1, 1.3, 1.3], np.float32)  # by tile; it pays for that slack
_SLIGHT_TINT = 0.04
_FULL_INK = 9.0, 26.0  # the contrast of plain ink follows the skin's faint digits, within these limits
_FADED = 1.0  # the cost of believing that ink has been blurred away
_LEARNED_STRICTNESS = 1.5  # its templates are the game's own tiles, so they should match closely
_COPY_COST, _NEWCOMER_COST = 1.5, 2.0
_NUDGES = (0, 0), (0, 2), (2, 0), (2, 2)
_NUDGE_COST, _WORTH_NUDGING, _MAX_NUDGED = 0.5, 3 * MATCH, 100
_FLAT_RELIEF = 5.0
_BLURS = (0.9, 1.2), (1.4, 3.2)  # of brightness and of colour: rescaled, and small and compressed


class Verdicts(NamedTuple):
    """For each cell, the best tile and the next best."""

    tile: Tiles
    runner_up: Tiles
    matched: Mask  # the best tile is near enough
    clear: Mask  # and well ahead of the next

    @classmethod
    def from_costs(cls, costs: Floats) -> "Verdicts":
        order = np.argsort(costs, axis=1)[:, :2]
        best, second = np.take_along_axis(costs, order, axis=1).T
        matched = best < MATCH
        ahead = (second > best + _CLEAR_LEAD) | (second > _CLEAR_RATIO * best + 0.05)
        return cls(order[:, 0].astype(np.int8), order[:, 1].astype(np.int8), matched, matched & ahead)


class Templates:
    """A skin's tiles, each sharp and blurred."""

    def __init__(self, pictures: Pixels, tiles: Tiles, learned: bool) -> None:
        self._drawn = pictures, tiles, learned
        self._strictness = _LEARNED_STRICTNESS if learned else 1.0
        self.lacking = [digit for digit in DIGITS if learned and digit not in tiles]
        order = np.argsort(np.tile(tiles, 1 + len(_BLURS)), kind="stable")
        self.tiles = tiles[order % len(tiles)]
        self.pictures = np.concatenate([pictures, *(_blurred(pictures, *blur) for blur in _BLURS)])[order]
        self.features = ours = describe(self.pictures)
        self._known, self._starts = np.unique(self.tiles, return_index=True)
        plain = np.isin(self.tiles, (0, Tile.COVERED))
        self.plain_faces = ours.face[plain][np.unique(ours.face[plain] // _HUE, axis=0, return_index=True)[1]]
        relief = float(np.abs(ours.rim[plain]).max(axis=1).mean())
        # A look without rims is judged without them; one with strong rims varies by more.
        self._rim_weight = 0.0 if relief < _FLAT_RELIEF else 1 / (6 + 0.55 * relief)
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

    def inked(self, cells: Features) -> Floats:
        """From 0 for a blank tile to 1 for one that plainly has something on it."""
        return np.clip(2 * cells.contrast / self._full_ink - 1, 0, 1)

    def tinted(self, tint: Floats) -> "Templates":
        """As they look with each channel multiplied by `tint`."""
        if np.abs(tint - 1).max() < _SLIGHT_TINT:
            return self
        pictures, tiles, learned = self._drawn
        return Templates((pictures * tint).clip(max=255).astype(np.uint8), tiles, learned)

    def each_cost(self, cells: Features) -> Floats:
        """For each cell, its cost as each template."""
        return self.form_costs(cells) + self.colour_costs(cells, NO_TINT)

    def match(self, tiles: Pixels) -> Floats:
        """Each tile's costs. One that is not clear gets another look, nudged: scaling leaves cells uneven."""
        cells = describe(tiles)
        costs = self.costs(cells)
        unclear = np.flatnonzero(~Verdicts.from_costs(costs).clear & (costs.min(axis=1) < _WORTH_NUDGING))
        if 0 < len(unclear) <= _MAX_NUDGED:
            padded = np.pad(tiles[unclear], [(0, 0), (1, 1), (1, 1), (0, 0)], "edge")
            nudged = np.concatenate([padded[:, y : y + TILE, x : x + TILE] for y, x in _NUDGES])
            again = self.costs(describe(nudged)).reshape(len(_NUDGES), len(unclear), -1).min(axis=0)
            costs[unclear] = np.minimum(costs[unclear], again + _NUDGE_COST)
        costs *= self._strictness
        if self.lacking:
            self._offer_lacking(cells, costs)
        return costs

    def _offer_lacking(self, cells: Features, costs: Floats) -> None:
        """A cell that is no copy of a known tile may be a digit that the skin has not met: go by its shape."""
        scores = likeness(cells)[:, : len(DIGITS)]
        best = scores.max(axis=1, keepdims=True)
        offers = np.where(scores > best - RIVAL, _NEWCOMER_COST + (best - scores) / RIVAL, np.inf)
        strange = (costs.min(axis=1) > _COPY_COST) & (best[:, 0] > RESEMBLES)
        for digit in self.lacking:
            rows = strange & np.isfinite(offers[:, digit - 1])
            # The known tiles stay in the running, but none may win by default.
            costs[rows] = np.maximum(costs[rows], _NEWCOMER_COST)
            costs[rows, digit] = offers[rows, digit - 1]

    def costs(self, cells: Features) -> Floats:
        """For each cell, its cost as each of the 15 tiles; infinite for one that the skin lacks."""
        costs = np.full((len(cells.face), len(SYMBOLS)), np.inf, np.float32)
        costs[:, self._known] = np.minimum.reduceat(self.each_cost(cells), self._starts, axis=1)
        return costs

    def form_costs(self, cells: Features) -> Floats:
        """The part of each cell's cost as each template that no tint can change."""
        ours, inked = self.features, self.inked(cells)
        costs = _gaps(*(np.log(side.contrast + _CONTRAST_FLOOR) / _CONTRAST for side in (cells, ours)))
        costs += _RARITY[self.tiles] + MATCH * (inked[:, None] - self._inked) ** 2
        costs += _FADED * np.outer(1 - inked, self._ink_weight)
        shape = (1 - cells.shape @ ours.shape.T) / _SHAPE
        shape += _gaps(*(np.log(side.size) / _INK_SIZE for side in (cells, ours)))
        costs += np.outer(inked, self._shape_weight) * shape
        if self._rim_weight:
            costs += _gaps(cells.rim * self._rim_weight, ours.rim * self._rim_weight) / 2
            costs += _gaps(*(np.log(side.relief + _RELIEF_FLOOR) / _RELIEF for side in (cells, ours)))
        return costs

    def colour_costs(self, cells: Features, tint: Floats) -> Floats:
        face = _gaps(cells.face @ _FACE_AXES, (self.features.face * tint).clip(max=255) @ _FACE_AXES)
        ink = (1 - unit(cells.ink) @ self._ink.T) / _INK_COLOUR
        face *= 1 - _INK_BLEED * self._inked
        return np.asarray(face + np.outer(self.inked(cells), self._ink_weight) * ink, np.float32)


def _gaps(first: Floats, second: Floats) -> Floats:
    """The squared distance from each row of one to each row of the other."""
    first, second = first.reshape(len(first), -1), second.reshape(len(second), -1)
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1)
    return np.asarray(np.maximum(squares - 2 * first @ second.T, 0), np.float32)


def _blurred(pictures: Pixels, brightness: float, colour: float) -> Pixels:
    """Each tile as it looks, blurred, among others like it."""
    planes = pictures.transpose(0, 3, 1, 2).astype(np.float32)
    grey = (pictures @ LUMA)[:, None]
    steps = np.abs(np.arange(TILE, dtype=np.float32)[:, None] - np.arange(TILE, dtype=np.float32))
    blurred = np.zeros_like(planes)
    for part, sigma in (grey, brightness), (planes - grey, colour):
        weights = np.exp(-((np.minimum(steps, TILE - steps) / sigma) ** 2) / 2)
        blurred += weights @ part @ weights / weights[0].sum() ** 2
    return np.asarray(blurred.transpose(0, 2, 3, 1).round().clip(0, 255), np.uint8)


_FACE_AXES = np.column_stack([LUMA / _BRIGHTNESS, (np.eye(3) - LUMA[:, None]) / _HUE / 2]).astype(np.float32)
