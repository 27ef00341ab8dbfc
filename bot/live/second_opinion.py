"""The tile model's reading of cells that a board's own reader has left in doubt for a while.

A stranger's game may have a known game's tiles and its own mines, or shade a covered cell in a new way.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bot.board.position import Position, Tile, Tiles, game_status, unfinished_zeros
from bot.board.rules import Cell, Status
from bot.live.cell_tracker import NOISE
from bot.support.images import Pixels
from bot.vision.check.consistency import contradictions
from bot.vision.check.wholeness import hidden_cells
from bot.vision.grid.lattice import Lattice
from bot.vision.model.network import calibration
from bot.vision.reading import Reading
from bot.vision.unknown.labelling import OPEN, label_cells

DOUBT_SECONDS = 0.6  # a doubt that stands this long is no frame of an animation


class SecondOpinion:
    """For one board. It speaks only where it settles every doubt, since a pop-up leaves some."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._tile_of: dict[bytes, int] = {}  # by a cell's picture

    def ask(self, pixels: Pixels) -> None:
        """About a board that stands still. The answers hold for later frames too."""
        labels = label_cells(pixels, self._lattice)
        # To the solver a flag is a covered cell, so it may stay in doubt which of them it is.
        is_closed = labels.chances[..., Tile.COVERED : Tile.MINE].sum(axis=2) >= calibration().sure
        tiles = np.where(is_closed & ~labels.marked, labels.tiles, labels.settled)
        answers = zip(self._lattice.tiles(pixels), tiles.ravel().tolist(), strict=True)
        self._tile_of |= {picture.tobytes(): tile for picture, tile in answers if tile != OPEN}

    def on(self, reading: Reading | None, pixels: Pixels, gambles: Collection[Cell]) -> Reading | None:
        """The reading without its doubts, or else as it is. `gambles` are clicks that may have hit a mine."""
        if not (self._tile_of and reading and reading.doubtful):
            return reading
        position, pictures = reading.position, self._lattice.tiles(pixels)
        shape, total = position.tiles.shape, position.total
        said = np.array([self._tile_of.get(each.tobytes(), OPEN) for each in pictures], np.int8).reshape(
            shape
        )
        doubtful = np.zeros(shape, np.bool_)
        doubtful[tuple(zip(*position.doubtful, strict=True))] = True
        if (said[doubtful] == OPEN).any():
            return reading
        is_plain = (
            pictures[:, 1:-1, 1:-1].std(axis=(1, 2)).max(axis=1).reshape(shape) < NOISE
        )  # as a panel is
        # One misread cell casts doubt on its neighbours, so the reader's other cells may have to yield too.
        trials = np.where(doubtful, said, position.tiles), np.where(said == OPEN, position.tiles, said)
        tiles = next((each for each in trials if _is_sound(each, gambles)), None)
        if tiles is None or hidden_cells(is_plain & (doubtful | (tiles != position.tiles))).any():
            return reading
        status = game_status(Position(tiles, total if total.is_seen else None), on_screen=True)
        if status is Status.LOST and not any(tiles[cell] >= Tile.MINE for cell in gambles):
            return reading
        return replace(reading, position=Position(tiles, total), status=status)


def _is_sound(tiles: Tiles, gambles: Collection[Cell]) -> bool:
    """A flag where a click went to open a cell is more likely a mine."""
    is_flagged = any(tiles[cell] in (Tile.FLAG, Tile.QUESTION) for cell in gambles)
    return not (is_flagged or contradictions(tiles).any() or unfinished_zeros(tiles).any())
