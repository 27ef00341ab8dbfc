"""The bevelled family: Windows XP, Arbiter and the web versions, light and dark."""

from typing import NamedTuple

import numpy as np

from bot.board.position import Tile
from bot.support.images import Pixels
from scripts.art.canvas import BLACK, RED, WHITE, Canvas, Colour, Drawings, mix, numerals
from scripts.art.digits import ROUND, SQUARE, Font

FONT = Font(SQUARE, 10, 10, 3, 2)
SMALL_FONT = Font(SQUARE, 7.6, 7.6, 2.3, 1.4)
WIDE_FONT = Font(
    SQUARE | {"1": "8,24 52,2 52,100; 0,100 100,100", "4": "78,100 78,0 48,0 0,50 100,50"},
    12.8,
    12.2,
    3.3,
    2.1,
)
YELLOW = (255, 255, 0)


class Palette(NamedTuple):
    covered: Colour
    opened: Colour
    light: Colour
    shade: Colour
    mark: Colour  # flagpoles and question marks
    cloth: Colour
    blush: Colour  # under a wrong flag, on the web
    digits: tuple[Colour, ...]


LIGHT = Palette(
    (192, 192, 192), (192, 192, 192), WHITE, (128, 128, 128), BLACK, RED, (255, 160, 160),
    ((0, 0, 255), (0, 128, 0), RED, (0, 0, 128), (128, 0, 0), (0, 128, 128), BLACK, (128, 128, 128)),
)  # fmt: skip
DARK = Palette(
    (76, 84, 92), (56, 64, 72), (112, 120, 128), (32, 40, 48), (216, 224, 232), (247, 80, 80), (150, 80, 88),
    ((124, 199, 255), (102, 194, 102), (255, 119, 136), (238, 136, 255),
     (221, 170, 34), (102, 204, 204), (153, 153, 153), (208, 216, 224)),
)  # fmt: skip


def tiles(palette: Palette) -> Drawings:
    """The 15 tiles in order, as Windows XP has them."""
    yield from numerals(lambda: _opened(palette), FONT.write, palette.digits)
    yield Tile.COVERED, _covered(palette)
    yield Tile.FLAG, flag(_covered(palette), palette.cloth, palette.mark)
    Font(ROUND, 6, 10, 2, 1.6).write(canvas := _covered(palette), "?", palette.mark)
    yield Tile.QUESTION, canvas
    yield Tile.MINE, mine(_opened(palette))
    yield Tile.EXPLODED, mine(_opened(palette, RED))
    yield Tile.WRONG_FLAG, cross(mine(_opened(palette)), RED, 1.7)


def web_tiles(palette: Palette) -> Drawings:
    """Where other programs of the family differ."""
    yield (
        Tile.WRONG_FLAG,
        flag(
            _covered(palette._replace(covered=palette.blush, shade=mix(palette.blush, BLACK, 0.3))),
            palette.cloth,
            palette.mark,
        ),
    )
    yield Tile.WRONG_FLAG, cross(flag(_covered(palette), palette.cloth, palette.mark), RED)
    yield Tile.MINE, mine(_covered(palette), centre=8, reach=5.5)
    yield Tile.MINE, mine(_opened(palette), reach=5.6, glint=0.8)
    yield Tile.EXPLODED, mine(_opened(palette, (238, 40, 30)), reach=5.6, glint=0.8)
    if palette.mark != BLACK:
        yield Tile.MINE, mine(_opened(palette), palette.mark)
    Font(ROUND, 6, 10, 2, 1.6).write(canvas := _opened(palette), "?", palette.mark)
    yield Tile.QUESTION, canvas


def small_digits() -> Drawings:
    """Web pages that write their digits as text, with room around them."""
    return numerals(lambda: _opened(LIGHT), SMALL_FONT.write, LIGHT.digits)


def wide_tiles() -> Drawings:
    """The redrawn set that many clones share: digits that nearly fill the tile, and lines on all sides."""

    def opened(face: Colour = (189, 189, 189)) -> Canvas:
        canvas = Canvas((123, 123, 123))
        canvas.box(0.35, 0.35, 15.65, 15.65, face)
        return canvas

    def flagged() -> Canvas:
        (canvas := _covered(LIGHT)).box(7.6, 6, 8.4, 11, BLACK)
        canvas.polygon([(4.2, 13.4), (4.2, 12), (8, 10.4), (12, 12), (12, 13.4)], BLACK)
        canvas.polygon([(8.4, 2.8), (8.4, 8.4), (3.6, 5.6)], RED)
        return canvas

    def write(canvas: Canvas, digit: str, colour: Colour) -> None:
        WIDE_FONT._replace(width=8.6 if digit == "1" else WIDE_FONT.width).write(canvas, digit, colour)

    yield from numerals(opened, write, (*LIGHT.digits[:6], (128, 0, 128), (112, 112, 112)))
    yield Tile.FLAG, flagged()
    yield Tile.WRONG_FLAG, cross(flagged(), RED, centre=8)
    (canvas := _covered(LIGHT)).polygon([(4, 3.8), (12.4, 3.2), (13, 9.4), (5, 10.6)], (220, 60, 45))
    yield Tile.FLAG, canvas
    for ground in opened(), Canvas(WHITE):
        yield Tile.MINE, mine(ground, (30, 30, 30), centre=8, reach=6.6, glint=0.8)
    yield Tile.EXPLODED, mine(opened(RED), centre=8, reach=6.6, glint=0.8)


