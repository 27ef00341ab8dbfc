"""What `analyze` is given: a picture or a text, and how far its mine total can be trusted."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot.board.formats.text import read_position
from bot.board.position import Position
from bot.board.rules import Cell, Status, standard_total
from bot.board.total import TotalSource
from bot.geometry import Box
from bot.images import Pixels, is_image, load_image


@dataclass(frozen=True)
class Subject:
    position: Position
    total_source: TotalSource
    doubtful: tuple[Cell, ...] = ()
    over: bool = False
    screenshot: tuple[Pixels, Box] | None = None  # with the box of its cells

    def without_total(self) -> "Subject":
        return replace(self, position=self.position.with_mines(None), total_source=TotalSource.UNKNOWN)


def from_file(file: Path, mines: int | None) -> Subject:
    if is_image(file):
        return from_picture(load_image(file), mines)
    position = read_position(file)
    given = position.mines if mines is None else mines
    if given is not None:
        return Subject(position.with_mines(given), TotalSource.GIVEN)
    assumed = standard_total(position.width, position.height)
    return Subject(position.with_mines(assumed), TotalSource.ASSUMED if assumed else TotalSource.UNKNOWN)


def from_picture(image: Pixels, mines: int | None) -> Subject:
    from bot.screenshot import read_screenshot

    reading = read_screenshot(image, mines)
    position, over = reading.position, reading.status in (Status.WON, Status.LOST)
    subject = Subject(position, reading.total_source, reading.doubtful, over, (image, reading.grid))
    # The counter leaves out the flags, and a doubtful cell may be one. A standard total bears it out.
    is_unusual = position.mines != standard_total(position.width, position.height)
    if reading.doubtful and reading.total_source is TotalSource.COUNTER and is_unusual:
        return subject.without_total()
    return subject
