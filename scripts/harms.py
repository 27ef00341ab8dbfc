"""What befalls a screenshot on its way to us: it is cropped, partly hidden, drawn on, tilted, re-saved."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bot.support.geometry import Box
from bot.support.images import Pixels
from scripts.resaving import SMALLEST_PITCH, Shot, compressed, tinted

Colour = tuple[int, ...]
PAPERS = (255, 255, 255), (240, 240, 240), (200, 208, 212), (192, 192, 192), (30, 30, 30), (0, 0, 0)
PENS = (0, 0, 255), (36, 28, 237), (255, 0, 0), (0, 128, 0), (0, 0, 0), (0, 230, 255), (255, 255, 255)
ARROW = np.array([(0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (6, 11), (11, 11)])
_SURROUNDINGS = 5  # cells; more of the desktop would only cost time


@dataclass(frozen=True)
class Scene:
    """A picture, and where the cells of its board lie in it."""

    image: Pixels
    size: NDArray[np.intp]  # the board's width and height in cells
    placing: NDArray[np.float64]  # 3x3; takes (col, row, 1), from the board's corner, to (x, y, 1)

    @classmethod
    def of(cls, shot: Shot) -> "Scene":
        (x, y, width, height), rows = shot.label["grid"], shot.label["rows"]
        placing = np.array([[width / len(rows[0]), 0, x], [0, height / len(rows), y], [0, 0, 1]])
        scene = cls(shot.load(), np.array([len(rows[0]), len(rows)]), placing)
        return scene.cut(np.full(2, -_SURROUNDINGS), scene.size + _SURROUNDINGS)

    @property
    def pitch(self) -> float:
        return float(self.placing[0, 0])

    def pixel(self, place: NDArray[np.float64]) -> list[int]:
        return [round(value) for value in (self.placing @ [*place, 1])[:2]]

    def place(self, x: float, y: float) -> NDArray[np.float64]:
        return np.linalg.solve(self.placing, [x, y, 1])[:2]

    def cut(self, first: NDArray[np.float64], last: NDArray[np.float64]) -> "Scene":
        (left, top), (right, bottom) = np.maximum(self.pixel(first), 0), self.pixel(last)
        return self.moved(self.image[Box(left, top, right - left, bottom - top).slices], -left, -top)

    def moved(self, image: Pixels, dx: int, dy: int) -> "Scene":
        return self.mapped(image, np.array([[1, 0, dx], [0, 1, dy]]))

    def mapped(self, image: Pixels, matrix: NDArray[np.float64]) -> "Scene":
        return Scene(image.copy(), self.size, np.vstack([matrix, [0, 0, 1]]) @ self.placing)

    def stretched(self, across: float, down: float, method: int) -> "Scene":
        image = cv2.resize(self.image, None, None, across, down, method)
        return self.mapped(image, np.array([[across, 0, 0], [0, down, 0]]))


def crop(scene: Scene, rng: Generator) -> Scene:
    """Along the lines between cells or through cells, and at times pasted on a plain page."""
    size = rng.integers(5, scene.size + 1)
    first = rng.integers(0, scene.size - size + 1) * (rng.random(2) < 0.7)
    last = first + size
    if rng.random() < 0.6:
        first, last = first - rng.random(2), last + rng.random(2)
    scene = scene.cut(first - 3 * (first <= 0), last + 3 * (last >= scene.size))
    if rng.random() < 0.2:
        page = cv2.copyMakeBorder(scene.image, *[40] * 4, cv2.BORDER_CONSTANT, value=_pick(PAPERS, rng))
        return scene.moved(page, 40, 40)
    return scene


def crop_on_a_page(scene: Scene, rng: Generator) -> Scene:
    """Cut along the lines between cells, so that no cut shows."""
    size = rng.integers(5, scene.size + 1)
    first = rng.integers(0, scene.size - size + 1)
    scene, margin = scene.cut(first, first + size), int(rng.integers(20, 120))
    page = cv2.copyMakeBorder(scene.image, *[margin] * 4, cv2.BORDER_CONSTANT, value=_pick(PAPERS, rng))
    return scene.moved(page, margin, margin)


def box(scene: Scene, rng: Generator) -> Scene:
    """Filled with paper or with one of the picture's own colours; half of them fit the cells exactly."""
    first, size = _somewhere(scene, rng), rng.uniform(0.6, 3.2, 2)
    if rng.random() < 0.5:
        first, size = first.round(), size.round()
    own = scene.image[*np.clip(scene.pixel(_somewhere(scene, rng)), 0, min(scene.image.shape[:2]) - 1)[::-1]]
    colour = _pick(PAPERS, rng) if rng.random() < 0.6 else tuple(own.tolist())
    corners = scene.pixel(first), [value - 1 for value in scene.pixel(first + size)]
    image = cv2.rectangle(scene.image.copy(), *corners, colour, cv2.FILLED)
    return replace(scene, image=cv2.rectangle(image, *corners, (90, 90, 90)) if rng.random() < 0.3 else image)


