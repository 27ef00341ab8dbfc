"""Finding a board on the desktop, waiting for one, and finding it again. Nothing here touches the mouse."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import TypeVar

from bot.board.rules import Cell, Rule
from bot.capture import Screen
from bot.desktop.base import Desktop, Window
from bot.errors import BadInputError, SweepbotError
from bot.geometry import Box, Point
from bot.images import Pixels
from bot.live.events import BoardFound, Reporter, Waiting
from bot.live.known_games import rule_of
from bot.live.waiting import Pause
from bot.live.window_position import CLOSED, COVERED, DisturbedError, WindowPosition, window_around
from bot.skin_store import keep_digits
from bot.vision.finder import require_boards
from bot.vision.reader import BoardReader
from bot.vision.reading import NoBoardError, ObscuredError, Reading, UnknownSkinError, VisionError

_REGION_MARGIN = 200  # a region may hold only the cells; the counter and the face lie around them
_WINDOW_MARGIN = 8
SEARCH_PAUSE = 0.2
_CLOSED_SECONDS = 3.0  # some games close their window only to open another
_NO_BOARD = "No Minesweeper board is in view. Open a game, and bring all of it to the front."

Found = TypeVar("Found")


class BoardLostError(SweepbotError):
    """No board could be played within the time allowed."""

    def __init__(self, reason: str, waited: float | None = None) -> None:
        super().__init__(
            reason if waited is None else f"{reason} Gave up after {waited:g} s; --wait allows longer."
        )
        self.reason = reason


@dataclass(frozen=True)
class FoundBoard:
    """A board on the desktop. Its boxes and points are in the desktop's coordinates."""

    reader: BoardReader
    origin: Point  # of the picture in which the reader found it
    location: WindowPosition

    @property
    def window(self) -> Window:
        return self.location.window

    @property
    def area(self) -> Box:
        return self.reader.area.moved(*self.origin)

    @property
    def grid(self) -> Box:
        return self.reader.grid.moved(*self.origin)

    @property
    def pitch(self) -> int:
        return round(self.reader.grid.width / self.reader.width)

    @property
    def face(self) -> Point | None:
        return self._on_desktop(self.reader.face) if self.reader.face else None

    @property
    def rule(self) -> Rule | None:
        """The first-click rule, if the skin or the window tells it."""
        return self.reader.skin.rule or rule_of(self.window)

    def cell_centre(self, cell: Cell) -> Point:
        return self._on_desktop(self.reader.cell_centre(cell))

    def _on_desktop(self, point: Point) -> Point:
        return Point(point.x + self.origin.x, point.y + self.origin.y)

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


