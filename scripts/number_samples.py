"""Made-up strips of a game's header: numbers in fonts and in lamps, clocks, words and icons."""

import random
from functools import cache
from pathlib import Path
from string import ascii_letters, ascii_lowercase, digits
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from bot.support.images import Pixels
from bot.vision.window.numbers import CELL, LABEL, LETTER, SYMBOLS, USUAL_HEIGHT

HEIGHT, WIDTH = 32, 96
IGNORED = -100
_DRAWN, _TALL = 32, 56  # a digit's height, and its line's, before they are scaled
_LABELS = "Mines Mines Mines Mine Flags Flags Bombs left Remaining Minen Minas 雷 剩余 地雷 雷数 剩余雷数"
_WORDS = """Time Time Time Timer Score Level Best Game Help Easy Medium Hard Expert Moves Clicks Minesweeper
Wins Options Size Lives Seconds min sec Zeit Temps New Restart Width Height Hint
时间 用时 游戏 帮助 秒 得分"""
_LABEL_EMOJI, _OTHER_EMOJI = "🚩💣", "🙂😀😎😵⏱⏰🕒⌛❤⭐🏆🔊🔄💡"
_SEGMENTS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg", "g"]

Floats = NDArray[np.float32]


class Piece(NamedTuple):
    ink: Floats  # _TALL high: opacity, or else colours and opacity
    marks: list[tuple[float, float, str]]  # each symbol's left, right and class


