"""What can be drawn on a cell. Each meaning has a shape of its own, so that none rests on colour alone."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.report.drawing.fonts import font_for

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

TINT_OPACITY = 130  # of 255
_PLATE_OPACITY = 235
_OVERSAMPLING = 3  # Pillow draws shapes with hard edges
_DARK = 350  # the sum of a colour's channels, below which white reads better on it than black


class Symbol(Enum):
    TICK = auto()
    CROSS = auto()
    MINE = auto()
    FLAG = auto()


class Mark(NamedTuple):
    """Any mix of these, drawn in this order: tint, plate, symbol or text, ring, frame, badge."""

    tint: Colour | None = None  # see-through
    frame: Colour | None = None
    text: str = ""  # up to three characters
    plate: Colour | None = None  # hides the tile
    symbol: Symbol | None = None
    ring: Colour | None = None  # a circle, around a number
    dashed: bool = False  # the frame
    badge: "Mark | None" = None  # a small mark in the corner, which leaves the tile in view


SAFE = Mark(plate=GREEN, symbol=Symbol.TICK)
MINED = Mark(plate=(240, 95, 80), symbol=Symbol.MINE)
WRONG_FLAG = Mark(plate=GREEN, symbol=Symbol.CROSS)
DOUBTFUL = Mark(frame=PURPLE, dashed=True, badge=Mark(plate=PURPLE, text="?"))
MOVE = Mark(frame=BLUE)
LIT = Mark(ring=YELLOW)  # a number that a proof rests on
SELECTED = Mark(frame=BLACK)


def overlaid(under: Mark | None, over: Mark) -> Mark:
    """`under`, with whatever `over` sets.

    >>> overlaid(SAFE, MOVE) == SAFE._replace(frame=BLUE)
    True
    """
    merged = Mark._make(new or old for new, old in zip(over, under or over, strict=True))
    return merged._replace(dashed=over.dashed) if over.frame else merged


@lru_cache(maxsize=2048)
def mark_image(mark: Mark, width: int, height: int) -> Image.Image:
    """The mark alone, in RGBA. It is shared, so do not change it."""
    side = _OVERSAMPLING * max(width, height)
    return _drawn(mark, side).resize((width, height), Image.Resampling.BOX)


def _drawn(mark: Mark, side: int) -> Image.Image:
    image = Image.new("RGBA", (side, side), (*mark.tint, TINT_OPACITY) if mark.tint else 0)
    pen = ImageDraw.Draw(image)
    if mark.plate:
        pen.rounded_rectangle(_inset(side, 0.05), 0.14 * side, (*mark.plate, _PLATE_OPACITY))
    ink = WHITE if mark.plate and sum(mark.plate) < _DARK else BLACK
    if mark.text:
        size = side * (0.7, 0.54, 0.42)[min(len(mark.text), 3) - 1]
        font = font_for(mark.text, max(size, 1))
        pen.text((side / 2, side / 2), mark.text, ink, font, anchor="mm", stroke_width=round(side / 70))
    elif mark.symbol:
        _draw_symbol(pen, side, mark.symbol, ink)
    if mark.ring:
        pen.ellipse(_inset(side, 0), outline=BLACK, width=max(side // 7, 1))
        pen.ellipse(_inset(side, 0.025), outline=mark.ring, width=max(side // 11, 1))
    if mark.frame:
        _draw_frame(pen, side, mark.frame, mark.dashed)
    if mark.badge:
        badge = _drawn(mark.badge, max(round(0.42 * side), 1))
        image.alpha_composite(badge, (side - badge.width, 0))
    return image


def _draw_symbol(pen: ImageDraw.ImageDraw, side: int, symbol: Symbol, ink: Colour) -> None:
    def stroke(thickness: float, *shares: float) -> None:
        pen.line([side * share for share in shares], ink, max(round(thickness * side), 1), joint="curve")

    match symbol:
        case Symbol.TICK:
            stroke(0.12, 0.26, 0.51, 0.43, 0.68, 0.75, 0.31)
        case Symbol.CROSS:
            stroke(0.12, 0.3, 0.3, 0.7, 0.7)
            stroke(0.12, 0.3, 0.7, 0.7, 0.3)
        case Symbol.MINE:
            for x, y in (0.5, 0.17), (0.17, 0.5), (0.27, 0.27), (0.27, 0.73):
                stroke(0.07, x, y, 1 - x, 1 - y)
            pen.ellipse(_inset(side, 0.26), ink)
            pen.ellipse([side * share for share in (0.37, 0.37, 0.47, 0.47)], WHITE)
        case Symbol.FLAG:
            stroke(0.12, 0.72, 0.05, 0.72, 0.9)
            pen.polygon([side * share for share in (0.72, 0.02, 0.72, 0.62, 0.05, 0.32)], RED)


def _draw_frame(pen: ImageDraw.ImageDraw, side: int, colour: Colour, dashed: bool) -> None:
    width = max(side // 8, 1)
    if not dashed:
        pen.rectangle(_inset(side, 0), outline=WHITE, width=width + side // 24)  # sets it off from a plate
    pen.rectangle(_inset(side, 0), outline=colour, width=width)
    for start in (0.2 * side, 0.6 * side) if dashed else ():
        for edge in (0, side - width):
            pen.rectangle((start, edge, start + 0.2 * side, edge + width - 1), WHITE)
            pen.rectangle((edge, start, edge + width - 1, start + 0.2 * side), WHITE)


def _inset(side: int, share: float) -> tuple[float, float, float, float]:
    margin = share * (side - 1)
    return margin, margin, side - 1 - margin, side - 1 - margin
