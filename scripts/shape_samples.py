"""Random pictures of each shape that the digit model knows, as masks of ink SIZE pixels a side."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from bot.support.images import Pixels
from bot.vision.unknown.shapes import Shape
from scripts.art.canvas import BLACK, WHITE, Canvas
from scripts.art.digits import ALPHABETS, Font

T = TypeVar("T")
SIZE = 64
# Letters that no one would take for a digit, a flag or a cross.
_OTHER_SIGNS = "99999ACDEHKLMNRUVWYacdehkmnrsuvwy%&=<>/~-"


class Sampler:
    """Draws from font families, each a list of files, and from the project's own alphabets."""

    def __init__(self, families: list[list[Path]], rng: Generator) -> None:
        self._families, self._rng = families, rng

    def draw(self, shape: int) -> Pixels:
        """The mask, cropped to its ink."""
        ways: dict[int, list[Callable[[], Pixels]]] = {
            Shape.FLAG: [*[self._flag] * 7, self._sign("!"), self._sign("!"), self._sign("F")],
            Shape.QUESTION: [self._sign("?")],
            Shape.MINE: [*[self._mine] * 9, self._sign("*")],
            Shape.CROSS: [self._sign("Xx"), self._crossed, self._crossed],
            Shape.OTHER: [
                *[self._sign(_OTHER_SIGNS), self._scribble, self._spoiled] * 2,
                self._pair,
                self._block,
                self._pointer,
            ],
        }
        mask = self._pick(ways.get(shape, [self._sign(str(shape))]))()
        return _cropped(mask) if mask.any() else self.draw(shape)

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[self._rng.integers(len(choices))]

    def _sign(self, signs: str) -> Callable[[], Pixels]:
        return lambda: self._text(self._pick(signs))

    def _text(self, sign: str) -> Pixels:
        rng = self._rng
        if sign in ALPHABETS[0] and rng.random() < 0.15:
            return _stroked(sign, rng.integers(len(ALPHABETS)), rng.integers(4))
        return _printed(sign, self._pick(self._pick(self._families)))

    def _flag(self) -> Pixels:
        rng, mask = self._rng, _blank()
        between = rng.uniform
        reach, drop = between(18, 44), between(20, 36)
        pole, top, foot = between(1, 7), between(4, 8), 60
        tip, wave = between(0.3, 0.7) * drop, between(-5, 5)
        cloth = self._pick(
            [
                *[[(0, 0), (reach, tip), (0, drop)]] * 3,
                [(0, 0), (reach, drop), (0, drop)],
                [(0, 0), (reach, wave), (reach, drop + wave), (0, drop)],
                [(0, 0), (reach, 0), (0.7 * reach, drop / 2), (reach, drop), (0, drop)],
                [(0, 0), (reach / 2, 0), (reach / 2, 5), (reach, 5), (reach, drop + 5),
                 (reach / 2, drop + 5), (reach / 2, drop), (0, drop)],
            ]
        )  # fmt: skip
        _fill(mask, np.add(cloth, (18, top)), self._shade())
        shade = self._shade()
        _fill(mask, [(18, 4), (18 - pole, 4), (18 - pole, foot), (18, foot)], shade)
        has_base = rng.random() < 0.5
        if has_base:
            half, height, x = between(8, 26), between(4, 16), 18 - pole / 2
            _fill(mask, [(x - half, foot), (x - half, foot - 4), (x, foot - height),
                         (x + half, foot - 4), (x + half, foot)], shade)  # fmt: skip
        # A flag that flies to the left and stands on nothing is too much like a 1.
        mask = mask[:, ::-1].copy() if rng.random() < (0.6 if has_base else 0.15) else mask
        return _turned(mask, between(-25, 25) if rng.random() < 0.25 else 0)

    def _mine(self) -> Pixels:
        rng, mask = self._rng, _blank()
        radius, spikes = rng.uniform(13, 25), self._pick([0, 0, 1, 1, 4, 6, 8, 8, 8, 10, 12])
        width, start = int(rng.integers(2, 7)), rng.uniform(0, 1.1) * (spikes == 1 or rng.random() < 0.3)
        for spike in range(spikes):
            angle = start + 2 * np.pi * spike / spikes
            reach = 31 if spike % 2 == 0 else max(self._pick([27, 31]), radius)
            end = round(32 + reach * np.sin(angle)), round(32 - reach * np.cos(angle))
            cv2.line(mask, (32, 32), end, 255, width)
        cv2.circle(mask, (32, 32), round(radius), 255, -1)
        if rng.random() < 0.6:
            glint = round(32 - rng.uniform(0.1, 0.45) * radius)
            cv2.circle(
                mask, (glint, glint), round(rng.uniform(0.12, 0.35) * radius), int(rng.integers(160)), -1
            )
        return mask

    def _crossed(self) -> Pixels:
        mask = self._pick([_blank, self._flag, self._mine])()
        near, width, shade = int(self._rng.integers(3, 9)), int(self._rng.integers(5, 12)), self._shade()
        cv2.line(mask, (near, near), (SIZE - near, SIZE - near), shade, width)
        cv2.line(mask, (near, SIZE - near), (SIZE - near, near), shade, width)
        return mask

    def _scribble(self) -> Pixels:
        """Strokes that run mostly sideways, or a tangle: a lone upright one is a 1."""
        rng, mask = self._rng, _blank()
        if rng.random() < 0.4:
            noise = cv2.resize(
                rng.random((int(rng.integers(3, 8)),) * 2), (SIZE, SIZE), None, 0, 0, cv2.INTER_CUBIC
            )
            return np.asarray(((noise - 0.5) * 600).clip(0, 255), np.uint8)
        spots = rng.integers(4, SIZE - 4, (rng.integers(2, 6), 2))
        spots[:2, 0] = 2, SIZE - 2
        return np.asarray(cv2.polylines(mask, [spots.astype(np.int32)], False, 255, int(rng.integers(3, 10))))

    def _spoiled(self) -> Pixels:
        """A digit that is drawn over, half hidden, or under the pointer."""
        rng = self._rng
        digit = self._text(self._pick("12345678")).copy()
        if rng.random() < 0.3:
            digit = _cropped(self._text(self._pick("234568")))
            kept = round(len(digit) * rng.uniform(0.3, 0.5))
            return digit[:kept] if rng.random() < 0.5 else digit[-kept:]
        return np.maximum(digit, self._pick([self._scribble, self._pointer])())

    def _pair(self) -> Pixels:
        first, second = (self._text(self._pick("0123456789")) for _ in range(2))
        return np.maximum(np.roll(first, -15, axis=1), np.roll(second, 15, axis=1))

    def _block(self) -> Pixels:
        """A square, solid or hollow, or the corner of a frame."""
        rng, mask = self._rng, _blank()
        right, bottom = rng.integers(44, 60, 2).tolist()
        cv2.rectangle(mask, (4, 4), (right, bottom), 255, -1)
        if rng.random() < 0.7:
            wall, gone = int(rng.integers(2, 9)), 20 * (rng.random() < 0.6)
            cv2.rectangle(mask, (4 + wall, 4 + wall), (right - wall + gone, bottom - wall + gone), 0, -1)
        return np.rot90(mask, self._pick([0, 1, 2])).copy()

    def _pointer(self) -> Pixels:
        arrow = np.array([(0, 0), (0, 46), (11, 36), (19, 54), (26, 51), (19, 34), (33, 33)])
        outline = (arrow * self._rng.uniform(0.7, 1) + self._rng.integers(2, 28, 2)).astype(np.int32)
        mask = _fill(_blank(), outline, int(self._rng.integers(256)))
        return np.asarray(cv2.polylines(mask, [outline], True, 255, 3))

    def _shade(self) -> int:
        """Parts of an icon differ in colour, and so in how much they stand out."""
        return int(min(self._rng.uniform(110, 400), 255))


