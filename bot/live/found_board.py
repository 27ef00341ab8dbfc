"""A board at its place on the desktop."""

from dataclasses import dataclass
from functools import cached_property

from bot.board.rules import Rule, Status
from bot.desktop.base import Desktop, Window
from bot.live.events import BoardFound
from bot.live.known_games import has_a_skin, is_browser, rule_of
from bot.live.learning_reader import LearningReader
from bot.live.window_position import WindowPosition
from bot.support.geometry import Box, CellMap, Point
from bot.support.images import Pixels
from bot.vision.grid.lattice import Lattice
from bot.vision.reader import BoardReader
from bot.vision.reading import Reading, VisionError
from bot.vision.unknown.board import UNKNOWN_SKIN


@dataclass(frozen=True)
class FoundBoard:
    """A board on the desktop. Its boxes and points are in the desktop's coordinates."""

    reader: BoardReader | LearningReader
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
    def lattice_in_area(self) -> Lattice:
        return self.reader.lattice.moved(-self.reader.area.x, -self.reader.area.y)

    @property
    def face(self) -> Point | None:
        face = self.reader.face
        return face and Point(face.x + self.origin.x, face.y + self.origin.y)

    @cached_property
    def pitch(self) -> int:
        return round(self.reader.grid.width / self.reader.width)

    @property
    def learner(self) -> LearningReader | None:
        return self.reader if isinstance(self.reader, LearningReader) else None

    @cached_property
    def is_unfamiliar(self) -> bool:
        """Whether its skin is no guide to the game. Any game can have the covered cells of a known one."""
        skin = self.reader.skin
        if self.learner or skin.name == UNKNOWN_SKIN:
            return True
        is_complete = self.reader.has_counter and (self.face or not is_browser(self.window))
        return not (skin.learned or is_complete or has_a_skin(self.window))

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

    def note_pointer(self, desktop: Desktop) -> None:
        """A reader that is learning cannot tell a lit cell by its look."""
        if self.learner:
            self.learner.pointer = self.cells.cell_at(desktop.pointer().point)

    def is_new_game(self, reading: Reading) -> bool:
        return self.learner.is_new_game(reading) if self.learner else reading.status is Status.READY

    def is_fresh_in(self, pixels: Pixels) -> bool:
        """Whether these pixels of `area` show a new game, beyond doubt."""
        reading = self.read(pixels, None)
        return reading is not None and not reading.doubtful and self.is_new_game(reading)

    def may_read_better(self, reading: Reading | None) -> bool:
        """Whether the same pixels may, once they have stood for longer."""
        return self.learner is not None and (reading is None or bool(reading.position.doubtful))

    def event(self, chosen: bool = True) -> BoardFound:
        return BoardFound(
            self.grid, self.reader.lattice.size, self.reader.skin.name, self.window.title, chosen
        )
