"""Numbers in any font or in lamps, found and read by the model that `scripts.train_numbers` makes."""

import re
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.support.geometry import Box, Point
from bot.support.images import Pixels

WEIGHTS = Path(__file__).with_name("numbers.onnx")
LETTER, LABEL = "a", "m"  # a label is a flag, a mine, or a letter of a word for them
SYMBOLS = f" 0123456789-/:{LETTER}{LABEL}"
CELL = Point(2, 4)  # the model answers once for so many pixels
USUAL_HEIGHT = 16  # of digits, as the model reads them best; it finds those within half an octave
_DIGITS = slice(1, 11)
_VIEWS = 13, 15, 18  # a line is read at these heights, and the answers are pooled
_STEPS = 12  # along a line, to a height
_FAINT, _SURE = 0.3, 0.75  # chances: that a symbol is there, and that it is read right
_SPACE = 1.12  # in heights from middle to middle: symbols further apart are in different words
_FEWEST_ROWS = 6  # of pixels in a digit
_CONTRAST = 25  # grey levels
_LABEL_REACH, _MOST_LINES = 4, 12  # heights; and the lines that are read, since each takes milliseconds
_REACH, _SMALLEST = 5, 0.25  # in cells: from the grid to a number, and a digit's height
_NUMBER = re.compile(r"(?<![^ :])(?<!\d:)(0*-+)?(\d{1,4})(?: ?/ ?(\d{1,4}))?(?![^ :]|:\d| /)")
_ONE_AT_A_TIME = Lock()

Floats = NDArray[np.float32]


