"""A position as a picture in the project's own art, and marks on the cells of any picture of a board."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.board.position import SYMBOLS, Position
from bot.board.rules import Cell
from bot.geometry import Box
from bot.images import Pixels
from bot.paths import TEMPLATES

Colour = tuple[int, int, int]  # RGB

# Okabe and Ito's colours for colour-blind readers, but for a red that no one takes for orange.
GREEN: Colour = (0, 158, 115)
RED: Colour = (200, 30, 20)
ORANGE: Colour = (230, 159, 0)
YELLOW: Colour = (240, 228, 66)
BLUE: Colour = (0, 114, 178)
PURPLE: Colour = (204, 121, 167)
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

LARGEST_PITCH = 32
LONGEST_SIDE = 2048  # pixels; large boards get smaller cells
TINT_OPACITY = 130  # of 255
CAPTION_LINE_HEIGHT = 22
CAPTION_FONT_SIZE = 15
CAPTION_MARGIN = 6
CAPTION_WIDTH = 480  # a narrower picture is padded, so that the words fit


class Mark(NamedTuple):
    """What to draw on a cell: any of a see-through tint, a frame, and up to three characters."""

    tint: Colour | None = None
    frame: Colour | None = None
    text: str = ""


def paint(position: Position, marks: Mapping[Cell, Mark] | None = None, pitch: int | None = None) -> Pixels:
    """The cells alone, each `pitch` pixels square."""
    pitch = pitch or min(LARGEST_PITCH, LONGEST_SIDE // max(position.width, position.height))
    grid = Box(0, 0, position.width * pitch, position.height * pitch)
    picture = _tile_art(pitch)[position.tiles].swapaxes(1, 2).reshape(grid.height, grid.width, 3)
    return draw_marks(picture, grid, position, marks) if marks else picture


def draw_marks(picture: Pixels, grid: Box, position: Position, marks: Mapping[Cell, Mark]) -> Pixels:
    """A marked copy of `picture`, in which the cells of `position` fill `grid`."""
    image = to_pillow(picture)
    pen = ImageDraw.Draw(image, "RGBA")
    lefts = np.linspace(grid.x, grid.right, position.width + 1).round().astype(int).tolist()
    tops = np.linspace(grid.y, grid.bottom, position.height + 1).round().astype(int).tolist()
    for (row, col), mark in marks.items():
        _draw_mark(
            pen, Box(lefts[col], tops[row], lefts[col + 1] - lefts[col], tops[row + 1] - tops[row]), mark
        )
    return _from_pillow(image)


def captioned(picture: Pixels, *lines: str) -> Pixels:
    """`picture` above a white band with these lines of Latin text."""
    height, width = picture.shape[:2]
    size = max(width, CAPTION_WIDTH), height + CAPTION_LINE_HEIGHT * len(lines) + CAPTION_MARGIN
    image = Image.new("RGB", size, WHITE)
    image.paste(to_pillow(picture), ((image.width - width) // 2, 0))
    pen = ImageDraw.Draw(image)
    for index, line in enumerate(lines):
        corner = CAPTION_MARGIN, height + CAPTION_MARGIN + index * CAPTION_LINE_HEIGHT
        pen.text(corner, line, BLACK, _font(CAPTION_FONT_SIZE))
    return _from_pillow(image)


def to_pillow(picture: Pixels) -> Image.Image:
    height, width = picture.shape[:2]
    return Image.frombytes("RGB", (width, height), picture[..., :3].tobytes(), "raw", "BGR")


def _from_pillow(image: Image.Image) -> Pixels:
    pixels = bytearray(image.tobytes("raw", "BGR"))
    return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 3)


def _draw_mark(pen: ImageDraw.ImageDraw, box: Box, mark: Mark) -> None:
    corners = box.x, box.y, box.right - 1, box.bottom - 1
    if mark.tint:
        pen.rectangle(corners, fill=(*mark.tint, TINT_OPACITY))
    if mark.frame:
        pen.rectangle(corners, outline=mark.frame, width=max(box.height // 8, 1))
    if mark.text:
        share_of_cell = 0.62 if len(mark.text) <= 2 else 0.48
        pen.text(box.centre, mark.text, BLACK, _font(max(round(box.height * share_of_cell), 1)), anchor="mm")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@cache
def _tile_art(pitch: int) -> Pixels:
    """Indexed by tile, then y and x."""
    with Image.open(TEMPLATES / "classic" / "tiles.png") as strip:
        resampling = Image.Resampling.BOX if pitch % strip.height else Image.Resampling.NEAREST
        scaled = strip.convert("RGB").resize((pitch * len(SYMBOLS), pitch), resampling)
    return np.stack(np.split(_from_pillow(scaled), len(SYMBOLS), axis=1))
