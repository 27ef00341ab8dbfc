"""The looks with shaded or flat tiles: Windows 7, Windows 10 and Google's."""

from itertools import pairwise

from bot.board.position import Tile
from scripts.art.canvas import BLACK, RED, WHITE, Canvas, Colour, Drawings, mix, numerals
from scripts.art.classic import cross, mine
from scripts.art.digits import PLAIN, ROUND, SERIF, Font

Shades = tuple[Colour, ...]

WIN7_DIGITS = (
    (64, 80, 190), (30, 106, 4), (172, 6, 8), (2, 2, 132),
    (124, 2, 2), (4, 124, 128), (172, 6, 8), (172, 6, 8),
)  # fmt: skip
WIN7_BLUE = (
    ((180, 226, 253), (128, 184, 248), (90, 130, 224), (66, 86, 206)),
    ((227, 239, 248), (178, 184, 215)),
)
WIN7_GREEN = (
    ((143, 226, 138), (100, 196, 94), (74, 156, 64), (58, 124, 54)),
    ((212, 246, 212), (158, 202, 158)),
)
WIN10_DIGITS = (
    (24, 180, 215), (104, 138, 30), (200, 30, 96), (36, 90, 195),
    (176, 32, 32), (30, 137, 56), (120, 40, 160), (150, 80, 30),
)  # fmt: skip
GOOGLE_DIGITS = (
    (25, 118, 210), (56, 142, 60), (211, 47, 47), (123, 31, 162),
    (255, 143, 0), (0, 151, 167), (66, 66, 66), (128, 128, 128),
)  # fmt: skip
GOOGLE_MINES = (
    (219, 50, 54), (72, 133, 237), (0, 135, 68), (244, 194, 13),
    (237, 68, 181), (182, 72, 242), (244, 132, 13), (72, 230, 241),
)  # fmt: skip
STEEL = (130, 132, 140)


def win7(covered: Shades, opened: Shades, lines: tuple[float, ...]) -> Drawings:
    """Tiles darken across the board, so each comes in several shades. `lines` says how dark theirs are."""
    font = Font(ROUND | {"1": "16,12 56,0 56,100; 4,100 104,100"}, 7.4, 11.6, 2.3, 1.8, (8.5, 8.1))
    for face in opened[0], mix(*opened, 0.5), opened[1]:
        for shadow in 0, 2.5:
            yield from numerals(lambda f=face, s=shadow: _win7_opened(f, s), font.write, WIN7_DIGITS)
            # Mines that have gone off leave a scorch, and the one that was clicked a red one.
            yield Tile.MINE, _scorch(_win7_opened(face, shadow), mix(face, (10, 20, 14), 0.58))
            yield Tile.EXPLODED, _scorch(_win7_opened(face, shadow), (164, 96, 74))
        yield Tile.EXPLODED, _scorch(_win7_opened(mix(face, (130, 175, 185), 0.4), 0), (140, 140, 148))
    for face in *covered, *(mix(*pair, 0.5) for pair in pairwise(covered)):
        for line in lines:
            yield Tile.COVERED, _win7_covered(face, covered[-1], line)
    for face in covered:
        yield Tile.FLAG, _win7_flag(_win7_covered(face, covered[-1]))
        Font(ROUND, 8, 12.8, 3.8, 3.4).write(
            canvas := _win7_covered(face, covered[-1]), "?", mix(covered[-1], BLACK, 0.2)
        )
        Font(ROUND, 6.6, 11.4, 2.4, 2).write(canvas, "?", WHITE)
        yield Tile.QUESTION, canvas
        yield Tile.MINE, _steel_mine(_win7_covered(face, covered[-1]))
        yield Tile.MINE, _win7_flag(_steel_mine(_win7_covered(face, covered[-1])))
        yield Tile.MINE, _steel_mine(_win7_covered(mix(face, STEEL, 0.3), covered[-1]), (150, 150, 154))
        yield Tile.WRONG_FLAG, cross(_win7_flag(_win7_covered(face, covered[-1])), RED, 2)
        yield Tile.WRONG_FLAG, cross(_steel_mine(_win7_covered(face, covered[-1])), RED, 2)


