"""Boards for the vision's tests, in looks that are not the project's own art."""

import importlib.util
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.rules import BoardSpec, Rule
from bot.support.images import load_image
from tests import needs

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
RAINBOW = "#1565c0 #2e7d32 #c62828 #6a1b9a #ef6c00 #00838f #212121 #757575"
CROWDED = BoardSpec(20, 14, 62)


class Look(NamedTuple):
    """A made-up flat game. `inks` has a colour for each digit, or one for all."""

    pitch: int
    paper: str
    covered: str
    opened: str
    inks: str
    font: str
    gap: int = 1
    radius: int = 0
    size: float = 0.7
    numerals: str = "12345678"

    def art(self):
        return [np.asarray(self._tile(tile))[:, :, ::-1] for tile in range(15)]

    def _tile(self, tile):
        side, inks = 4 * self.pitch, self.inks.split() * 8
        picture = Image.new("RGB", (side, side), self.paper)
        draw = ImageDraw.Draw(picture)
        closed = tile in (Tile.COVERED, Tile.FLAG, Tile.QUESTION, Tile.WRONG_FLAG)
        face = "#d04040" if tile == Tile.EXPLODED else self.covered if closed else self.opened
        inset = 2 * self.gap
        draw.rounded_rectangle((inset, inset, side - inset - 1, side - inset - 1), 4 * self.radius, face)
        if 1 <= tile <= 8 or tile == Tile.QUESTION:
            font = ImageFont.truetype(FONTS / f"{self.font}.ttf", round(self.size * side))
            text, ink = ("?", inks[0]) if closed else (self.numerals[tile - 1], inks[tile - 1])
            draw.text((side / 2, side / 2), text, ink, font, anchor="mm")
        if tile in (Tile.FLAG, Tile.WRONG_FLAG):
            outline = [(0.33, 0.2), (0.78, 0.36), (0.41, 0.52), (0.41, 0.8), (0.33, 0.8)]
            draw.polygon([(x * side, y * side) for x, y in outline], inks[2])
        if tile in (Tile.MINE, Tile.EXPLODED):
            draw.ellipse([side * share for share in (0.26, 0.26, 0.74, 0.74)], inks[6])
        if tile == Tile.WRONG_FLAG:
            for ends in (0.2, 0.2, 0.8, 0.8), (0.2, 0.8, 0.8, 0.2):
                draw.line([side * share for share in ends], inks[6], side // 9)
        return picture.reduce(4)


LOOKS = {
    "pastel": Look(30, "#ffffff", "#90a4ae", "#eceff1", RAINBOW, "DejaVuSans-Bold", gap=3, radius=4),
    "ink": Look(22, "#000000", "#b0b0b0", "#ffffff", "#000000", "DejaVuSerif"),
    "terminal": Look(26, "#003300", "#00a000", "#000000", "#40ff40", "DejaVuSansMono", gap=2),
    "night": Look(40, "#101018", "#3a3f58", "#1e2030", "#e0e0e0", "cmss10", gap=2, size=0.55),
    "faint": Look(24, "#909090", "#d8d8d8", "#e8e8e8", "#303030", "STIXGeneralBol", size=0.8),
    "slanted": Look(19, "#553311", "#c89858", "#f8ecd0", RAINBOW, "DejaVuSans-BoldOblique"),
    "borderless": Look(28, "#fafafa", "#7090d0", "#fafafa", RAINBOW, "DejaVuSans", gap=2, radius=3),
}


def pygame_sheet(kind, name):
    package = importlib.util.find_spec("minesweeper") or needs.missing("pygame-minesweeper is not installed")
    return load_image(Path(package.submodule_search_locations[0]) / "images" / kind / f"{name}.png")


def pygame_art(name="2000"):
    """One of pygame-minesweeper's sets of tiles. Its usual one has the colours of Windows XP's."""
    tiles = [tile for row in np.vsplit(pygame_sheet("tiles", name), 2) for tile in np.hsplit(row, 8)]
    return [tiles[index] for index in (1, *range(8, 16), 0, 2, 3, 5, 6, 7)]


def paint(position, art, margin=24, paper=(120, 110, 100)):
    cells = np.vstack([np.hstack([art[tile] for tile in row]) for row in position.tiles])
    picture = np.full((len(cells) + 2 * margin, cells.shape[1] + 2 * margin, 3), paper, np.uint8)
    picture[margin : margin + len(cells), margin : margin + cells.shape[1]] = cells
    return picture


def position(seed, spec=CROWDED, clicks=70, lose=False, flags=8):
    """A game under way or lost, with some right flags and a wrong one."""
    rng = np.random.default_rng(seed)
    middle = spec.height // 2, spec.width // 2
    game = Game(Layout.deal(spec, Rule.OPENING, middle, rng))
    game.open(middle)

    def frontier(mined):
        cells = cells_of(
            (game.tiles == Tile.COVERED) & (count_around(game.tiles < 9) > 0) & (game.layout.mined == mined)
        )
        return cells[rng.integers(len(cells))] if cells else middle

    for _ in range(clicks):
        if (game.tiles == Tile.COVERED).sum() > spec.mines + spec.cells // 5:
            game.open(frontier(mined=False))
    for count in range(flags):
        game.toggle_flag(frontier(mined=count > 0))
    if lose:
        game.open(frontier(mined=True))
    return game.position


def with_every_digit():
    """A game under way that shows 0 to 8."""
    rows = [
        "***.***.**......",
        "*.*.*.*.*.*.....",
        "***.**..***.....",
        "................",
        "*.*..*..*.......",
        "*.*.*.*.........",
        "*.......*....*..",
        "..............*.",
        ".*....*.....*...",
    ]
    layout = Layout.from_rows(rows)
    tiles = np.where(layout.mined, Tile.COVERED, layout.numbers)
    tiles[0, 0], tiles[0, 1], tiles[8, 0] = Tile.FLAG, Tile.QUESTION, Tile.COVERED
    return Position(tiles, layout.spec.mines)
