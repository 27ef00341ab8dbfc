"""The built-in game drawn as a web page might be: in a made-up look, with text for a counter and buttons."""

from colorsys import hls_to_rgb
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.board.position import LARGEST_NUMBER, Tile
from bot.board.rules import Status
from bot.practice.painter import Painter
from bot.practice.setup import Setup
from bot.support.geometry import Box
from bot.support.images import Pixels

Colour = tuple[int, ...]

SHIFT = 31  # pixels

_FONTS = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono-Bold", "DejaVuSerif-Bold", "STIXGeneralBol"
_MARGIN, _HEADER, _TEXT = 40, 80, 18
_BUTTON = 110, 32
_FINE = 3  # pixels to a pixel, while drawing
_SHEET = 0.55  # of the light gets through the sheet behind the panel
_BLACK, _WHITE, _RED = (0, 0, 0), (255, 255, 255), (40, 40, 220)


class PagePainter(Painter):
    """Colours are in the order of the frame's: blue, green, red."""

    def __init__(self, setup: Setup) -> None:
        rng = np.random.default_rng(setup.look)

        def colour(least: float, most: float) -> Colour:
            shares = hls_to_rgb(rng.random(), rng.uniform(least, most), rng.choice([0.1, 0.4, 0.8]))
            return tuple(round(255 * share) for share in shares)

        self._setup, self.pitch, self._gap = setup, int(rng.integers(22, 38)), int(rng.integers(1, 5))
        self._font = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{rng.choice(_FONTS)}.ttf")
        self._page, self._covered, self._opened = colour(0.96, 1), colour(0.35, 0.55), colour(0.78, 0.86)
        self._inks = [colour(0.1, 0.35) for _digit in range(LARGEST_NUMBER + 1)]
        self.tile_art = [self._tile(tile) for tile in range(max(Tile) + 1)]
        self.grid = Box(_MARGIN, _HEADER, setup.width * self.pitch, setup.height * self.pitch)
        self.counter = Box(_MARGIN, _HEADER - 2 * _TEXT, 120, _TEXT + 6)
        self.timer = Box(self.grid.right - 90, self.grid.bottom + SHIFT + _TEXT, 90, _TEXT + 6)
        self.face = None
        self.button = Box(self.grid.right - _BUTTON[0], 8, *_BUTTON) if setup.restart_button else None
        self.frame = np.empty((self.timer.bottom + _TEXT, self.grid.right + _MARGIN, 3), np.uint8)
        self.clear()

    def clear(self) -> Box:
        """All but the cells and the numbers."""
        self.frame[:] = self._page
        if self._setup.restart_button and self.button:
            self._label(self.button, "New game", self._covered, _WHITE)
        elif self._setup.end_panel:
            self.button = None
        return Box(0, 0, *self.frame.shape[1::-1])

    def paint_number(self, display: Box, number: int) -> Box:
        flags = self._setup.mines - number
        counter = f"Flags: {flags}" if self._setup.counts_up else f"Mines: {number}"
        return self._label(
            display, counter if display == self.counter else f"{number // 60}:{number % 60:02}"
        )

    def paint_panel(self, status: Status) -> Box:
        """Over the middle of the dimmed board."""
        self.frame[:] = (self.frame * _SHEET).round()
        x, y = self.grid.centre
        self._paste(Box(x - 75, y - 55, 150, 110), np.full((110, 150, 3), _WHITE, np.uint8))
        self._label(Box(x - 70, y - 45, 140, 30), "You won" if status is Status.WON else "Game over", _WHITE)
        self.button = Box(x - _BUTTON[0] // 2, y + 5, *_BUTTON)
        self._label(self.button, "Play again", self._covered, _WHITE)
        return Box(0, 0, *self.frame.shape[1::-1])

    def _label(self, box: Box, text: str, ground: Colour | None = None, ink: Colour = _BLACK) -> Box:
        picture = Image.new("RGB", (box.width, box.height), ground or self._page)
        font = ImageFont.truetype(self._font, _TEXT - 2)
        ImageDraw.Draw(picture).text((box.width / 2, box.height / 2), text, ink, font, anchor="mm")
        return self._paste(box, np.asarray(picture))

    def _tile(self, tile: int) -> Pixels:
        side, inset = _FINE * self.pitch, _FINE * self._gap
        picture = Image.new("RGB", (side, side), self._page)
        draw = ImageDraw.Draw(picture)
        is_closed = Tile.COVERED <= tile <= Tile.QUESTION or tile == Tile.WRONG_FLAG
        face = _RED if tile == Tile.EXPLODED else self._covered if is_closed else self._opened
        draw.rounded_rectangle(
            (inset // 2, inset // 2, side - 1 - inset // 2, side - 1 - inset // 2), inset, face
        )
        if tile in (Tile.FLAG, Tile.WRONG_FLAG):
            corners = (0.33, 0.2), (0.78, 0.36), (0.41, 0.52), (0.41, 0.8), (0.33, 0.8)
            draw.polygon([(x * side, y * side) for x, y in corners], _WHITE if tile == Tile.FLAG else _BLACK)
        elif tile in (Tile.MINE, Tile.EXPLODED):
            draw.ellipse((0.28 * side, 0.28 * side, 0.72 * side, 0.72 * side), _BLACK)
        elif 0 < tile <= LARGEST_NUMBER:
            font = ImageFont.truetype(self._font, round(0.68 * side))
            draw.text((side / 2, side / 2), str(tile), self._inks[tile], font, anchor="mm")
        return np.asarray(picture.reduce(_FINE))
