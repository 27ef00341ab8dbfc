"""Pictures of a page's board, and a reader of them whose clock is ours."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Tile
from bot.live import learning_reader
from bot.live.learning_reader import LearningReader
from bot.vision.grid.lattice import Axis, Lattice

ROWS = "*..*....*", ".........", "..*...*..", "*........", "....*...*", ".*.......", "*........", "..*......"
PITCH, LEFT, TOP = 40, 60, 100
LATTICE = Lattice(Axis(LEFT, PITCH, 9), Axis(TOP, PITCH, 8))
START = 7, 8


def game_after(*cells):
    game = Game(Layout.from_rows(ROWS))
    for cell in cells:
        game.open(cell)
    return game


def picture(tiles, text="", lit=None, shift=0):
    """See-through tiles on a gradient, with digits a third of their size. A mine is a plain red square."""
    rows, cols = np.indices((520, 480))
    page = np.dstack([150 - cols // 5, 60 + rows // 8, 30 + (rows + cols) // 6]).astype(np.uint8)
    for (row, col), tile in np.ndenumerate(tiles):
        x, y = LEFT + col * PITCH + 2, TOP + shift + row * PITCH + 2
        cell = page[y : y + PITCH - 4, x : x + PITCH - 4]
        cell[:] = cell * 0.6 + (0 if tile < Tile.COVERED else 100 if (row, col) == lit else 70)
        if tile >= Tile.MINE:
            cell[:] = 0, 0, 255
        elif tile == Tile.FLAG:
            cv2.fillPoly(cell, [np.array([(12, 8), (28, 14), (14, 20), (14, 28), (12, 28)])], (0, 0, 220))
        elif 0 < tile < Tile.COVERED:
            cv2.putText(
                cell, str(tile), (13, 23), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (140, 230, 90), 1, cv2.LINE_AA
            )
    shown = Image.fromarray(cv2.cvtColor(page, cv2.COLOR_BGR2BGRA))
    # OpenCV's font differs from one version to the next.
    ImageDraw.Draw(shown).text((LEFT + 20, TOP + shift - 50), text, "white", ImageFont.load_default(22))
    return np.array(shown)


class Page:
    def __init__(self, monkeypatch, first=None, covered=None):
        self.now = 100.0
        monkeypatch.setattr(learning_reader, "perf_counter", lambda: self.now)
        first = picture(game_after().tiles) if first is None else first
        self.reader = LearningReader(first, LATTICE, covered=covered)

    def read(self, image, seconds=0.5):
        """Once it has stood for that long."""
        for wait in 0, seconds:
            self.now += wait
            reading = self.reader.read(image[self.reader.area.slices])
        return reading
