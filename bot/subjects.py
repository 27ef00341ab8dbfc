"""What a user hands over to be analysed: a picture or a text."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot.board.formats.text import read_position
from bot.board.position import Position
from bot.board.rules import Status
from bot.board.total import MineTotal
from bot.geometry import Box
from bot.images import Pixels, is_image, load_image


@dataclass(frozen=True)
class Subject:
    position: Position
    over: bool = False
    screenshot: tuple[Pixels, Box] | None = None  # with the box of its cells

    def without_total(self) -> "Subject":
        return replace(self, position=self.position.with_mines(None))


def from_file(file: Path, mines: int | None) -> Subject:
    if is_image(file):
        return from_picture(load_image(file), mines)
    position = read_position(file)
    total = MineTotal.decide(position.width, position.height, position.mines if mines is None else mines)
    return Subject(position.with_mines(total))


def from_picture(image: Pixels, mines: int | None) -> Subject:
    from bot.screenshot import read_screenshot  # a text needs no OpenCV

    reading = read_screenshot(image, mines)
    return Subject(reading.position, reading.status in (Status.WON, Status.LOST), (image, reading.grid))
