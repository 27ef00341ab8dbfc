"""What is drawn on tiles: digits from free fonts, flags and mines. Each is BGRA from 0 to 1, cut tight."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from bot.vision.grid.lattice import Floats

Item = TypeVar("Item")
FONTS = Path("/usr/share/fonts")
# Folders of Debian's font packages. The model never sees the held-out ones.
TRAINING = """dejavu liberation roboto open-sans freefont comic-neue cantarell firacode quicksand urw-base35
play jura comfortaa hack dseg league-spartan andika oxygen"""
HELD_OUT = "lato crosextra cabin karla manrope inconsolata"
_NO_DIGITS = "D050", "Symbols", "Math", "Weather", "DSEG14", "Thin", "Hairline", "Z003"
_EMOJI, _SYMBOLS = "NotoColorEmoji.ttf", "Symbola*.ttf"
_ICONS = "FontAwesome.otf", "MaterialIcons-Regular.ttf"
_SIDE = 96
RED, BLACK, WHITE = (np.array(bgr, np.float32) for bgr in ((0.05, 0.05, 0.92), (0, 0, 0), (1, 1, 1)))
# Each digit's strokes in a grid of 3x5, as pixel fonts have them.
_BLOCKY = """111101101101111 010110010010111 111001111100111 111001111001111 101101111001001 111100111001111
111100111101111 111001001001001 111101111101111"""


def pick(items: Sequence[Item], rng: Generator) -> Item:
    return items[rng.integers(len(items))]


@cache
def families(names: str) -> list[list[Path]]:
    found = [
        sorted(
            file
            for file in FONTS.glob(f"*/{name}*/**/*.[ot]tf")
            if not any(word in file.name for word in _NO_DIGITS)
        )
        for name in names.split()
    ]
    if missing := [name for name, files in zip(names.split(), found, strict=True) if not files]:
        raise SystemExit(f"Install the font packages of: {' '.join(missing)}")
    return found


def any_font(names: str, rng: Generator) -> Path:
    """Bold more often than light or slanted, as in games."""
    files = [pick(family, rng) for family in [pick(families(names), rng)] * 2]
    return min(
        files, key=lambda file: 2 * any(s in file.name for s in ("Ital", "Obl")) - ("Bold" in file.name)
    )


@cache
def text_mask(font: Path, text: str, size: int = 56, bolder: int = 0) -> Floats:
    """A small `size` gives hard pixels."""
    canvas = Image.new("L", (size * (len(text) + 1), 2 * size))
    draw = ImageDraw.Draw(canvas)
    draw.fontmode = "1" if size < 20 else "L"
    draw.text((size // 3, size // 4), text, 255, _font(font, size), stroke_width=bolder * (size >= 20))
    mask = np.asarray(canvas.crop(canvas.getbbox()), np.float32) / 255
    if size < 20:
        mask = np.maximum(
            *(np.pad(mask, [(0, 0), ends]) for ends in ((0, min(bolder, 1)), (min(bolder, 1), 0)))
        )
        mask = mask.repeat(4, axis=0).repeat(4, axis=1)
    return mask


def blocky_digit(digit: int, thick: int) -> Floats:
    cells = np.array(list(_BLOCKY.split()[digit]), np.float32).reshape(5, 3)
    return cells.repeat([thick, 10, thick, 10, thick], axis=0).repeat([thick, thick + 2, thick], axis=1)


@cache
def emoji(character: str) -> Floats:
    canvas = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(canvas).text((5, 5), character, font=_font(_file(_EMOJI), 109), embedded_color=True)
    small = canvas.crop(canvas.getbbox()).reduce(2)
    return np.asarray(small, np.float32)[:, :, [2, 1, 0, 3]] / 255


def symbol(character: str) -> Floats:
    return text_mask(_file(_SYMBOLS), character)


def outlined(glyph: Floats, colour: Floats, width: int) -> Floats:
    """As Windows draws its emoji, and many games their sprites."""
    glyph = np.pad(glyph, [(width, width), (width, width), (0, 0)])
    cover = glyph[..., 3:].copy()
    glyph[..., 3] = cv2.dilate(cover, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * width + 1,) * 2))
    glyph[..., :3] = cover * glyph[..., :3] + (1 - cover) * colour
    return glyph


def ball(ink: Floats, shine: float) -> Floats:
    x = np.linspace(-1, 1, 40, dtype=np.float32)
    glyph = inked((np.hypot(x, x[:, None]) < 1).astype(np.float32), ink)
    light = shine * (1 - np.hypot(x + 0.3, x[:, None] + 0.3))[..., None]
    glyph[..., :3] = (glyph[..., :3] + light).clip(0, 1)
    return glyph


def inked(mask: Floats, colour: Floats) -> Floats:
    glyph = np.empty((*mask.shape, 4), np.float32)
    glyph[..., :3], glyph[..., 3] = colour, mask
    return glyph


def flag(rng: Generator, font: Path, cloth: Floats, pole: Floats) -> Floats:
    if (kind := rng.random()) < 0.15:
        return emoji(pick("🚩🚩🚩🚩🚩🚩🚩⛳🏴🏳🏁📍❗", rng))
    if kind < 0.21:
        return inked(symbol(pick("⚑⚑⚑⚐⚐🚩🚩🏴🏲▶▲", rng)), cloth)
    if kind < 0.29:
        icons, character = pick(
            ((0, "\uf024"), (0, "\uf024"), (0, "\uf11d"), (1, "\ue153"), (1, "\ue153")), rng
        )
        return inked(text_mask(_file(_ICONS[icons]), character), cloth)
    if kind < 0.37:
        mask = text_mask(font, pick("FFF!!P", rng))
        return inked(np.pad(mask, round(len(mask) * rng.uniform(0, 0.3))), cloth)
    canvas = _Canvas(pole)
    drop, reach, thick = rng.uniform(0.35, 0.65), rng.uniform(0.3, 0.56), rng.uniform(0.015, 0.055)
    x, wave = 0.42, rng.uniform(-0.08, 0.08) * (rng.random() < 0.5)
    canvas.fill([(x - thick, 0.08), (x + thick, 0.08), (x + thick, 0.92), (x - thick, 0.92)], pole)
    if rng.random() < 0.45:
        foot, top, shift = rng.uniform(0.12, 0.38), rng.uniform(0.68, 0.85), rng.uniform(0, 0.07)
        neck = foot * rng.random()
        x += shift
        canvas.fill([(x - foot, 0.92), (x - foot, 0.84), (x - neck, top), (x + neck, top), (x + foot, 0.84),
                     (x + foot, 0.92)], pole)  # fmt: skip
        x -= shift
    near, far = x + thick * rng.choice([-1, 1]), x + reach
    if rng.random() < 0.55:
        edge = [(far, 0.08 + drop * pick((0.5, 0.5, 0.5, 0.7, 1), rng))]
    else:
        middle, notch = (near + far) / 2, far - 0.15 * (rng.random() < 0.3)
        edge = [(middle, 0.08 + wave), (far, 0.1), (notch, 0.08 + drop / 2), (far, 0.1 + drop),
                (middle, 0.08 + drop + wave)]  # fmt: skip
    canvas.fill([(near, 0.06), *edge, (near, 0.08 + drop)], cloth)
    glyph = canvas.glyph(rng.uniform(-28, 28) * (rng.random() < 0.3))
    if rng.random() < 0.35:  # folds
        folds = np.sin(np.linspace(0, rng.uniform(2, 9), glyph.shape[1]) + rng.uniform(0, 6))[:, None]
        glyph[..., :3] = (glyph[..., :3] + rng.uniform(0.05, 0.2) * folds).clip(0, 1)
    return np.ascontiguousarray(glyph[:, ::-1]) if rng.random() < 0.4 else glyph


def mine(rng: Generator, font: Path, ink: Floats) -> Floats:
    if (kind := rng.random()) < 0.2:
        glyph = emoji(pick("💣💣💣💣💣💣💥💀", rng)).copy()
        if rng.random() < 0.6:  # each system has its own shade of bomb
            glyph[..., :3] += rng.uniform(-0.15, 0.2, 3) * (1 - glyph[..., :3].max(axis=2, keepdims=True))
        return glyph.clip(0, 1)
    if kind < 0.29:
        return inked(symbol(pick("✹✸✺☀⚙💣☢✱❋☠", rng)), ink)
    if kind < 0.41:
        mask = text_mask(font, pick("****@MBXX", rng))
        return inked(np.pad(mask, round(len(mask) * rng.uniform(0, 0.4))), ink)
    if kind < 0.45:
        return inked(text_mask(_file(_ICONS[0]), pick("\uf1e2\uf1e2\uf1e2\uf0a3", rng)), ink)
    if kind < 0.49:
        return ball(ink, rng.uniform(0, 0.6))
    canvas, radius = _Canvas(ink), rng.uniform(0.26, 0.4)
    spikes, thick, short = pick((0, 4, 6, 8, 8, 8, 8, 12), rng), rng.uniform(0.04, 0.13), rng.uniform(0.8, 1)
    for spike in range(spikes):
        tip = 0.45 * np.exp(2j * np.pi * spike / spikes) * (short if spike % 2 else 1)
        canvas.line((0.5, 0.5), (0.5 + tip.real, 0.5 + tip.imag), thick, ink)
    if not spikes and rng.random() < 0.6:
        canvas.line((0.5, 0.5), (0.78, 0.16), thick, ink)
        canvas.disc((0.82, 0.12), 0.07, pick((RED, ink, RED + np.float32([0, 0.7, 0])), rng))
    canvas.disc((0.5, 0.5), radius, ink)
    if rng.random() < 0.6:
        canvas.disc((0.4, 0.4), rng.uniform(0.04, 0.11), ink + (WHITE - ink) * rng.uniform(0.4, 1))
    return canvas.glyph(rng.uniform(-20, 100) * (rng.random() < 0.3))


def cross(rng: Generator, ink: Floats) -> Floats:
    canvas, thick = _Canvas(ink), rng.uniform(0.06, 0.18)
    canvas.line((0.1, 0.1), (0.9, 0.9), thick, ink)
    canvas.line((0.1, 0.9), (0.9, 0.1), thick, ink)
    return canvas.glyph(0)


class _Canvas:
    """A unit square."""

    def __init__(self, fringe: Floats) -> None:
        self._pixels = inked(np.zeros((_SIDE, _SIDE), np.float32), fringe)

    def fill(self, corners: Sequence[tuple[float, float]], colour: Floats) -> None:
        cv2.fillPoly(self._pixels, [(np.array(corners) * _SIDE).astype(np.int32)], (*colour.tolist(), 1))

    def line(
        self, start: tuple[float, float], end: tuple[float, float], thick: float, colour: Floats
    ) -> None:
        first, last = ([int(_SIDE * value) for value in point] for point in (start, end))
        cv2.line(self._pixels, first, last, (*colour.tolist(), 1), int(thick * _SIDE))

    def disc(self, centre: tuple[float, float], radius: float, colour: Floats) -> None:
        middle = [int(_SIDE * value) for value in centre]
        cv2.circle(self._pixels, middle, int(radius * _SIDE), (*colour.tolist(), 1), cv2.FILLED)

    def glyph(self, degrees: float) -> Floats:
        turn = cv2.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), degrees, 0.9)
        pixels = cv2.warpAffine(self._pixels, turn, (_SIDE, _SIDE)) if degrees else self._pixels
        x, y, width, height = cv2.boundingRect((pixels[..., 3] > 0).view(np.uint8))
        return np.asarray(pixels[y : y + height, x : x + width], np.float32)


@cache
def _file(pattern: str) -> Path:
    return next(FONTS.rglob(pattern))


@lru_cache(maxsize=600)
def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
