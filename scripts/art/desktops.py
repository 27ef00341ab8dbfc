"""The looks of GNOME Mines and KMines."""

from math import cos, pi, sin

from bot.board.position import Tile
from scripts.art.canvas import BLACK, WHITE, Canvas, Colour, Drawings, mix, numerals
from scripts.art.classic import cross
from scripts.art.digits import PLAIN, ROUND, Font

GNOME_LIGHT, GNOME_DARK = (246, 245, 244), (53, 53, 53)  # the window, which shows between the tiles
GNOME_OPENED = (
    (222, 222, 220), (221, 250, 195), (236, 237, 191), (237, 218, 180), (237, 195, 138),
    (247, 161, 162), (254, 167, 133), (255, 125, 96), (255, 50, 60),
)  # fmt: skip
GNOME_COVERED, GNOME_LIT, GNOME_MINED = (186, 189, 182), (211, 215, 207), (136, 138, 133)
GNOME_INK, GNOME_RED = (46, 52, 54), (204, 0, 0)
# The gap and the padding are the same in pixels at any size: in units, the gap and the height of an icon.
GNOME_SIZES = (3.0, 6.8), (1.9, 8.4), (1.2, 9.8)
KMINES_DIGITS = (
    (0, 0, 129), (0, 129, 0), (128, 102, 0), (104, 25, 87),
    (188, 0, 0), (140, 0, 0), (179, 88, 0), (50, 50, 50),
)  # fmt: skip


def gnome(window: Colour) -> Drawings:
    for gap, size in GNOME_SIZES:

        def tile(face: Colour, gap: float = gap) -> Canvas:
            canvas = Canvas(window)
            canvas.box(gap / 2, gap / 2, 16 - gap / 2, 16 - gap / 2, face, radius=gap / 2)
            return canvas

        font = Font(ROUND, 0.56 * size, 0.84 * size, 0.17 * size, 0.14 * size)
        for digit, face in enumerate(GNOME_OPENED):
            canvas = tile(face)
            if digit:
                font.write(canvas, str(digit), GNOME_INK)
            yield digit, canvas
        yield Tile.COVERED, tile(GNOME_COVERED)
        yield Tile.FLAG, _gnome_flag(tile(GNOME_COVERED), size)
        yield Tile.QUESTION, _gnome_maybe(tile(GNOME_COVERED), size)
        yield Tile.MINE, _gnome_mine(tile(GNOME_MINED), size, GNOME_INK)
        yield Tile.MINE, _gnome_maybe(tile(GNOME_MINED), size)
        yield Tile.EXPLODED, _gnome_mine(tile(GNOME_LIT), size, GNOME_RED)
        yield Tile.WRONG_FLAG, _gnome_flag(tile(GNOME_RED), size)


def kmines() -> Drawings:
    """Its default theme. Opened tiles are see-through, over a backdrop that darkens downwards."""
    font = Font(PLAIN | {"1": "4,20 52,0 52,100; 0,100 100,100"}, 8.8, 12.6, 2.3, 1.7)
    for grey in 190, 173:
        yield from numerals(lambda grey=grey: _kmines_opened(grey), font.write, KMINES_DIGITS)
        yield Tile.MINE, _kmines_mine(_kmines_opened(grey))
        yield Tile.WRONG_FLAG, cross(_kmines_mine(_kmines_opened(grey)), (170, 0, 0), 2.6, centre=8)
    (canvas := _kmines_opened(180)).box(1, 1, 15, 15, (255, 200, 90))
    yield Tile.EXPLODED, _kmines_mine(canvas)
    yield Tile.COVERED, _kmines_covered()
    (canvas := _kmines_covered()).box(2.4, 1.6, 3.5, 14.2, (50, 50, 50))
    canvas.polygon([(3.5, 3), (12.6, 4.6), (9, 6.2), (12, 7), (3.5, 10)], (160, 30, 30))
    yield Tile.FLAG, canvas
    Font(ROUND, 7.8, 12, 2.9, 2.4, (8.3, 7.4)).write(canvas := _kmines_covered(), "?", BLACK)
    yield Tile.QUESTION, canvas


def _gnome_flag(canvas: Canvas, size: float) -> Canvas:
    left, top = 8 - 0.37 * size, 8 - size / 2
    canvas.box(left, top, left + 0.15 * size, top + size, GNOME_INK)
    canvas.polygon(
        [(left, top), (left + 0.79 * size, top + 0.32 * size), (left, top + 0.64 * size)], GNOME_INK
    )
    return canvas


def _gnome_maybe(canvas: Canvas, size: float) -> Canvas:
    font = Font(ROUND, 0.27 * size, 0.43 * size, 0.09 * size, 0.09 * size, (8 + 0.28 * size,) * 2)
    font.write(canvas, "?", GNOME_INK)
    return _gnome_flag(canvas, size)


def _gnome_mine(canvas: Canvas, size: float, colour: Colour) -> Canvas:
    canvas.disc(8, 8, 0.34 * size, colour)
    _spikes(canvas, [turn * pi / 3 for turn in range(6)], 0.44 * size, 0.13 * size, colour)
    return canvas


def _kmines_opened(grey: int) -> Canvas:
    face = grey, grey, grey
    canvas = Canvas(mix(face, WHITE, 0.19))
    canvas.box(0.6, 0.6, 15.4, 15.4, face)
    return canvas


def _kmines_covered() -> Canvas:
    canvas = Canvas((165, 165, 165))
    for step in range(14):
        canvas.box(1.2, 1.2 + step * 0.97, 14.8, 14.8, mix((214, 214, 214), (178, 178, 178), step / 13))
    return canvas


def _kmines_mine(canvas: Canvas) -> Canvas:
    _spikes(canvas, [-1.35, -0.7, -0.3, 0.5, 1.35], 5.8, 0.8, BLACK)
    canvas.disc(8, 8.3, 4.9, (12, 12, 12))
    canvas.disc(6.2, 6.6, 1.5, (150, 150, 150))
    return canvas


def _spikes(canvas: Canvas, angles: list[float], reach: float, width: float, colour: Colour) -> None:
    """Lines from the middle, at angles from straight up."""
    for angle in angles:
        canvas.line([(8, 8), (8 + reach * sin(angle), 8 - reach * cos(angle))], width, colour)
