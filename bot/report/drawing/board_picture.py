"""The one drawing of a board: marks and open sides, on the project's own tiles or on a screenshot."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil

import numpy as np
from PIL import Image, ImageDraw

from bot.board.position import SYMBOLS, Position
from bot.board.rules import Cell, Side
from bot.report.drawing.fonts import PAST_ASCII, drawable, font_for
from bot.report.drawing.marks import BLACK, WHITE, YELLOW, Mark, mark_image
from bot.support.geometry import CellMap
from bot.support.images import Pixels
from bot.support.paths import TEMPLATES

LARGEST_PITCH = 32
LONGEST_SIDE = 2048  # pixels; large boards get smaller cells
MOST_ENLARGEMENT = 3
CAPTION_LINE_HEIGHT = 22
CAPTION_FONT_SIZE = 15
CAPTION_MARGIN = 6
CAPTION_WIDTH = 480  # a narrower picture is padded, so that the words fit


def paint(position: Position, marks: Mapping[Cell, Mark] | None = None, pitch: int | None = None) -> Pixels:
    """The cells alone, each `pitch` pixels square."""
    pitch = pitch or min(LARGEST_PITCH, LONGEST_SIDE // max(position.width, position.height))
    cells = CellMap(position.height, position.width, 0, pitch, 1j * pitch)
    picture = _tile_art(pitch)[position.tiles].swapaxes(1, 2).reshape(position.height * pitch, -1, 3)
    return draw_marks(picture, cells, position, marks or {}) if marks or position.open_sides else picture


def draw_marks(picture: Pixels, cells: CellMap, position: Position, marks: Mapping[Cell, Mark]) -> Pixels:
    """A marked copy of `picture`, in which `position` lies on `cells`."""
    image = to_pillow(picture)
    for cell, mark in marks.items():
        box = cells.box_of(cell)
        sprite = mark_image(mark, box.width, box.height)
        image.paste(sprite, (box.x, box.y), sprite)
    for side in position.open_sides:
        _draw_open_side(ImageDraw.Draw(image), cells, side)
    return _from_pillow(image)


def with_cells_painted(
    picture: Pixels, cells: CellMap, position: Position, painted: Iterable[Cell]
) -> Pixels:
    """A copy of a screenshot in which some cells show what `position` has there."""
    image = to_pillow(picture)
    for cell in painted:
        box = cells.box_of(cell)
        tile = to_pillow(_tile_art(box.height)[position.tiles[cell]])
        image.paste(tile.resize((box.width, box.height)), (box.x, box.y))
    return _from_pillow(image)


def enlarged(picture: Pixels, cells: CellMap) -> tuple[Pixels, CellMap]:
    """A small screenshot, made up to as wide as a caption."""
    factor = max(min(CAPTION_WIDTH // max(picture.shape[:2]), MOST_ENLARGEMENT), 1)
    return picture.repeat(factor, axis=0).repeat(factor, axis=1), cells.turned(factor)


def captioned(picture: Pixels, *lines: str) -> Pixels:
    """`picture` above a white band with these lines. A line that is too long gets smaller letters."""
    height, width = picture.shape[:2]
    size = max(width, CAPTION_WIDTH), height + CAPTION_LINE_HEIGHT * len(lines) + CAPTION_MARGIN
    image = Image.new("RGB", size, WHITE)
    image.paste(to_pillow(picture), ((image.width - width) // 2, 0))
    pen = ImageDraw.Draw(image)
    for index, line in enumerate(drawable(line, PAST_ASCII) for line in lines):
        corner = CAPTION_MARGIN, height + CAPTION_MARGIN + index * CAPTION_LINE_HEIGHT
        for points in range(CAPTION_FONT_SIZE, 0, -1):  # hinting keeps a length from scaling with the size
            if (font := font_for(line, points)).getlength(line) <= image.width - 2 * CAPTION_MARGIN:
                break
        pen.text(corner, line, BLACK, font)
    return _from_pillow(image)


def to_pillow(picture: Pixels) -> Image.Image:
    height, width = picture.shape[:2]
    return Image.frombytes("RGB", (width, height), picture[..., :3].tobytes(), "raw", "BGR")


def _from_pillow(image: Image.Image) -> Pixels:
    pixels = bytearray(image.tobytes("raw", "BGR"))
    return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3)


def _draw_open_side(pen: ImageDraw.ImageDraw, cells: CellMap, side: Side) -> None:
    """A striped band, like a barrier's tape, just inside the cells."""
    depth = (max(cells.pitch // 8, 2) - 0.5) / cells.pitch
    is_level = side in (Side.TOP, Side.BOTTOM)
    length, breadth = (cells.cols, cells.rows) if is_level else (cells.rows, cells.cols)
    near = breadth - depth if side in (Side.BOTTOM, Side.RIGHT) else 0
    for stripe in range(3 * length):
        outline = [
            (near + depth * deep, (stripe + step) / 3) for deep, step in ((0, 0), (0, 1), (1, 1), (1, 0))
        ]
        corners = [cells.at(*(each if is_level else each[::-1])) for each in outline]
        pen.polygon([(each.real - 0.5, each.imag - 0.5) for each in corners], YELLOW if stripe % 2 else BLACK)


@lru_cache(maxsize=8)
def _tile_art(pitch: int) -> Pixels:
    """Indexed by tile, then y and x."""
    with Image.open(TEMPLATES / "classic" / "tiles.png") as strip:
        # Enlarged by whole pixels first, so that lines stay crisp and of one thickness at any pitch.
        factor = 4 * ceil(pitch / strip.height)
        large = strip.convert("RGB").resize(
            (factor * strip.width, factor * strip.height), Image.Resampling.NEAREST
        )
    scaled = large.resize((pitch * len(SYMBOLS), pitch), Image.Resampling.BOX)
    return np.stack(np.split(_from_pillow(scaled), len(SYMBOLS), axis=1))