@cache
def _font(file: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(file, 100).getbbox("8")
    return ImageFont.truetype(file, round(100 * _DRAWN / (bottom - top)))


@cache
def _glyph(file: Path, symbol: str) -> Floats:
    font = _font(file)
    _, top, _, bottom = font.getbbox("8")
    picture = Image.new("L", (max(round(font.getlength(symbol)), 4), _TALL))
    ImageDraw.Draw(picture).text((0, (_TALL - top - bottom) / 2), symbol, 255, font)
    return np.asarray(picture, np.float32) / 255


@cache
def _emoji(file: Path, symbol: str) -> Floats:
    picture = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(picture).text((0, 0), symbol, font=ImageFont.truetype(file, 109), embedded_color=True)
    return np.asarray(picture.resize((_TALL, _TALL)), np.float32)[:, :, [2, 1, 0, 3]] / (1, 1, 1, 255)


@cache
def _lamps(style: int) -> dict[str, Floats]:
    """Seven segments, mitred, pointed or plain; the unlit ones may glow, or be dotted."""
    rng = random.Random(style)
    height = rng.choice([21, 21, 21, rng.randint(15, 44)])
    width, pen = round(height * rng.uniform(0.47, 0.62)), height * rng.uniform(0.08, 0.17)
    side, gap = max(round(height * rng.uniform(0.03, 0.09)), 1), height * rng.uniform(0, 0.05)
    tip, glow = rng.choice([0, 0, 0, 0.5, 0.5, None]), rng.choice([0, rng.uniform(0.1, 0.42), 0.25])
    dotted, sharp, middle = rng.random() < 0.35, rng.random() < 0.5, height / 2
    slant, top = rng.choice([0, 0, 0, 0, 0.08]), round(height * (_TALL / _DRAWN - 1) / 2)

    def bar(start: float, end: float, point: float | None) -> NDArray[np.float64]:
        start, end = start + gap, end - gap
        if point is None:
            return np.array([(start, 0), (end, 0), (end, pen), (start, pen)])
        start, end, cut = start + point * pen, end - point * pen, pen * (1 - point)
        near = cut if point else 0
        along = start, start + near, end - near, end, end - cut, start + cut
        return np.array([along, np.array([point, 0, 0, point, 1, 1]) * pen]).T

    inset = pen / 2 if tip else 0
    shapes = {"a": bar(0, width, tip), "f": bar(0, middle + inset, tip)[:, ::-1]}
    shapes["g"] = bar(0, width, None if tip is None else 0.5) + np.array([0, middle - pen / 2])
    for new, old, axis in ("d", "a", 1), ("e", "f", 1), ("b", "f", 0), ("c", "e", 0):
        shapes[new] = shapes[old].copy()
        shapes[new][:, axis] = (width, height)[axis] - shapes[old][:, axis]
    size = width + 2 * side, height + 2 * top

    def drawn(names: str) -> Floats:
        large = np.zeros((size[1] * 6, size[0] * 6), np.uint8)
        for name in names:
            corners = shapes[name] + (side, top) + np.outer(middle - shapes[name][:, 1], (slant, 0))
            cv2.fillPoly(large, [np.round(corners * 6 - 0.5).astype(np.int32)], 255)
        small = cv2.resize(large, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
        return (small > 0.55).astype(np.float32) if sharp else small

    unlit = drawn("abcdefg") * (np.indices(size[::-1]).sum(axis=0) % 2 * 0.52 if dotted else glow)
    scaled = round(size[0] * _TALL / size[1]), _TALL
    return {
        symbol: cv2.resize(np.maximum(drawn(lit), unlit).astype(np.float32), scaled)
        for symbol, lit in zip("0123456789- ", [*_SEGMENTS, ""], strict=True)
    }


def _joined(glyphs: list[Floats], classes: str, spacing: int = 0) -> Piece:
    edges = np.cumsum([0, *(glyph.shape[1] + spacing for glyph in glyphs)])
    ink = np.zeros((_TALL, edges[-1] + 4), np.float32)
    marks = []
    for glyph, left, symbol in zip(glyphs, edges, classes, strict=False):
        part = ink[:, left : left + glyph.shape[1]]
        np.maximum(part, glyph, out=part)
        marks.append((left, left + glyph.shape[1], symbol))
    return Piece(ink[:, : marks[-1][1]], marks)


class Sampler:
    def __init__(self, families: list[list[Path]], chinese: Path, emoji: Path, seed: int) -> None:
        self._families, self._chinese, self._emoji = families, chinese, emoji
        self._rng = random.Random(seed)

    def sample(self) -> tuple[Pixels, NDArray[np.int64], float]:
        """A strip, the class at each of the model's places, and the digits' height in octaves."""
        rng = self._rng
        height, in_lamps = 2 ** rng.uniform(3.05, 4.5), rng.random() < 0.33
        ground, ink = self._colours()
        strip = np.full((HEIGHT, WIDTH, 3), ground, np.float32)
        strip += np.linspace(-1, 1, HEIGHT)[:, None, None] * rng.choice([0, 0, rng.uniform(-25, 25)])
        classes = np.zeros((HEIGHT // CELL.y, WIDTH // CELL.x), np.int64)
        middle = HEIGHT / 2 + rng.uniform(-1, 1) * (HEIGHT - height) / 2.2
        font, x = rng.choice(rng.choice(self._families)), rng.uniform(-8, 20)
        stretch = rng.uniform(0.85, 1.15)
        while x < WIDTH - 6:
            kind, size, colour = rng.random(), height, ink
            if in_lamps and kind < 0.8:
                piece = self._in_lamps()
            elif kind < 0.52:
                piece = self._written(self._number(), font)
            elif kind < 0.78:
                piece = self._word(font)
            else:
                piece, size = self._icon(), height * rng.uniform(0.7, 1.3)
                colour = rng.choice([ink, self._colours(ground)[1], (20, 40, 235)])
            width = max(round(piece.ink.shape[1] * size / _DRAWN * stretch), 1)
            if (in_lamps and kind < 0.8) or (kind < 0.52 and rng.random() < 0.25):
                colour = self._plate(strip, x, width, middle, height, in_lamps)
            _paste(strip, piece.ink, colour, round(x), middle, width, size)
            for left, right, symbol in piece.marks:
                zoom = width / piece.ink.shape[1]
                _mark(classes, round(x) + left * zoom, round(x) + right * zoom, middle, height, symbol)
            x += width + height * rng.uniform(0.5, 1.6)
            if rng.random() < 0.15:  # a frame, or a bar between fields
                cv2.line(
                    strip, (round(x), 0), (round(x), HEIGHT), self._colours(ground)[1], rng.randint(1, 3)
                )
                x += height * rng.uniform(0.4, 1)
        if rng.random() < 0.3:
            y = round(middle + rng.choice([-1, 1]) * height * rng.uniform(0.7, 1.3))
            cv2.line(strip, (0, y), (WIDTH, y), self._colours(ground)[1], rng.randint(1, 3))
        return self._worn(strip.clip(0, 255).astype(np.uint8)), classes, np.log2(height / USUAL_HEIGHT)

    def _colours(self, ground: tuple[int, ...] | None = None) -> tuple[tuple[int, ...], tuple[int, ...]]:
        rng = self._rng

        def colour() -> tuple[int, ...]:
            grey = rng.choice([0, 255, 192, rng.randrange(256)])
            return (grey,) * 3 if rng.random() < 0.55 else tuple(rng.randrange(256) for _ in range(3))

        ground = ground or colour()
        while abs(np.subtract(ink := colour(), ground) @ (0.15, 0.5, 0.35)) < 60:
            pass
        return ground, ink

    def _plate(
        self, strip: Floats, x: float, width: int, middle: float, height: float, lamps: bool
    ) -> tuple[int, ...]:
        """Paint a panel for a number, and give the colour to write on it in."""
        rng = self._rng
        ground, ink = self._colours()
        if lamps and rng.random() < 0.85:
            ground = (rng.choice([0, 0, rng.randrange(35)]),) * 3
            red = (pale := rng.choice([0, 0, rng.randrange(60)]), pale, rng.randint(150, 255))
            ink = rng.choice([red, red, red, (0, rng.randint(128, 255), 0), self._colours(ground)[1]])
        tight = lamps and rng.random() < 0.7
        across, down = (
            (rng.uniform(0, 0.1), rng.uniform(0.53, 0.62)) if tight else (0.35, rng.uniform(0.65, 1))
        )
        corners = np.array([(x - across * height, middle - down * height), (x + width - 1, middle - 1)])
        corners[1] += across * height, down * height
        first, last = corners.round().astype(int).tolist()
        if rng.random() < 0.6:
            cv2.rectangle(strip, first, last, (rng.choice([128, 255]),) * 3, 2)
        cv2.rectangle(strip, first, last, ground, -1)
        return ink

    def _digits(self, count: int) -> str:
        return "".join(self._rng.choices(digits + "01", k=count))

    def _number(self) -> str:
        rng = self._rng
        first, second = self._digits(rng.randint(1, 3)), self._digits(2)
        forms = ["{}"] * 7 + ["-{}", "{}/{}", "{}/{}", "{} / {}", "{}:{}", "{}:{}", "{}.{}"]
        return rng.choice([*forms, rng.choice(["{}x{}", "{}s", "{}%", "({})"])]).format(first, second)

    def _in_lamps(self) -> Piece:
        rng = self._rng
        lamps, text = _lamps(rng.randrange(700)), self._digits(rng.choice([2, 3, 3, 3, 3, 4]))
        text = rng.choice([text[0]] * 6 + ["-", " "]) + text[1:]
        glyphs = [lamps[symbol] for symbol in text]
        if len(text) == 4 and rng.random() < 0.6:
            colon = np.zeros((_TALL, rng.randint(8, 16)), np.float32)
            colon[[19, 20, 21, 22, 33, 34, 35, 36], colon.shape[1] // 2 - 2 : colon.shape[1] // 2 + 2] = 1
            glyphs, text = [*glyphs[:2], colon, *glyphs[2:]], f"{text[:2]}:{text[2:]}"
        return _joined(glyphs, text)

    def _word(self, font: Path) -> Piece:
        rng = self._rng
        labels, words = _LABELS.split(), _WORDS.split()
        made_up = rng.choice(ascii_letters) + "".join(rng.choices(ascii_lowercase, k=rng.randint(1, 6)))
        word = rng.choice(
            [rng.choice(labels), rng.choice(labels), rng.choice(words), rng.choice(words), made_up]
        )
        text = rng.choice([word, word, word.lower(), word.upper()]) + rng.choice(["", ":", ": ", " "])
        text += self._digits(2) if text[-1] in ": " else ""
        return self._written(text, font if word.isascii() else self._chinese, word in labels)

    def _written(self, text: str, font: Path, is_label: bool = False) -> Piece:
        classes = "".join(
            symbol if symbol in "0123456789-/: " else LABEL if is_label else LETTER
            for symbol in text.replace(".", ":").replace("(", " ").replace(")", " ")
        )
        piece = _joined([_glyph(font, symbol) for symbol in text], classes, self._rng.randint(-1, 3))
        if self._rng.random() < 0.15:
            return piece._replace(ink=cv2.dilate(piece.ink, np.ones((2, 3), np.uint8)))
        return piece

    def _icon(self) -> Piece:
        rng = self._rng
        kind = rng.choice(["flag", "flag", "mine", "mine", "clock", "scribble", "emoji", "emoji", "emoji"])
        if kind == "emoji":
            symbol = rng.choice(_LABEL_EMOJI * 3 + _OTHER_EMOJI)
            return Piece(_emoji(self._emoji, symbol), [(10, 46, LABEL)] if symbol in _LABEL_EMOJI else [])
        ink, pen = np.zeros((_TALL, _TALL), np.float32), rng.randint(2, 6)
        if kind == "flag":
            pole, low = rng.randint(12, 20), rng.randint(24, 34)
            cv2.line(ink, (pole, 6), (pole, 50), 1, pen)
            cv2.line(ink, (pole - (foot := rng.choice([0, 5, 10])), 50), (pole + foot, 50), 1, pen)
            fly = rng.choice([[(46, (6 + low) // 2)]] * 2 + [[(46, 9), (46, low + 3)]])
            cv2.fillPoly(ink, [np.array([(pole, 6), *fly, (pole, low)])], 1)
            ink = ink[:, :: rng.choice([1, 1, 1, -1])].copy()
        elif kind == "mine":
            cv2.circle(ink, (28, 28), radius := rng.randint(13, 20), 1, -1)
            for turn in np.linspace(0, 2 * np.pi, rng.choice([6, 8, 8]), endpoint=False):
                spike = (28 + (radius + 6) * np.array([np.sin(turn), np.cos(turn)])).astype(int)
                cv2.line(ink, (28, 28), spike.tolist(), 1, pen)
            cv2.circle(ink, (23, 23), rng.choice([0, 3, 5]), 0, -1)
        elif kind == "clock":
            cv2.circle(ink, (28, 30), rng.randint(18, 23), 1, pen if (hollow := rng.random() < 0.7) else -1)
            hands = np.array([(28, 16), (28, 30), (rng.randint(18, 40), rng.randint(24, 38))])
            cv2.polylines(ink, [hands], False, int(hollow), 3)
            cv2.line(ink, (24, 4), (32, 4), rng.randint(0, 1), pen)
        else:
            corner, far = rng.randint(6, 18), rng.randint(38, 50)
            for _ in range(rng.randint(1, 3)):
                ends = [(rng.choice([corner, far]), rng.choice([corner, far])) for _ in range(2)]
                rng.choice([cv2.line, cv2.rectangle])(ink, *ends, 1, pen)
        return Piece(ink, [(10, 46, LABEL)] if kind in ("flag", "mine") else [])

    def _worn(self, strip: Pixels) -> Pixels:
        rng = self._rng
        if rng.random() < 0.3:
            strip = cv2.GaussianBlur(strip, (0, 0), rng.uniform(0.4, 0.9))
        if rng.random() < 0.45:
            packed = cv2.imencode(".jpg", strip, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)])[1]
            strip = cv2.imdecode(packed, cv2.IMREAD_COLOR)
        if rng.random() < 0.05:
            strip = cv2.cvtColor(cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return strip


def _paste(
    strip: Floats, ink: Floats, colour: tuple[int, ...], x: int, middle: float, width: int, height: float
) -> None:
    tall = round(_TALL * height / _DRAWN)
    small = cv2.resize(ink.astype(np.float32), (width, tall), interpolation=cv2.INTER_AREA)
    place = np.array([[1, 0, x], [0, 1, middle - tall / 2]])
    layer = cv2.warpAffine(small, place, (WIDTH, HEIGHT)).reshape(HEIGHT, WIDTH, -1)
    strip += layer[:, :, -1:] * ((layer[:, :, :3] if ink.ndim == 3 else np.float32(colour)) - strip)


def _mark(
    classes: NDArray[np.int64], left: float, right: float, middle: float, height: float, symbol: str
) -> None:
    """A symbol's class goes on its middle. Around that, and where it is cut off, any answer will do."""
    if symbol == " ":
        return
    across = np.abs((np.arange(classes.shape[1]) + 0.5) * CELL.x - (left + right) / 2)
    down = np.abs((np.arange(classes.shape[0]) + 0.5) * CELL.y - middle)[:, None]
    core, rim = (0.5, 0.6) if symbol in (LETTER, LABEL) else (0.2, 0.3)
    near = (across <= max(rim * (right - left), 1.5)) & (down <= max(0.3 * height, 3.5))
    classes[near & (classes == 0)] = IGNORED
    if left > -1 and right < WIDTH + 1:
        on_it = (across <= max(core * (right - left), 1)) & (down <= max(0.17 * height, 2))
        classes[on_it] = SYMBOLS.index(symbol)