def pen(scene: Scene, rng: Generator) -> Scene:
    """Rings, strokes and marks written in cells, in ink or with a highlighter."""
    image, colour = scene.image.copy(), _pick(PENS, rng)
    width = max(round(scene.pitch * rng.uniform(0.06, 0.2)), 1)
    kind, mark = rng.integers(3), str(rng.choice(list("xXo?!1238*.")))
    for _ in range(rng.integers(1, 6 if kind == 2 else 3)):
        place = _somewhere(scene, rng)
        if kind == 0:
            radii = (scene.pitch * rng.uniform(0.3, 2.5, 2)).astype(int).tolist()
            cv2.ellipse(image, scene.pixel(place), radii, 0, 0, 360, colour, width, cv2.LINE_AA)
        elif kind == 1:
            stroke = [scene.pixel(point) for point in place + rng.normal(0, 1.2, (4, 2)).cumsum(axis=0)]
            cv2.polylines(image, [np.array(stroke)], False, colour, width, cv2.LINE_AA)
        else:
            foot, font = scene.pixel(place.round() + np.array([0.25, 0.8])), cv2.FONT_HERSHEY_SIMPLEX
            cv2.putText(image, mark, foot, font, scene.pitch / 38, colour, width, cv2.LINE_AA)
    opacity = 0.45 if rng.random() < 0.2 else 1
    return replace(scene, image=cv2.addWeighted(image, opacity, scene.image, 1 - opacity, 0))


def dot(scene: Scene, rng: Generator) -> Scene:
    """A dab of the pen in a cell or two, red most often."""
    image, colour = scene.image.copy(), _pick(PENS[:2] if rng.random() < 0.6 else PENS, rng)
    for _ in range(rng.integers(1, 4)):
        place = rng.integers(scene.size) + rng.normal(0.5, 0.08, 2)
        radius = max(round(scene.pitch * rng.uniform(0.1, 0.33)), 1)
        cv2.circle(image, scene.pixel(place), radius, colour, cv2.FILLED, cv2.LINE_AA)
    return replace(scene, image=image)


def highlighter(scene: Scene, rng: Generator) -> Scene:
    """A wash of colour over some cells, which stay legible."""
    image, colour = scene.image.copy(), rng.permutation([255, rng.integers(256), rng.integers(90)]).tolist()
    for _ in range(rng.integers(1, 7)):
        first = rng.integers(scene.size) + rng.normal(0, 0.1, 2) * (rng.random() < 0.4)
        last = first + rng.permutation([1, rng.choice([1, 1, 2, 3, 5])])
        cv2.rectangle(
            image, scene.pixel(first), np.subtract(scene.pixel(last), 1).tolist(), colour, cv2.FILLED
        )
    opacity = rng.uniform(0.15, 0.5)
    return replace(scene, image=cv2.addWeighted(image, opacity, scene.image, 1 - opacity, 0))