@cache
def _printed(sign: str, file: Path) -> Pixels:
    picture = Image.new("L", (SIZE, SIZE))
    ImageDraw.Draw(picture).text((SIZE / 2, SIZE / 2), sign, 255, ImageFont.truetype(file, 52), anchor="mm")
    return np.asarray(picture)


@cache
def _stroked(sign: str, alphabet: int, weight: int) -> Pixels:
    width, upright, level = ((7, 1, 1), (8, 2, 1.6), (10, 3, 2), (10.5, 2.8, 1.7))[weight]
    Font(ALPHABETS[alphabet], width, 10, upright, level).write(canvas := Canvas(BLACK), sign, WHITE)
    return np.ascontiguousarray(canvas.pixels(SIZE // 16)[:, :, 0])


def _blank() -> Pixels:
    return np.zeros((SIZE, SIZE), np.uint8)


def _fill(mask: Pixels, corners: object, shade: int) -> Pixels:
    return np.asarray(cv2.fillPoly(mask, [np.round(corners).astype(np.int32)], shade))


def _turned(mask: Pixels, degrees: float) -> Pixels:
    return np.asarray(cv2.warpAffine(mask, cv2.getRotationMatrix2D((32, 32), degrees, 0.9), (SIZE, SIZE)))


def _cropped(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]
