"""Template matching: how far a cell's features are from those of each of a skin's tiles.

A cost is a sum of squared differences, each in units of what one look varies by from picture to picture.
"""

from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import SYMBOLS, Mask, Tile, Tiles
from bot.images import Pixels
from bot.vision.features import LUMA, Features, describe, unit
from bot.vision.lattice import TILE, Floats

MATCH = 7.0  # a cell that costs more matches nothing
NO_TINT = np.ones(3, np.float32)
_CLEAR_LEAD = 1.2
_CLEAR_RATIO = 4.0
_BRIGHTNESS, _HUE = 26.0, 15.0  # of the face, in levels
_CONTRAST, _CONTRAST_FLOOR = 0.55, 10.0
_SHAPE, _INK_COLOUR, _INK_SIZE = 0.075, 0.07, 0.2
_ICON_SLACK = 2.0  # flags and mines differ more from game to game than digits do
_RARITY = np.array([0] * 10 + [0.3, 1, 1, 1.2, 1.2], np.float32)  # by tile; it pays for that slack
_SLIGHT_TINT = 0.04
_BLANK_CONTRAST, _INKED_CONTRAST = 7.0, 16.0
_FLAT_RELIEF = 5.0
_BLUR = 1.3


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
    """A skin's tiles, each both sharp and blurred."""

    def __init__(self, pictures: Pixels, tiles: Tiles) -> None:
        self._drawn = pictures, tiles
        order = np.argsort(np.tile(tiles, 2), kind="stable")
        self.tiles = np.tile(tiles, 2)[order]
        self.pictures = np.concatenate([pictures, _blurred(pictures)])[order]
        self.features = describe(self.pictures)
        self._known, self._starts = np.unique(self.tiles, return_index=True)
        self.plain = np.isin(self.tiles, (0, Tile.COVERED))
        relief = float(np.abs(self.features.rim[self.plain]).max(axis=1).mean())
        # A look without rims is judged without them; one with strong rims varies by more.
        self._rim_weight = 0.0 if relief < _FLAT_RELIEF else 1 / (10 + 0.4 * relief)
        self._ink_weight = np.where(self.tiles > Tile.COVERED, 1 / _ICON_SLACK, 1) * ~self.plain
        self._rarity = _RARITY[self.tiles]
        self._ink = unit(self.features.ink)
        faces = self.features.face[self.plain]
        self.plain_faces = faces[np.unique(faces // _HUE, axis=0, return_index=True)[1]]

    def tinted(self, tint: Floats) -> "Templates":
        """As they look with each channel multiplied by `tint`."""
        if np.abs(tint - 1).max() < _SLIGHT_TINT:
            return self
        pictures, tiles = self._drawn
        return Templates((pictures * tint).clip(max=255).astype(np.uint8), tiles)

    def each_cost(self, cells: Features) -> Floats:
        """For each cell, its cost as each template."""
        return self.form_costs(cells) + self.colour_costs(cells, NO_TINT)

    def costs(self, cells: Features) -> Floats:
        """For each cell, its cost as each of the 15 tiles; infinite for one that the skin lacks."""
        costs = np.full((len(cells.face), len(SYMBOLS)), np.inf, np.float32)
        costs[:, self._known] = np.minimum.reduceat(self.each_cost(cells), self._starts, axis=1)
        return costs

    def form_costs(self, cells: Features) -> Floats:
        """The part of each cell's cost as each template that no tint can change."""
        ours = self.features
        contrast = _gaps(*(np.log(side.contrast + _CONTRAST_FLOOR) / _CONTRAST for side in (cells, ours)))
        size = _gaps(*(np.log(side.size) / _INK_SIZE for side in (cells, ours)))
        shape = (1 - cells.shape @ ours.shape.T) / _SHAPE
        missing = np.outer(1 - inked(cells), inked(ours) * ~self.plain) * MATCH
        rim = _gaps(cells.rim * self._rim_weight, ours.rim * self._rim_weight) / 2
        return np.asarray(
            self._rarity + rim + contrast + missing + self._both_inked(cells) * (shape + size), np.float32
        )

    def colour_costs(self, cells: Features, tint: Floats) -> Floats:
        face = _gaps(cells.face @ _FACE_AXES, (self.features.face * tint).clip(max=255) @ _FACE_AXES)
        ink = (1 - unit(cells.ink / tint) @ self._ink.T) / _INK_COLOUR
        return np.asarray(face + self._both_inked(cells) * ink, np.float32)

    def _both_inked(self, cells: Features) -> Floats:
        return np.outer(inked(cells), self._ink_weight).astype(np.float32)


def inked(features: Features) -> Floats:
    """From 0 for a blank tile to 1 for one that plainly has something on it."""
    return np.clip((features.contrast - _BLANK_CONTRAST) / (_INKED_CONTRAST - _BLANK_CONTRAST), 0, 1)


def _gaps(first: Floats, second: Floats) -> Floats:
    """The squared distance from each row of one to each row of the other."""
    first, second = first.reshape(len(first), -1), second.reshape(len(second), -1)
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1)
    return np.asarray(np.maximum(squares - 2 * first @ second.T, 0), np.float32)


def _blurred(pictures: Pixels) -> Pixels:
    """Each tile as it looks, blurred, among others like it."""
    margin = TILE // 4
    padded = np.pad(pictures, [(0, 0), (margin, margin), (margin, margin), (0, 0)], "wrap")
    column = cv2.GaussianBlur(np.vstack(list(padded)), (0, 0), _BLUR)
    return np.asarray(column.reshape(padded.shape)[:, margin:-margin, margin:-margin], np.uint8)


_FACE_AXES = np.column_stack([LUMA / _BRIGHTNESS, (np.eye(3) - LUMA[:, None]) / _HUE / 2]).astype(np.float32)