@dataclass(frozen=True)
class BoardLocator:
    """Searches for up to `patience` seconds, reporting what it is waiting for."""

    screen: Screen
    desktop: Desktop
    report: Reporter
    pause: Pause
    patience: float

    def find(
        self, region: Box | None = None, uncover: Callable[[Window], None] = lambda _: None
    ) -> FoundBoard:
        """A board in full view, with its middle inside `region`. The one that has the keyboard goes first.

        `uncover` is offered the window of a board that is partly hidden.
        """
        if region and not region.intersection(self.screen.bounds()).area:
            raise BadInputError(
                f"The region lies outside the desktop, which is {as_region(self.screen.bounds())}. "
                "Correct --region, or leave it out."
            )
        boards = self.keep_trying(lambda: self._search(region, uncover))
        focused = self.desktop.focused()
        boards.sort(key=lambda board: board.window.handle != focused)
        for board in boards:
            self.report(board.event(chosen=board is boards[0]))
        return boards[0]

    def find_again(self, lost: FoundBoard, since: float) -> FoundBoard:
        """One try at the same game's board, which was lost at `since` on the clock of `perf_counter`."""
        game = lost.window
        if box := self.desktop.box_of(game.handle):
            boards = [each for each in self._search(box) if each.window.handle == game.handle]
        elif perf_counter() - since < _CLOSED_SECONDS:
            boards = self._reopened(lost)
        else:
            raise BoardLostError(f"{CLOSED} Open the game again, and start again.")
        if not boards:
            raise DisturbedError(COVERED if box else CLOSED)
        # One window can hold two boards: take the one that lies where ours did in it.
        return min(boards, key=lambda board: _offset_between(board, lost))

    def _reopened(self, lost: FoundBoard) -> list[FoundBoard]:
        try:
            return [each for each in self._search(lost.grid) if each.window.belongs_to(lost.window)]
        except (VisionError, DisturbedError):
            return []

    def keep_trying(self, search: Callable[[], Found]) -> Found:
        since, told = perf_counter(), set()
        while True:
            try:
                return search()
            except (VisionError, DisturbedError) as trouble:
                reason = trouble_words(trouble)
                if perf_counter() - since > self.patience:
                    raise BoardLostError(reason, self.patience) from trouble
                if reason not in told:
                    told.add(reason)
                    self.report(Waiting(trouble, self.patience))
            self.pause(SEARCH_PAUSE)

    def _search(
        self, region: Box | None, uncover: Callable[[Window], None] = lambda _: None
    ) -> list[FoundBoard]:
        """At least one board in full view, or an error that says why there is none."""
        bounds = self.screen.bounds()
        box = self._picture_for(region).intersection(bounds) if region else bounds
        if not box.area:
            raise NoBoardError

        def window_of(grid: Box) -> WindowPosition | None:
            return window_around(self.desktop, grid) if (region or box).contains(grid.centre) else None

        try:
            readers = require_boards(self.screen.grab(box))
        except ObscuredError as error:
            grid = error.grid and error.grid.moved(box.x, box.y)
            if grid and (location := window_of(grid)):
                uncover(location.window)
            raise
        trouble: SweepbotError = NoBoardError()
        boards = []
        for reader in readers:
            reader.on_new_tiles = keep_digits
            if location := window_of(reader.grid.moved(box.x, box.y)):
                try:
                    boards.append(self._verified(FoundBoard(reader, Point(box.x, box.y), location), bounds))
                except (VisionError, DisturbedError) as error:
                    trouble = error
                    uncover(location.window)
        if not boards:
            raise trouble
        return boards

    def _picture_for(self, region: Box) -> Box:
        """The region and its surroundings, but no piece of a board in a window next door."""
        box, location = region.grown(_REGION_MARGIN), window_around(self.desktop, region)
        return box.intersection(location.box.grown(_WINDOW_MARGIN)) if location else box

    def _verified(self, board: FoundBoard, bounds: Box) -> FoundBoard:
        # What is left in view of a larger board can pass for a whole small one, and would be solved wrongly.
        surround = board.grid.grown(board.pitch // 2).intersection(board.location.box)
        if surround.intersection(bounds) != surround:
            raise DisturbedError("The board touches the edge of the screen. Move its window further in.")
        board.location.check_in_view(self.desktop, surround)
        # The window may have moved during the search, before its location was taken.
        board.reader.read(self.screen.grab(board.area))
        board.location.check_unmoved(self.desktop)
        return board


def board_words(board: BoardFound) -> str:
    kind = f"{board.size} {board.skin}" if board.skin else board.size
    title = f" in {board.title.strip()!r}" if board.title else ""
    return f"the {kind} board{title} (--region={as_region(board.box)})"


def trouble_words(trouble: SweepbotError) -> str:
    """The vision speaks of pictures; here it is the screen."""
    if isinstance(trouble, UnknownSkinError):
        return (
            "There is a grid on screen in a skin that sweepbot cannot read. Teach it: `sweepbot learn NAME`."
        )
    if isinstance(trouble, ObscuredError):
        return "A board is only partly in view. Close what covers it, or move all of it onto the screen."
    return _NO_BOARD if isinstance(trouble, NoBoardError) else str(trouble)


def as_region(box: Box) -> str:
    return ",".join(map(str, box))


def _offset_between(one: FoundBoard, other: FoundBoard) -> int:
    first, second = (board.grid.moved(-board.location.box.x, -board.location.box.y) for board in (one, other))
    return abs(first.x - second.x) + abs(first.y - second.y)
