"""Labelled screenshots, the ways in which people re-save them, and judging a reading against its label."""

import json
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from bot.board.position import Position, cells_of
from bot.support.images import Pixels, is_image, load_image
from bot.vision.reading import VisionError
from bot.vision.screenshot import read_screenshot

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures" / "screenshots"
CLASSIC = {"xp", "arbiter", "msx", "vienna", "clone", "meta", "online", "pygame"}
WITHOUT_COUNTER = {"win10", "google", "tatham", "gnome", "kmines", "phone", "other"}
SMALLEST_PITCH, LARGEST_PITCH = 12, 160


class Outcome(StrEnum):
    EXACT = "exact"  # every cell, the status and the counter, with no doubt but under the pointer
    RIGHT = "right"  # the same, but with more doubts
    DOUBTED = "doubted"  # nothing wrong without a doubt
    REFUSED = "refused"
    WRONG = "wrong"


class Shot(NamedTuple):
    name: str
    file: Path
    label: dict[str, Any]

    @property
    def look(self) -> str:
        return "classic" if self.label["look"] in CLASSIC else str(self.label["look"])

    @property
    def pitch(self) -> float:
        return float(self.label["grid"][2] / len(self.label["rows"][0]))

    @property
    def is_readable(self) -> bool:
        """Whether it shows a board of a built-in look, with square cells."""
        if self.label["rows"] is None:
            return False
        return bool(abs(self.label["grid"][3] / len(self.label["rows"]) / self.pitch - 1) < 0.05)

    @property
    def truth(self) -> Position:
        """With the total that the game states or its counter gives, if there is one."""
        position, counter = Position.from_rows(self.label["rows"]), self.label["counter"]
        return position.with_mines(
            self.label.get("mines") if counter is None else counter + int(position.flagged.sum())
        )

    def load(self) -> Pixels:
        return load_image(self.file)


def shots_in(folder: Path) -> Iterator[Shot]:
    for file in sorted(folder.iterdir()):
        if is_image(file) and file.with_suffix(".json").exists():
            yield Shot(file.stem, file, json.loads(file.with_suffix(".json").read_bytes()))


def scaled(image: Pixels, factor: float, method: int | None = None) -> Pixels:
    usual = cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, None, None, factor, factor, usual if method is None else method))


def compressed(image: Pixels, quality: int, suffix: str = ".jpg") -> Pixels:
    option = cv2.IMWRITE_JPEG_QUALITY if suffix == ".jpg" else cv2.IMWRITE_WEBP_QUALITY
    return np.asarray(cv2.imdecode(cv2.imencode(suffix, image, [option, quality])[1], cv2.IMREAD_COLOR))


def tinted(image: Pixels, gains: tuple[float, float, float], gamma: float = 1.0) -> Pixels:
    """`gains` are for red, green and blue."""
    curves = 255 * (np.arange(256)[:, None] / 255) ** gamma * gains[::-1]
    return np.asarray(cv2.LUT(image, curves.clip(0, 255).round().astype(np.uint8)[:, None]))


class Resaving(NamedTuple):
    """A change of scale (by a factor, or to a pitch), and then some other damage."""

    factor: float = 1.0
    pitch: float | None = None
    method: int | None = None
    damage: Callable[[Pixels], Pixels] = lambda image: image

    def apply(self, shot: Shot) -> Pixels | None:
        """None if the result would have a pitch outside the limits, or be needlessly large."""
        factor = self.pitch / shot.pitch if self.pitch else self.factor
        image = shot.load()
        if (
            not SMALLEST_PITCH <= round(shot.pitch * factor, 2) <= LARGEST_PITCH
            or image.size * factor**2 > 6e7
        ):
            return None
        return self.damage(image if factor == 1 else scaled(image, factor, self.method))


RESAVINGS = {
    "as it is": Resaving(),
    "pitch 12": Resaving(pitch=12),
    "pitch 13.7": Resaving(pitch=13.7, method=cv2.INTER_CUBIC),
    "125%": Resaving(1.25),
    "150% blocky": Resaving(1.5, method=cv2.INTER_NEAREST),
    "175%": Resaving(1.75, method=cv2.INTER_LANCZOS4),
    "pitch 64": Resaving(pitch=64),
    "pitch 160": Resaving(pitch=160, method=cv2.INTER_CUBIC),
    "JPEG 70": Resaving(damage=lambda image: compressed(image, 70)),
    "WebP 75": Resaving(damage=lambda image: compressed(image, 75, ".webp")),
    "pitch 12, JPEG 70": Resaving(pitch=12, damage=lambda image: compressed(image, 70)),
    "night light": Resaving(damage=lambda image: tinted(image, (1, 0.82, 0.6))),
    "HDR": Resaving(damage=lambda image: tinted(image, (1.15, 1.15, 1.15), gamma=0.8)),
    "dimmed": Resaving(damage=lambda image: tinted(image, (0.75, 0.75, 0.75), gamma=1.1)),
    "130%, warm, JPEG 75": Resaving(1.3, damage=lambda image: compressed(tinted(image, (1, 0.9, 0.75)), 75)),
}


def judge(image: Pixels, label: dict[str, Any]) -> tuple[Outcome, str]:
    """How the reading of a picture compares with its label, and where it differs.

    A label without rows stands for no whole board: it must be refused, or have an open side.
    """
    try:
        reading = read_screenshot(image)
    except VisionError as error:
        return (Outcome.EXACT, "") if label["rows"] is None else (Outcome.REFUSED, str(error))
    seen = reading.position
    if label["rows"] is None and seen.open_sides:
        return Outcome.EXACT, ""
    if label["rows"] is None or (truth := Position.from_rows(label["rows"])).tiles.shape != seen.tiles.shape:
        return Outcome.WRONG, f"{reading.skin}: {seen.width}x{seen.height} cells"
    pointer = {tuple(cell) for cell in label.get("pointer", [])}
    misread, doubts = set(cells_of(seen.tiles != truth.tiles)), set(reading.doubtful)
    wrong, doubted, right = (
        [f"{truth.rows[row][col]} as {seen.rows[row][col]} at {row},{col}" for row, col in sorted(cells)]
        for cells in (misread - doubts, misread & doubts - pointer, doubts - misread - pointer)
    )
    if reading.status != label["status"]:
        (doubted if doubts or seen.open_sides else wrong).append(f"status {reading.status}")
    if reading.counter != label["counter"] and (
        reading.counter is not None or label["look"] not in WITHOUT_COUNTER
    ):
        (doubted if reading.counter is None else wrong).append(f"counter {reading.counter}")
    for outcome, faults in (Outcome.WRONG, wrong), (Outcome.DOUBTED, doubted), (Outcome.RIGHT, right):
        if faults:
            return outcome, f"{reading.skin}: {len(faults)}: {'; '.join(faults[:3])}"
    return Outcome.EXACT, ""