class Number(NamedTuple):
    """A whole number that stands by itself: no clock's reading, and no part of a word."""

    value: int
    box: Box
    digits: int
    out_of: int | None  # 10 in 3/10
    labelled: bool  # as a count of mines or flags

    @property
    def room(self) -> Box:
        """With room for any other value."""
        x, y, width, height = self.box
        return Box(x - height, y, width + 2 * height, height).grown(height * 2 // 3)

    @classmethod
    def in_room(cls, room: Box) -> "Number":
        """A stand-in for the number that had this room."""
        x, y, width, height = room.grown(-(room.height * 2 // 7))
        return cls(0, Box(x + height, y, max(width - 2 * height, 1), height), 0, None, False)

    def read_again(self, image: Pixels) -> "Number | None":
        """What stands in its place now; None if that is in doubt."""
        found = [each for each in _read_line(image, self.box, 2) if each.box.intersection(self.room).area]
        return found[0] if len(found) == 1 else None


class _Symbol(NamedTuple):
    text: str
    x: float
    chance: float  # for a letter, that it is part of a label


def numbers_in_room(room: Pixels) -> list[Number]:
    """What stands now in a number's room. It is looked for in its old place first."""
    box = Box(0, 0, room.shape[1], room.shape[0])
    again = (old := Number.in_room(box)).read_again(room)
    return [again] if again else numbers_in(room, [box], old.box.height / 2**0.5)


def numbers_near(image: Pixels, grid: Box, pitch: float) -> list[Number]:
    """Those on all four sides of a board's cells."""
    outer = grid.grown(reach := round(_REACH * pitch))
    zones = [outer._replace(y=y, height=reach) for y in (outer.y, grid.bottom)]
    zones += [grid._replace(x=x, width=reach) for x in (outer.x, grid.right)]
    return numbers_in(image, zones, _SMALLEST * pitch)


def numbers_in(image: Pixels, zones: list[Box], smallest: float) -> list[Number]:
    """Those whose middle lies in a zone, from `smallest` pixels high up. Of many, the plainest."""
    zones = [zone.intersection(Box(0, 0, image.shape[1], image.shape[0])) for zone in zones]
    height = max(smallest, _FEWEST_ROWS) * 2**0.5
    parts = [part for zone in zones for part in _busy_parts(image, zone, round(height))]
    lines = [
        line
        for _chance, line in nlargest(_MOST_LINES, chain(*(_lines(image, each, height) for each in parts)))
    ]
    numbers: list[Number] = []
    # The longest first, since a part of a number may pass for a smaller one.
    for line in sorted(lines, key=lambda box: -box.width):
        if not any(each.box.contains(line.centre) for each in numbers):
            numbers += [
                number
                for number in _read_line(image, line, 2 * _LABEL_REACH)
                if number.box.intersection(line).area
                and any(zone.contains(number.box.centre) for zone in zones)
                if not any(each.box.intersection(number.box).area for each in numbers)
            ]
    return sorted(numbers, key=lambda number: number.box)


def _busy_parts(image: Pixels, zone: Box, margin: int) -> list[Box]:
    """Those with corners or curves. To pass over plain grounds and frames saves most of the time."""
    if not zone.area:
        return []
    grey = cv2.cvtColor(image[zone.slices], cv2.COLOR_BGR2GRAY)
    step = max(margin // (USUAL_HEIGHT // 2), 2)  # large digits have soft edges
    wide = np.pad(grey, (step, 0), "edge").astype(np.int16)
    across = wide[:, step:] - wide[:, :-step]
    corners = np.abs(across[step:] - across[:-step]) > _CONTRAST
    busy = cv2.dilate(corners.view(np.uint8), np.ones((margin + 1, 2 * margin + 1), np.uint8))
    boxes = (
        Box(*cv2.boundingRect(each))
        for each in cv2.findContours(busy, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    )
    return [box.moved(zone.x, zone.y) for box in boxes if box.height > min(1.4 * margin, zone.height - 1)]


def _lines(image: Pixels, zone: Box, height: float) -> Iterator[tuple[float, Box]]:
    """Where digits seem to stand, and how plainly. They are sought at that height, and each double of it."""
    while height <= 1.2 * min(zone.width, zone.height):
        zoom = USUAL_HEIGHT / height
        chances, octaves = _answers(_view(image, zone, zoom))
        digit = chances[:, :, _DIGITS].sum(axis=2) * (np.abs(octaves) < 0.75)
        seen = (digit > _FAINT).astype(np.uint8)
        count, groups = cv2.connectedComponents(
            cv2.dilate(seen, np.ones((1, USUAL_HEIGHT // CELL.x), np.uint8))
        )
        rows, cols = np.nonzero(seen)
        for group in range(1, count):
            own = groups[rows, cols] == group
            tall = height * 2 ** octaves[rows[own], cols[own]].mean()
            middle = zone.y + (rows[own].mean() + 0.5) * CELL.y / zoom
            left, right = (zone.x + (col + 0.5) * CELL.x / zoom for col in (cols[own].min(), cols[own].max()))
            yield tall * digit[rows[own], cols[own]].max() ** 4, _box(left, right, middle, tall)
        height *= 2


def _read_line(image: Pixels, line: Box, margin: int) -> list[Number]:
    """The numbers on a line, as far as `margin` times its height to either side."""
    left = min(max(line.x - margin * line.height, -line.height), line.x)
    right = max(min(line.right + margin * line.height, image.shape[1] + line.height), line.right)
    strip = line.grown(round(0.7 * line.height))._replace(x=left, width=right - left)
    xs = np.arange(strip.x, strip.right, line.height / _STEPS)
    own = (line.x <= xs) & (xs < line.right)
    views, misfits = [], []
    for height in _VIEWS:
        zoom = height / line.height
        chances, octaves = _answers(_view(image, strip, zoom))
        columns = ((xs - strip.x) * zoom / CELL.x).astype(int).clip(max=chances.shape[1] - 1)
        digit = chances[:, columns[own], _DIGITS].max(axis=2) + 1e-6
        row = (top := len(digit) // 3) + digit[top:-top].sum(axis=1).argmax()
        views.append(chances[row, columns])
        misfits.append(
            np.average(octaves[row, columns[own]], weights=digit[row]) - np.log2(height / USUAL_HEIGHT)
        )
    if abs(np.mean(misfits)) > _FAINT:
        return []  # digits of another height would be parted in the wrong places
    return list(_numbers(_symbols(np.array(views), xs), line))


def _symbols(views: Floats, xs: NDArray[np.float64]) -> list[_Symbol]:
    """A faint one is kept, so that its number is in doubt and not cut short. Words go by their columns."""
    chances, symbols = views.mean(axis=0), []
    marks = cv2.blur(chances[:, 1:-2].sum(axis=1, keepdims=True), (1, 3))[:, 0]
    free = np.ones(len(xs), np.bool_)
    for peak in np.argsort(-marks)[: np.count_nonzero(marks > _FAINT)]:
        if free[peak]:
            near = views[:, max(peak - 1, 0) : peak + 2]
            votes = near[:, :, 1:].sum(axis=(0, 1))
            kind = int(votes[:-2].argmax())
            # Its share of the votes, if most views see anything there.
            chance = min(votes[kind] / votes.sum(), _SURE + np.median(1 - near[:, :, 0].min(axis=1)) - 0.5)
            symbols.append(_Symbol(SYMBOLS[kind + 1], xs[peak], chance))
            half = _STEPS // 3 if SYMBOLS[kind + 1] not in "/:" else _STEPS // 5
            free[max(peak - half, 0) : peak + half + 1] = False
    letters = cv2.erode((free & (chances[:, -2:].sum(axis=1) > 0.5)).astype(np.uint8), np.ones((3, 1)))
    for place in np.flatnonzero(letters):
        letter, label = chances[place, -2:]
        symbols.append(_Symbol(LETTER, xs[place], label / (letter + label)))
    return sorted(symbols, key=lambda symbol: symbol.x)


def _numbers(symbols: list[_Symbol], line: Box) -> Iterator[Number]:
    spaced: list[_Symbol] = []
    for symbol in symbols:
        # A word's letters are marked up to their edges.
        reach = _SPACE / 1.5 if spaced and LETTER in (symbol.text, spaced[-1].text) else _SPACE
        if spaced and symbol.x - spaced[-1].x > reach * line.height:
            spaced.append(symbol._replace(text=" ", chance=1))
        spaced.append(symbol)
    text = "".join(symbol.text for symbol in spaced)
    for match in _NUMBER.finditer(text):
        own = spaced[match.start() : match.end()]
        if min(symbol.chance for symbol in own) >= _SURE:
            box = _box(own[0].x, own[-1].x, line.y + line.height / 2, line.height)
            value, out_of = int(match[2]) * (-1 if match[1] else 1), int(match[3]) if match[3] else None
            digits = len((match[1] or "").replace("--", "-")) + len(match[2])
            yield Number(value, box, digits, out_of, _is_labelled(spaced, text, match, line.height))


def _is_labelled(symbols: list[_Symbol], text: str, number: re.Match[str], height: int) -> bool:
    """Whether a label stands next to the number, and clearly nearer to it than to any other."""
    for label in re.finditer(f"{LETTER}{{4,}}:?", text):
        if np.mean([symbol.chance for symbol in symbols[label.start() : label.end()]]) < _SURE:
            continue
        first, last = symbols[label.start()].x, symbols[label.end() - 1].x
        before = re.search(r"(?<![:\d])\d*(\d) ?$", text[: label.start()]) if ":" not in label[0] else None
        after = re.compile(r" ?:? ?([-\d])(?!\d*:\d)").match(text, label.end())
        gaps = {before.start(1): first - symbols[before.start(1)].x} if before else {}
        gaps |= {after.start(1): symbols[after.start(1)].x - last} if after else {}
        for place, gap in gaps.items():
            is_nearest = all(1.5 * gap < other for rival, other in gaps.items() if rival != place)
            if number.start() <= place < number.end() and is_nearest and gap < _LABEL_REACH * height:
                return True
    return False


def _box(first: float, last: float, middle: float, height: float) -> Box:
    """Around symbols whose middles lie from `first` to `last`."""
    left, right = first - height / 4, last + height / 4
    return Box(round(left), round(middle - height / 2), round(right - left), round(height))


def _view(image: Pixels, box: Box, zoom: float) -> Pixels:
    """The box, scaled. Past the picture's edge its last pixels are repeated."""
    beyond = -box.y, box.bottom - image.shape[0], -box.x, box.right - image.shape[1]
    top, bottom, left, right = (max(each, 0) for each in beyond)
    part = cv2.copyMakeBorder(image[box.slices][..., :3], top, bottom, left, right, cv2.BORDER_REPLICATE)
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=method))


def _answers(pixels: Pixels) -> tuple[Floats, Floats]:
    """For each CELL of pixels: the chance of each of SYMBOLS, and its height in octaves from the usual."""
    with _ONE_AT_A_TIME:
        (model := _model()).setInput(cv2.dnn.blobFromImage(pixels, 1 / 128, mean=(128, 128, 128)))
        out = model.forward()[0].transpose(1, 2, 0)
        out = out.reshape(len(out), -1, len(SYMBOLS) + 1).copy()
    odds = np.exp(out[:, :, :-1].clip(-60, 60))
    return odds / odds.sum(axis=2, keepdims=True), out[:, :, -1]


@cache
def _model() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))  # OpenCV cannot open a Chinese path