def win10() -> Drawings:
    font = Font(ROUND | {"1": "26,14 62,0 62,100"}, 4.6, 6.8, 1.45, 1.2, (8, 8.6))
    for light in 1, 0.85, 0.7, 0.55:  # the game's toolbar casts a shadow on the top rows
        white, blue, amber = (mix(BLACK, face, light) for face in (WHITE, (116, 199, 255), (252, 212, 80)))
        yield from numerals(lambda face=white: _win10_tile(face), font.write, WIN10_DIGITS)
        yield Tile.COVERED, _win10_tile(blue)
        yield Tile.FLAG, _pennant(_win10_tile(amber), (190, 10, 6))
        yield Tile.WRONG_FLAG, cross(_pennant(_win10_tile(amber), (190, 10, 6)), (60, 20, 20))
        font.write(canvas := _win10_tile(mix(BLACK, (176, 236, 70), light)), "?", (84, 156, 36))
        yield Tile.QUESTION, canvas
        for face in white, blue:
            yield Tile.MINE, mine(_win10_tile(face), (40, 40, 44), 8, 5)
        yield Tile.EXPLODED, mine(_win10_tile((225, 50, 40)), (40, 40, 44), 8, 5)


def google() -> Drawings:
    for face in (229, 194, 159), (215, 184, 153):
        for alphabet in PLAIN, SERIF:
            font = Font(alphabet, 6.2, 9.8, 1.8, 1.4, (8, 8.3))
            yield from numerals(lambda face=face: Canvas(face), font.write, GOOGLE_DIGITS)
    for face in (170, 215, 81), (162, 209, 73):
        yield Tile.COVERED, Canvas(face)
        canvas = Canvas(face)
        canvas.box(4, 2.6, 5.6, 13, (230, 51, 7))
        canvas.box(3, 12.4, 6.6, 13.8, (230, 51, 7), radius=0.6)
        canvas.polygon([(5, 2.6), (13.4, 5.6), (5, 9)], (242, 54, 7))
        yield Tile.FLAG, canvas
        yield Tile.WRONG_FLAG, cross(Canvas(face), (242, 54, 7), 2)
    for face in GOOGLE_MINES:
        (canvas := Canvas(face)).disc(8, 8, 4, mix(face, BLACK, 0.35))
        yield Tile.MINE, canvas


def _win7_opened(face: Colour, shadow: float) -> Canvas:
    canvas = Canvas(mix(face, WHITE, 0.25))
    canvas.box(2.2, 2.2, 14.4, 14.4, face)
    if shadow:
        canvas.rule(shadow, mix(face, BLACK, 0.4))
    canvas.rule(0.9, (20, 24, 32))
    return canvas


def _win7_covered(face: Colour, deep: Colour, line: float = 0.85) -> Canvas:
    canvas = Canvas(mix(face, BLACK, line))
    canvas.box(0.7, 0.7, 15.4, 15.4, mix(mix(face, deep, 0.35), BLACK, 0.12), radius=1)
    canvas.box(0.7, 0.7, 13, 13, mix(face, deep, 0.15), radius=1)
    canvas.box(2.5, 2.5, 12, 12, face, radius=2)
    canvas.disc(6.5, 7, 3.6, mix(face, WHITE, 0.14))
    return canvas


def _win7_flag(canvas: Canvas) -> Canvas:
    canvas.box(9.2, 2, 10.7, 13.5, (232, 232, 236))
    canvas.box(5.5, 12.8, 14, 14.4, (215, 215, 222), radius=0.8)
    canvas.polygon([(9.6, 1.2), (9.6, 9.8), (1.2, 5.2)], (235, 225, 235))
    canvas.polygon([(9.4, 1.9), (9.4, 9), (2.2, 5.2)], (250, 3, 4))
    return canvas


def _steel_mine(canvas: Canvas, metal: Colour = STEEL) -> Canvas:
    mine(canvas, metal, 8.3, 6.6)
    canvas.disc(8.3, 8.5, 5.8, mix(metal, BLACK, 0.7))
    canvas.disc(7.2, 7.6, 4.7, metal)
    canvas.disc(6.4, 6.6, 3.3, mix(metal, WHITE, 0.65))
    return canvas


def _scorch(canvas: Canvas, colour: Colour) -> Canvas:
    canvas.disc(8.5, 8.5, 7, mix(colour, WHITE, 0.2))
    canvas.disc(8.5, 8.5, 5.6, colour)
    return canvas


def _win10_tile(face: Colour) -> Canvas:
    canvas = Canvas((34, 36, 38))
    canvas.box(1, 1.5, 15, 15.2, mix(face, BLACK, 0.3), radius=1.5)
    for step in range(1, 6):
        inset = 0.9 + 0.6 * step
        canvas.box(
            inset, inset + 0.7, 16 - inset, 16.4 - inset, mix(face, BLACK, 0.2 - 0.04 * step), radius=2
        )
    return canvas


def _pennant(canvas: Canvas, colour: Colour) -> Canvas:
    canvas.line([(5.8, 5.2), (6.6, 11.4)], 0.7, mix(colour, BLACK, 0.4))
    canvas.polygon([(6, 5), (11.8, 6.6), (6.5, 9)], colour)
    return canvas
