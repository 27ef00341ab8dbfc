"""Made-up Minesweeper games: random fonts, palettes, bevels and gaps, each showing a game under way."""

from colorsys import hls_to_rgb
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.rules import BoardSpec, Rule
from bot.support.images import Pixels
from scripts.art.canvas import BLACK, WHITE, Colour, mix
from scripts.resaving import compressed, scaled

# Matplotlib ships these, so they are everywhere that sweepbot is.
_BUNDLED = """DejaVuSans DejaVuSans-Bold DejaVuSans-BoldOblique DejaVuSansMono DejaVuSansMono-Bold DejaVuSerif
DejaVuSerif-Bold STIXGeneral STIXGeneralBol cmb10 cmss10 cmtt10"""
FONTS = [Path(matplotlib.get_data_path()) / "fonts" / "ttf" / f"{name}.ttf" for name in _BUNDLED.split()]
_SPECS = [BoardSpec(*spec) for spec in ((9, 9, 10), (10, 10, 15), (16, 16, 40), (20, 14, 55), (30, 16, 99))]
_FINE = 3  # pixels to a pixel, while drawing
_FLAGS = (
    [(0.33, 0.2), (0.78, 0.36), (0.41, 0.52), (0.41, 0.8), (0.33, 0.8)],
    [(0.27, 0.22), (0.76, 0.22), (0.76, 0.54), (0.34, 0.54), (0.34, 0.8), (0.27, 0.8)],
    [(0.6, 0.2), (0.6, 0.7), (0.75, 0.8), (0.3, 0.8), (0.52, 0.7), (0.52, 0.53), (0.24, 0.37)],
)


class GeneratedLook(NamedTuple):
    """Lengths are in pixels, but for the font's size, which is in cells."""

    pitch: int
    page: Colour
    lines: Colour
    covered: Colour
    opened: Colour
    inks: list[Colour]
    cloth: Colour
    flag: int
    font: Path
    size: float
    gap: int
    radius: int
    bevel: int

    @classmethod
    def random(cls, rng: Generator, fonts: list[Path]) -> "GeneratedLook":
        pitch, opened = int(rng.integers(18, 49)), _colour(rng)
        bevel = round(pitch * rng.uniform(0.06, 0.14)) * (rng.random() < 0.4)
        covered = opened if bevel and rng.random() < 0.4 else _colour(rng, [opened], 20)
        gap = int(rng.choice([0, 1, 1, 2, round(pitch / 8)]))
        page = _colour(rng, [covered, opened], 15)
        inks = (
            [_colour(rng, [opened], 65) for _ in range(8)]
            if rng.random() < 0.7
            else [_colour(rng, [opened], 80)] * 8
        )
        return cls(
            pitch=pitch,
            page=page,
            lines=page if rng.random() < 0.5 else _colour(rng, [covered, opened], 15),
            covered=covered,
            opened=opened,
            inks=inks,
            cloth=_colour(rng, [covered], 55),
            flag=int(rng.integers(len(_FLAGS))),
            font=fonts[rng.integers(len(fonts))],
            size=rng.uniform(max(0.5, 12 / pitch), 0.9),
            gap=gap,
            radius=round(pitch * rng.uniform(0.05, 0.22)) * (gap > 1 and not bevel and rng.random() < 0.6),
            bevel=bevel,
        )

    @property
    def margin(self) -> int:
        """Beside the board, and twice that above it."""
        return self.pitch * 3 // 2

    def paint(self, position: Position) -> Pixels:
        """The game's window, with a line of text above the board."""
        art = {tile: self._tile(tile) for tile in np.unique(position.tiles).tolist()}
        margin, pitch = self.margin, self.pitch
        size = position.width * pitch + 2 * margin, position.height * pitch + 3 * margin
        window = Image.new("RGB", size, self.page)
        heading = ImageFont.truetype(self.font, round(0.6 * pitch))
        ink = BLACK if _brightness(self.page) > 128 else WHITE
        ImageDraw.Draw(window).text((margin, margin / 2), f"Mines {position.mines}   0:42", ink, heading)
        for (row, col), tile in np.ndenumerate(position.tiles):
            window.paste(art[tile], (margin + col * pitch, 2 * margin + row * pitch))
        return np.ascontiguousarray(np.asarray(window)[:, :, ::-1])

    def _tile(self, tile: int) -> Image.Image:
        side = _FINE * self.pitch
        picture = Image.new("RGB", (side, side), self.lines)
        draw, closed = ImageDraw.Draw(picture), tile >= Tile.COVERED
        near, far = _FINE * (self.gap // 2), side - 1 - _FINE * ((self.gap + 1) // 2)
        face = self.covered if closed else self.opened
        draw.rounded_rectangle((near, near, far, far), _FINE * self.radius, face)
        if closed and self.bevel:
            draw.polygon([(near, near), (far, near), (near, far)], mix(face, WHITE, 0.6))
            draw.polygon([(far, far), (far, near), (near, far)], mix(face, BLACK, 0.45))
            inset = _FINE * self.bevel
            draw.rectangle((near + inset, near + inset, far - inset, far - inset), face)
        if tile == Tile.FLAG:
            draw.polygon([(x * side, y * side) for x, y in _FLAGS[self.flag]], self.cloth)
        elif tile and not closed:
            font = ImageFont.truetype(self.font, round(self.size * side))
            left, top, right, bottom = font.getbbox("8")
            corner = (near + far - left - right) / 2, (near + far - top - bottom) / 2
            draw.text(corner, str(tile), self.inks[tile - 1], font)
        return picture.reduce(_FINE)


def generated_picture(seed: int, fonts: list[Path] = FONTS) -> tuple[Pixels, Position]:
    """A third are rescaled, as by a browser's zoom, and a quarter saved as JPEG."""
    rng = np.random.default_rng(seed)
    look, position = GeneratedLook.random(rng, fonts), game_under_way(rng)
    image = look.paint(position)
    image = scaled(image, rng.uniform(0.9, 1.5)) if rng.random() < 1 / 3 else image
    return compressed(image, 85) if rng.random() < 1 / 4 else image, position


def game_under_way(rng: Generator) -> Position:
    spec = _SPECS[rng.integers(len(_SPECS))]
    start = int(rng.integers(spec.height)), int(rng.integers(spec.width))
    game = Game(Layout.deal(spec, Rule.OPENING, start, rng))
    game.open(start)
    enough = rng.uniform(0.25, 0.7) * spec.cells
    while game.position.opened.sum() < enough:
        safe = ~game.position.opened & ~game.layout.mined
        cells = cells_of(safe & (count_around(game.position.opened) > 0)) or cells_of(safe)
        game.open(cells[rng.integers(len(cells))])
    share = rng.choice([0, 0.3, 0.8])
    for cell in cells_of(game.layout.mined & (count_around(game.position.opened) > 0)):
        if rng.random() < share:
            game.toggle_flag(cell)
    return game.position if game.status == "playing" else game_under_way(rng)


def _colour(rng: Generator, unlike: list[Colour] | None = None, by: float = 0) -> Colour:
    """Grey or coloured, and brighter or darker than each of `unlike` by so many levels."""
    shares = hls_to_rgb(rng.random(), rng.uniform(0.04, 0.98), rng.choice([0, 0.25, 0.8]))
    red, green, blue = (round(255 * share) for share in shares)
    distinct = all(abs(_brightness((red, green, blue)) - _brightness(other)) >= by for other in unlike or [])
    return (red, green, blue) if distinct else _colour(rng, unlike, by)


def _brightness(colour: Colour) -> float:
    return float(np.dot(colour, (0.299, 0.587, 0.114)))