def flag(canvas: Canvas, cloth: Colour, pole: Colour) -> Canvas:
    canvas.box(8, 7, 9, 11, pole)
    canvas.polygon([(4, 13), (4, 11.2), (8, 9.6), (12, 11.2), (12, 13)], pole)
    canvas.polygon([(9, 2.6), (9, 8.4), (7.5, 8), (3.6, 5.5), (7.5, 3)], cloth)
    return canvas


def mine(
    canvas: Canvas, colour: Colour = BLACK, centre: float = 8.5, reach: float = 6, glint: float = 1.5
) -> Canvas:
    for dx, dy in (reach, 0), (0, reach), (reach * 0.66, reach * 0.66), (reach * 0.66, -reach * 0.66):
        canvas.line([(centre - dx, centre - dy), (centre + dx, centre + dy)], 1, colour)
    canvas.disc(centre, centre, reach * 0.75, colour)
    canvas.disc(centre - glint, centre - glint, 1.15, WHITE)
    return canvas


def cross(canvas: Canvas, colour: Colour, width: float = 1.5, centre: float = 8.5) -> Canvas:
    near, far = centre - 5.5, centre + 5.5
    canvas.line([(near, near), (far, far)], width, colour)
    canvas.line([(near, far), (far, near)], width, colour)
    return canvas


def counter(width: int = 13, pen: float = 2.8, unlit: int = 64) -> Pixels:
    """Seven-segment 0 to 9 and minus, 23 high."""
    ends = {
        "a": (2, 2, 11, 2), "b": (10.5, 2, 10.5, 11.5), "c": (10.5, 11.5, 10.5, 21), "d": (2, 21, 11, 21),
        "e": (2.5, 11.5, 2.5, 21), "f": (2.5, 2, 2.5, 11.5), "g": (2, 11.5, 11, 11.5),
    }  # fmt: skip
    strip = []
    for lit in "abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg", "g":
        canvas = Canvas(BLACK, width, 23)
        for name in sorted(ends, key=lambda name: name in lit):
            x0, y0, x1, y1 = ends[name]
            dx, dy = (1.7, 0) if y0 == y1 else (0, 1.7)
            canvas.line([(x0 + dx, y0 + dy), (x1 - dx, y1 - dy)], pen, RED if name in lit else (unlit, 0, 0))
        strip.append(canvas.pixels())
    return np.hstack(strip)


def faces() -> Pixels:
    """The restart button while playing, after a win and after a loss, 24x24 each."""
    smile, won, lost = (_button() for _ in range(3))
    for x in 9, 15:
        smile.disc(x, 10, 1.1, BLACK)
        won.box(x - 2.4, 8.5, x + 2.4, 12, BLACK, radius=1.2)
        lost.line([(x - 1.2, 8.8), (x + 1.2, 11.2)], 0.8, BLACK)
        lost.line([(x - 1.2, 11.2), (x + 1.2, 8.8)], 0.8, BLACK)
    won.line([(5, 9), (19, 9)], 0.9, BLACK)
    for canvas, corners, middle in (smile, 14.5, 16.5), (won, 14.5, 16.5), (lost, 17, 15):
        canvas.line([(8, corners), (10, middle), (14, middle), (16, corners)], 1, BLACK)
    return np.hstack([canvas.pixels() for canvas in (smile, won, lost)])


def _button() -> Canvas:
    canvas = Canvas(LIGHT.covered, 24, 24)
    canvas.bevel(2, LIGHT.light, LIGHT.shade)
    canvas.disc(12, 12, 8.5, BLACK)
    canvas.disc(12, 12, 7.6, YELLOW)
    return canvas


def _covered(palette: Palette) -> Canvas:
    canvas = Canvas(palette.covered)
    canvas.bevel(2, palette.light, palette.shade)
    return canvas


def _opened(palette: Palette, face: Colour | None = None) -> Canvas:
    canvas = Canvas(face or palette.opened)
    canvas.rule(1, palette.shade)
    return canvas
