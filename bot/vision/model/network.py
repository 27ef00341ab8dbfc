"""Running the model that `python -m scripts.tile_model` trains.

Its first stage describes each cell. Between stages every cell looks at the cells like it, anywhere in the
picture, and each later stage adds what the neighbours show.
"""

import json
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import SYMBOLS
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Floats, Lattice

FOLDER = Path(__file__).parent
STAGES = "cells", "kinds", "board"
NO_CELL = len(SYMBOLS)  # the class after the tiles
CLASSES = NO_CELL + 1
HEADS, KEY, VALUE = 4, 12, 16  # the ways in which cells are compared, and the numbers that each takes
_MOST_COMPARED = 600  # cells; a sample stands for a larger board
_FAINT = 8  # levels
_running = Lock()  # a net keeps its input


class Calibration(NamedTuple):
    """Fitted on looks that training never saw."""

    temperature: float
    sure: float  # the chance from which a tile is believed
    marked: float  # the chance from which a cell counts as marked or hidden


class Chances(NamedTuple):
    """Each is rows x cols, and then as many numbers as it takes."""

    tiles: Floats  # of each tile, and of NO_CELL
    marked: Floats
    offsets: Floats  # across and down to the cell's true place, in cells

    @property
    def is_cell(self) -> Floats:
        return 1 - self.tiles[..., NO_CELL]

    def part(self, cells: tuple[slice, slice]) -> "Chances":
        return Chances(*(each[cells] for each in self))


@cache
def calibration() -> Calibration:
    return Calibration(**json.loads((FOLDER / "calibration.json").read_bytes()))


def flattened(image: Pixels, lattice: Lattice) -> Pixels:
    """At TILE pixels a cell. Large cells are averaged, not picked from."""
    fine = min(int(lattice.pitch / TILE + 0.75), 4) or 1
    size = lattice.x.cells * TILE, lattice.y.cells * TILE
    flat = lattice.flatten(image, fine * TILE)[:, :, :3]
    return np.asarray(cv2.resize(flat, size, interpolation=cv2.INTER_AREA))


def planes_of(flat: Pixels) -> Floats:
    """The colours, and the fine detail with its faint parts raised."""
    grey = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY).astype(np.float32)
    detail = grey - cv2.blur(grey, (7, 7))
    planes = cv2.cvtColor(flat, cv2.COLOR_BGR2BGRA).astype(np.float32)
    planes *= 1 / 80
    planes -= 2
    planes[..., 3] = 2 * detail / (np.abs(detail) + _FAINT)
    return planes


def chances_of(flat: Pixels) -> Chances:
    """Of a picture that has TILE pixels a cell."""
    state = _run(STAGES[0], planes_of(flat).transpose(2, 0, 1))[CLASSES:]
    for stage in STAGES[1:]:
        state = _run(stage, _compared(state))
    scores = np.moveaxis(state, 0, 2)
    tiles = softmax(scores[..., :CLASSES] / calibration().temperature)
    marked = (1 + np.tanh(scores[..., CLASSES] / 2)) / 2
    return Chances(tiles, marked, scores[..., CLASSES + 1 :] / np.float32(10))


def glyph_chances(pictures: Pixels) -> Floats:
    """For square pictures of cells with no board around them, the chance of each tile. Any blank is a 0."""
    tiles = [cv2.resize(each, (TILE, TILE), interpolation=cv2.INTER_AREA) for each in pictures]
    # Each stands between two copies of itself, as it might on a board.
    column = np.array(tiles, np.uint8).repeat(3, axis=0).reshape(-1, TILE, 3)
    return softmax(_run(STAGES[0], planes_of(column).transpose(2, 0, 1))[:CLASSES, 1::3, 0].T)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), -30))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)


def _compared(output: Floats) -> Floats:
    """A stage's state, with the mean value of the keys near each cell's query, and how rare they are."""
    sizes = np.cumsum([KEY, KEY, VALUE]) * HEADS
    *parts, state = np.split(output.reshape(len(output), -1), sizes)
    queries, keys, values = (part.reshape(HEADS, -1, part.shape[1]) for part in parts)
    sample = np.random.default_rng(0).permutation(state.shape[1])[:_MOST_COMPARED]
    found = []
    for query, key, value in zip(queries, keys[..., sample], values[..., sample], strict=True):
        weights = softmax(query.T @ key - (key**2).sum(axis=0) / 2)
        found += [value @ weights.T, weights.max(axis=1)[None]]
    return np.concatenate([state, *found]).reshape(-1, *output.shape[1:])


def _run(stage: str, planes: Floats) -> Floats:
    with _running:
        net = _net(stage)
        net.setInput(np.ascontiguousarray(planes[None]))
        return np.array(net.forward()[0], np.float32)


@cache
def _net(stage: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer((FOLDER / f"{stage}.onnx").read_bytes(), np.uint8))
