"""A board at its place on the desktop."""

from dataclasses import dataclass
from functools import cached_property

from bot.board.rules import Rule
from bot.desktop.base import Window
from bot.live.events import BoardFound
from bot.live.known_games import rule_of
from bot.live.window_position import WindowPosition
from bot.support.geometry import Box, CellMap, Point
from bot.support.images import Pixels
from bot.vision.reader import BoardReader
from bot.vision.reading import Reading, VisionError


@dataclass(frozen=True)
class FoundBoard:
    """A board on the desktop. Its boxes and points are in the desktop's coordinates."""

    reader: BoardReader
    origin: Point  # of the picture in which the reader found it
    location: WindowPosition

    @property
    def window(self) -> Window:
        return self.location.window

    @cached_property
    def area(self) -> Box:
        return self.reader.area.moved(*self.origin)

    @cached_property
    def grid(self) -> Box:
        return self.reader.grid.moved(*self.origin)

    @cached_property
    def cells(self) -> CellMap:
        return self.reader.cells.moved(*self.origin)

    @property
    def face(self) -> Point | None:
        face = self.reader.face
        return face and Point(face.x + self.origin.x, face.y + self.origin.y)

    @cached_property
    def pitch(self) -> int:
        return round(self.reader.grid.width / self.reader.width)

    @property
    def rule(self) -> Rule | None:
        """The first-click rule, if the skin or the window tells it."""
        return self.reader.skin.rule or rule_of(self.window)

    def read(self, pixels: Pixels, mines: int | None) -> Reading | None:
        """The pixels of `area`, taken on no trust. None if they cannot be read at all."""
        try:
            return self.reader.read(pixels, mines)
        except VisionError:
            return None

    def event(self, chosen: bool = True) -> BoardFound:
        return BoardFound(
            self.grid, self.reader.lattice.size, self.reader.skin.name, self.window.title, chosen
        )
