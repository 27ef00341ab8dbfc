"""Finding a board on the desktop, waiting for one, and finding it again. Nothing here touches the mouse."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import TypeVar

from bot.desktop.base import Desktop, Window
from bot.desktop.capture import Screen
from bot.live.events import Reporter, Waiting
from bot.live.found_board import FoundBoard
from bot.live.frames import Pause
from bot.live.fresh_boards import any_boards, goes_on, is_blank_table, learner_for
from bot.live.known_games import has_a_skin, is_browser, is_game_program, names_a_game
from bot.live.learning_reader import LearningReader
from bot.live.likeliest import likeliest_first
from bot.live.page_changes import shift_of
from bot.live.window_picture import windows_in_view, without_own_windows
from bot.live.window_position import CLOSED, COVERED, LOCKED, DisturbedError, WindowPosition, window_around
from bot.support.errors import BadInputError, SweepbotError
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _, sentences
from bot.vision.finder import require_boards
from bot.vision.reader import BoardReader
from bot.vision.reading import NoBoardError, ObscuredError, UnknownSkinError, VisionError

_REGION_MARGIN = 200  # a region may hold only the cells; the counter and the face lie around them
_WINDOW_MARGIN = 8
_PAGE_EDGE = 5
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
        found = self.keep_trying(lambda: self._search(region, uncover, is_vouched=bool(region)))
        boards = likeliest_first(found, self.screen, self.desktop, self.pause)
        for board in boards:
            self.report(board.event(chosen=board is boards[0]))
        return boards

    def find_again(self, lost: FoundBoard, since: float) -> FoundBoard:
        """One try at the same game's board, which was lost at `since` on the clock of `perf_counter`."""
        game = lost.window
        if box := self.desktop.box_of(game.handle):
            boards = self._search_window(lost, box)
        elif perf_counter() - since < _CLOSED_SECONDS:
            boards = self._reopened(lost)
        else:
            raise BoardLostError(sentences(CLOSED, _("Open the game again, and start again.")))
        if not boards:
            raise DisturbedError(COVERED if box else CLOSED)
        # One window can hold two boards: take the one that lies where ours did in it.
        return min(boards, key=lambda board: _offset_between(board, lost))

    def follow(self, board: FoundBoard) -> FoundBoard | None:
        """A board that is being learned, wherever its window or its page has taken it. None if it is gone."""
        box = self.desktop.box_of(board.window.handle)
        if not (box and board.learner and (seen := box.intersection(self.screen.bounds())).area):
            return None
        was, (view, corner) = board.location.box, board.learner.last_view
        area = board.area.moved(*corner)
        at = Point(area.x - was.x + box.x - seen.x, area.y - was.y + box.y - seen.y)
        if (shift := shift_of(view, self.screen.grab(seen), at)) is None:
            return None
        origin = Point(board.origin.x + box.x - was.x + shift.x, board.origin.y + box.y - was.y + shift.y)
        moved = replace(board, origin=origin, location=WindowPosition(board.window, box))
        moved.location.check_in_view(self.desktop, moved.grid)
        return moved if moved.area.intersection(self.screen.bounds()) == moved.area else None

    def _search_window(self, lost: FoundBoard, box: Box) -> list[FoundBoard]:
        """A game under way is known best to the reader that has followed it, as long as that can read it."""
        followed = self.follow(lost)
        try:
            found = self._search(box, is_vouched=lost.is_unfamiliar)
        except (VisionError, DisturbedError):
            if not followed:
                raise
            found = []
        ours = [each for each in found if each.window.handle == lost.window.handle]
        if not followed:
            return ours
        reading = followed.read(self.screen.grab(followed.area), None) if followed.grid == lost.grid else None
        is_astray = reading is not None and 2 * len(reading.doubtful) > reading.position.tiles.size

        def takes_over(board: FoundBoard) -> bool:
            if board.learner:
                return board.learner.began_fresh or is_astray
            return board.is_fresh_in(self.screen.grab(board.area))

        return list(filter(takes_over, ours)) or [followed]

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

    def _search(
        self, region: Box | None, uncover: Uncover = lambda _window: None, is_vouched: bool = False
    ) -> list[FoundBoard]:
        """At least one board in full view, or an error that says why there is none.

        A grid of an unknown look counts only in a window that is named as a game, unless it `is_vouched` for.
        """
        if self.desktop.is_locked():
            raise DisturbedError(LOCKED)
        bounds = self.screen.bounds()
        box = self._picture_for(region).intersection(bounds) if region else bounds
        if not box.area:
            raise NoBoardError

        def window_of(grid: Box) -> WindowPosition | None:
            return window_around(self.desktop, grid) if (region or box).contains(grid.centre) else None

        def may_be_a_game(grid: Box) -> bool:
            location = window_of(grid.moved(box.x, box.y))
            return location is not None and (is_vouched or names_a_game(location.window))

        image = without_own_windows(self.screen.grab(box), box, self.desktop)
        windows = list(map(self.desktop.describe, windows_in_view(self.desktop, box)))
        games = [each for each in windows if is_vouched or names_a_game(each)]
        try:
            readers = _boards_in(image, may_be_a_game, games)
        except NoBoardError:
            for window in windows:
                if window.owner and window.process != os.getpid():  # a dialog may hide all of a board
                    uncover(self.desktop.describe(window.owner))
            raise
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
                    board = FoundBoard(reader, Point(box.x, box.y), location)
                    is_vague = board.is_unfamiliar and not (reader.has_counter or may_be_a_game(reader.grid))
                    if is_vague and is_blank_table(image, reader.lattice):
                        raise UnknownSkinError
                    board = _learning(board, image)
                    boards.append(self._verified(board, bounds))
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
        pixels = self.screen.grab(board.area)
        if board.learner and not board.learner.is_unchanged(pixels):
            raise DisturbedError(_("The board is still moving."))
        board.reader.read(pixels)
        board.location.check_unmoved(self.desktop)
        return board


def _boards_in(
    image: Pixels, may_be_a_game: Callable[[Box], bool], games: list[Window]
) -> Sequence[BoardReader | LearningReader]:
    """A known game is left to the skins, unless it has a theme that none of them knows."""
    if all(map(has_a_skin, games)):
        try:
            return require_boards(image)
        except UnknownSkinError:
            if not games:
                raise
    return any_boards(image, may_be_a_game)


def _learning(board: FoundBoard, image: Pixels) -> FoundBoard:
    """With the reader that learns, where that is called for."""
    reader = board.reader
    if isinstance(reader, BoardReader):
        is_its_own = not board.is_unfamiliar and (reader.skin.learned or is_game_program(board.window))
        if is_its_own or not (learner := learner_for(reader, image, board.is_unfamiliar)):
            return board
        board = replace(board, reader=learner)
    window = board.location.box.moved(-board.origin.x, -board.origin.y)
    room = window.grown(-_PAGE_EDGE).intersection(reader.grid.grown(board.pitch // 3))
    is_at_the_edge = is_browser(board.window) and room.bottom < reader.grid.bottom + board.pitch // 3
    if is_at_the_edge or goes_on(image, reader.lattice):
        raise DisturbedError(
            _("The window cuts the board off. Enlarge the window, or zoom out, until all of it shows.")
        )
    return board


def trouble_words(trouble: SweepbotError, terminal: bool = True) -> str:
    """The vision speaks of pictures; here it is the screen."""
    if isinstance(trouble, UnknownSkinError):
        return sentences(
            _("There is a grid on screen in a look that sweepbot does not know."),
            _("If it is a game, start a new one there."),
            _("If its window is not named as a game, give --region too.") if terminal else None,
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
