"""The looks of WineMine and of Simon Tatham's Mines."""

from bot.board.position import Tile
from scripts.art.canvas import BLACK, RED, WHITE, Canvas, Colour, Drawings, mix, numerals
from scripts.art.classic import LIGHT, cross, mine
from scripts.art.digits import PLAIN, ROUND, SEGMENTED, SQUARE, Font

GREEN, LIME, CYAN, SILVER = (0, 128, 0), (0, 255, 0), (0, 255, 255), (192, 192, 192)
WINEMINE_DIGITS = LIME, WHITE, CYAN, (255, 255, 0), (0, 0, 255), (255, 0, 255), RED, SILVER


def winemine() -> Drawings:
    alphabet = SQUARE | {
        "1": "20,14 50,0 50,100; 10,100 90,100",
        "2": "0,12 14,0 86,0 100,12 100,38 86,50 14,50 0,62 0,100 100,100",
        "3": SEGMENTED["3"],
        "4": SEGMENTED["4"],
        "7": "0,0 100,0 100,12 34,74 34,100",
    }
    font = Font(alphabet, 7, 9, 1, 1, (7.5, 7.5))
    yield from numerals(lambda: _dotted(BLACK), font.write, WINEMINE_DIGITS)
    (canvas := Canvas(WHITE)).box(0, 0, 15, 15, BLACK)
    yield 0, canvas
    yield Tile.COVERED, _green_button()
    canvas = _green_button()
    canvas.box(3, 3, 11, 8, RED)
    canvas.box(11, 3, 12, 8, BLACK)
    canvas.box(11, 8, 12, 13, SILVER)
    canvas.polygon([(3, 13), (4, 11), (8, 10), (11, 12), (11, 13)], BLACK)
    yield Tile.FLAG, canvas
    canvas = Canvas(BLACK)
    canvas.box(0, 0, 15, 15, GREEN)
    canvas.rule(1, LIME)
    for centre in (5, 8), (11, 9):
        Font({"?": "0,24 0,8 30,0 100,6 100,44 36,52 36,74; 36,98 36,100"}, 4.2, 10, 1.2, 1.1, centre).write(
            canvas, "?", CYAN
        )
    yield Tile.QUESTION, canvas
    yield Tile.MINE, _ringed_mine(Canvas(GREEN))
    yield Tile.EXPLODED, _ringed_mine(_dotted(RED))
    yield Tile.WRONG_FLAG, cross(_ringed_mine(_dotted(GREEN)), RED, 1.4, centre=7.5)


def tatham() -> Drawings:
    """The digits are the system's font, and the greys follow the desktop's theme."""
    ground = (230, 230, 230)
    for alphabet in ROUND, PLAIN:
        font = Font(alphabet, 7.6, 10.4, 2.5, 1.9, (8.2, 8.4))
        yield from numerals(lambda: _ruled((218, 218, 218)), font.write, LIGHT.digits)
        # A number with too many flags around it turns pink.
        yield from list(numerals(lambda: _ruled((255, 153, 153)), font.write, LIGHT.digits))[1:]
    yield Tile.COVERED, _raised(ground)
    yield Tile.FLAG, _tatham_flag(_raised(ground))
    Font(ROUND, 5.6, 9, 2, 1.6).write(canvas := _raised(ground), "?", BLACK)
    yield Tile.QUESTION, canvas
    yield Tile.MINE, mine(_ruled((218, 218, 218)), centre=8, reach=5.6)
    yield Tile.EXPLODED, mine(_ruled(RED), centre=8, reach=5.6)
    yield Tile.WRONG_FLAG, cross(mine(_ruled((218, 218, 218)), centre=8, reach=5.6), RED)


def _dotted(face: Colour) -> Canvas:
    canvas = Canvas(mix(face, SILVER, 0.5))
    canvas.box(0, 0, 15, 15, face)
    return canvas


def _green_button() -> Canvas:
    canvas = Canvas(BLACK)
    canvas.box(0, 0, 15, 15, (0, 0, 128))
    canvas.box(0, 0, 14, 14, GREEN)
    canvas.rule(1, LIME)
    return canvas


def _ringed_mine(canvas: Canvas) -> Canvas:
    canvas.line([(1.5, 7.5), (13.5, 7.5)], 1.5, BLACK)
    canvas.line([(7.5, 1.5), (7.5, 13.5)], 1.5, BLACK)
    canvas.disc(7.5, 7.5, 4.4, LIGHT.shade)
    canvas.disc(7.5, 7.5, 3.2, BLACK)
    return canvas


def _ruled(face: Colour) -> Canvas:
    canvas = Canvas(face)
    canvas.rule(0.8, (153, 153, 153))
    return canvas


def _raised(face: Colour) -> Canvas:
    canvas = Canvas(face)
    canvas.bevel(1.6, WHITE, (153, 153, 153))
    return canvas


def _tatham_flag(canvas: Canvas) -> Canvas:
    canvas.box(8.8, 5, 10.4, 12, BLACK)
    canvas.polygon([(4, 13.6), (4, 12.6), (9.6, 10.6), (13.6, 12.6), (13.6, 13.6)], BLACK)
    canvas.polygon([(10.4, 3), (10.4, 8.8), (3, 5.8)], RED)
    return canvas
