"""Finding a board on the desktop, waiting for one, and finding it again. Nothing here touches the mouse."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import TypeVar

from bot.desktop.base import Desktop, Window
from bot.desktop.capture import Screen
from bot.live.events import Reporter, Waiting
from bot.live.found_board import FoundBoard
from bot.live.frames import Pause
from bot.live.likeliest import likeliest_first
from bot.live.window_picture import without_own_windows
from bot.live.window_position import CLOSED, COVERED, LOCKED, DisturbedError, WindowPosition, window_around
from bot.support.errors import BadInputError, SweepbotError
from bot.support.geometry import Box, Point
from bot.support.language import _, sentences
from bot.vision.finder import require_boards
from bot.vision.reading import NoBoardError, ObscuredError, UnknownSkinError, VisionError

_REGION_MARGIN = 200  # a region may hold only the cells; the counter and the face lie around them
_WINDOW_MARGIN = 8
SEARCH_PAUSE = 0.2
_CLOSED_SECONDS = 3.0  # some games close their window only to open another

Found = TypeVar("Found")
Uncover = Callable[[Window], None]  # is offered the window of a board that is partly hidden


class BoardLostError(SweepbotError):
    """No board could be played within the time allowed."""

    def __init__(self, reason: str, waited: float | None = None) -> None:
        gave_up = _("Gave up after {seconds:g} s; --wait allows longer.").format(seconds=waited or 0)
        super().__init__(sentences(reason, None if waited is None else gave_up))
        self.reason = reason


class HiddenGameError(SweepbotError):
    """A game's guard against cheating, which we respect."""

    def __init__(self, window: Window) -> None:
        super().__init__(
            _(
                "The window {title!r} hides itself from screenshots, as some games do to prevent cheating. "
                "sweepbot respects that, and cannot see a game in it."
            ).format(title=window.title)
        )


@dataclass(frozen=True)
class BoardLocator:
    """Searches for up to `patience` seconds, reporting what it is waiting for."""

    screen: Screen
    desktop: Desktop
    report: Reporter
    pause: Pause
    patience: float

    def find(self, region: Box | None = None) -> FoundBoard:
        return self.find_all(region)[0]

    def find_all(self, region: Box | None, uncover: Uncover = lambda _window: None) -> list[FoundBoard]:
        """The boards in full view with their middle inside `region`, the one likeliest to be live first."""
        if region and not region.intersection(self.screen.bounds()).area:
            raise BadInputError(
                _(
                    "The region lies outside the desktop, which is {desktop}. "
                    "Correct --region, or leave it out."
                ).format(desktop=as_region(self.screen.bounds()))
            )
        found = self.keep_trying(lambda: self._search(region, uncover))
        boards = likeliest_first(found, self.screen, self.desktop, self.pause)
        for board in boards:
            self.report(board.event(chosen=board is boards[0]))
        return boards

    def find_again(self, lost: FoundBoard, since: float) -> FoundBoard:
        """One try at the same game's board, which was lost at `since` on the clock of `perf_counter`."""
        game = lost.window
        if box := self.desktop.box_of(game.handle):
            boards = [each for each in self._search(box) if each.window.handle == game.handle]
        elif perf_counter() - since < _CLOSED_SECONDS:
            boards = self._reopened(lost)
        else:
            raise BoardLostError(sentences(CLOSED, _("Open the game again, and start again.")))
        if not boards:
            raise DisturbedError(COVERED if box else CLOSED)
        # One window can hold two boards: take the one that lies where ours did in it.
        return min(boards, key=lambda board: _offset_between(board, lost))

    def _reopened(self, lost: FoundBoard) -> list[FoundBoard]:
        try:
            boards = self._search(lost.grid)
        except (VisionError, DisturbedError):
            return []
        game = lost.window
        return [each for each in boards if each.window.belongs_to(game) and each.window.title == game.title]

    def keep_trying(self, search: Callable[[], Found]) -> Found:
        since, told = perf_counter(), set()
        while True:
            try:
                return search()
            except (VisionError, DisturbedError) as trouble:
                why = self._hiding(trouble) or trouble
                reason = trouble_words(why)
                if perf_counter() - since > self.patience:
                    raise BoardLostError(reason, self.patience) from trouble
                if reason not in told:
                    told.add(reason)
                    self.report(Waiting(why, self.patience))
            self.pause(SEARCH_PAUSE)

    def _hiding(self, trouble: SweepbotError) -> SweepbotError | None:
        """A window that keeps out of screenshots may be why no board was seen."""
        hidden = self.desktop.hidden_from_capture() if isinstance(trouble, NoBoardError) else []
        return next((HiddenGameError(each) for each in hidden if each.process != os.getpid()), None)

    def _search(self, region: Box | None, uncover: Uncover = lambda _window: None) -> list[FoundBoard]:
        """At least one board in full view, or an error that says why there is none."""
        if self.desktop.is_locked():
            raise DisturbedError(LOCKED)
        bounds = self.screen.bounds()
        box = self._picture_for(region).intersection(bounds) if region else bounds
        if not box.area:
            raise NoBoardError

        def window_of(grid: Box) -> WindowPosition | None:
            return window_around(self.desktop, grid) if (region or box).contains(grid.centre) else None

        try:
            readers = require_boards(without_own_windows(self.screen.grab(box), box, self.desktop))
        except ObscuredError as error:
            grid = error.grid and error.grid.moved(box.x, box.y)
            if grid and (location := window_of(grid)):
                uncover(location.window)
            raise
        trouble: SweepbotError = NoBoardError()
        boards = []
        for reader in readers:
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
            raise DisturbedError(_("The board touches the edge of the screen. Move its window further in."))
        board.location.check_in_view(self.desktop, surround)
        # The window may have moved during the search, before its location was taken.
        board.reader.read(self.screen.grab(board.area))
        board.location.check_unmoved(self.desktop)
        return board


def trouble_words(trouble: SweepbotError, terminal: bool = True) -> str:
    """The vision speaks of pictures; here it is the screen."""
    if isinstance(trouble, UnknownSkinError):
        return sentences(
            _("There is a grid on screen in a skin that sweepbot cannot read."),
            _("Teach it: `sweepbot learn NAME`.") if terminal else None,
        )
    if isinstance(trouble, ObscuredError):
        return _("A board is only partly in view. Close what covers it, or move all of it onto the screen.")
    if isinstance(trouble, NoBoardError):
        return _("No Minesweeper board is in view. Open a game, and bring all of it to the front.")
    return str(trouble)


def as_region(box: Box) -> str:
    return ",".join(map(str, box))


def _offset_between(one: FoundBoard, other: FoundBoard) -> int:
    first, second = (board.grid.moved(-board.location.box.x, -board.location.box.y) for board in (one, other))
    return abs(first.x - second.x) + abs(first.y - second.y)