def confetti(scene: Scene, rng: Generator) -> Scene:
    image = scene.image.copy()
    for _ in range(rng.integers(5, 40)):
        corners = _somewhere(scene, rng) + rng.normal(0, 0.15, (4, 2))
        cv2.fillPoly(
            image, [np.array([scene.pixel(each) for each in corners])], rng.integers(256, size=3).tolist()
        )
    return replace(scene, image=image)


def pointer(scene: Scene, rng: Generator) -> Scene:
    outline = [(ARROW * rng.uniform(1, 2) + scene.pixel(_somewhere(scene, rng))).astype(np.int32)]
    fill, line = rng.permutation([(255, 255, 255), (0, 0, 0)]).tolist()
    image = cv2.polylines(cv2.fillPoly(scene.image.copy(), outline, fill), outline, True, line)
    return replace(scene, image=image)


def tooltip(scene: Scene, rng: Generator) -> Scene:
    text = str(rng.choice(["12%", "3", "Row 4, col 11", "Safe", "0.25"]))
    (x, y), font = scene.pixel(_somewhere(scene, rng)), cv2.FONT_HERSHEY_SIMPLEX
    corners = (x, y), (x + cv2.getTextSize(text, font, 0.45, 1)[0][0] + 8, y + 20)
    paper = _pick([(225, 255, 255), *PAPERS[:3]], rng)
    image = cv2.rectangle(cv2.rectangle(scene.image.copy(), *corners, paper, cv2.FILLED), *corners, (0, 0, 0))
    return replace(scene, image=cv2.putText(image, text, (x + 4, y + 15), font, 0.45, 0, 1, cv2.LINE_AA))


def tilt(scene: Scene, rng: Generator) -> Scene:
    height, width = scene.image.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-1, 1) * rng.choice([0.5, 2.5]), 1)
    turn[:, 2] += 30
    paper = _pick(PAPERS, rng)
    return scene.mapped(cv2.warpAffine(scene.image, turn, (width + 60, height + 60), borderValue=paper), turn)


def squash(scene: Scene, rng: Generator) -> Scene:
    return scene.stretched(*rng.permutation([1, rng.uniform(1.02, 1.3)]), cv2.INTER_CUBIC)


def grey(scene: Scene, rng: Generator) -> Scene:
    drained = cv2.cvtColor(cv2.cvtColor(scene.image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    share = rng.choice([1, 1, 0.5])
    return replace(scene, image=cv2.addWeighted(drained, share, scene.image, 1 - share, 0))


def resave(scene: Scene, rng: Generator) -> Scene:
    """Any of a new size, another tone, and compression."""
    if rng.random() < 0.6:
        factor = rng.uniform(SMALLEST_PITCH + 2, 40) / scene.pitch
        enlarging = int(rng.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_NEAREST_EXACT]))
        scene = scene.stretched(factor, factor, cv2.INTER_AREA if factor < 1 else enlarging)
    image = scene.image
    if rng.random() < 0.25:
        warmth, light = rng.uniform(0, 0.3), rng.uniform(0.8, 1.1)
        image = tinted(image, (light, light * (1 - 0.45 * warmth), light * (1 - warmth)))
    if rng.random() < 0.7:
        image = compressed(image, int(rng.integers(60, 95)), str(rng.choice([".jpg", ".jpg", ".webp"])))
    return replace(scene, image=image)


Harm = Callable[[Scene, Generator], Scene]
HARMS: dict[str, Harm] = {
    harm.__name__: harm
    for harm in (
        crop,
        crop_on_a_page,
        box,
        pen,
        dot,
        highlighter,
        confetti,
        pointer,
        tooltip,
        tilt,
        squash,
        grey,
        resave,
    )
}


def _somewhere(scene: Scene, rng: Generator) -> NDArray[np.float64]:
    """On the board, or a little above it, where the counter is."""
    return rng.uniform((-0.5, -2.5), scene.size - 0.5)


def _pick(colours: list[Colour] | tuple[Colour, ...], rng: Generator) -> Colour:
    return colours[rng.integers(len(colours))]
