"""One game's window: keeping sight of its board, reading it, and every click and key that it gets."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.board.position import Position
from bot.desktop.base import Button
from bot.live.dialogs import Dialogs
from bot.live.events import Waiting
from bot.live.found_board import FoundBoard
from bot.live.frame_checks import flaw_in
from bot.live.frames import FrameSource, polls
from bot.live.guarded_input import GuardedInput
from bot.live.known_games import is_browser, is_game_program, names_a_game
from bot.live.locator import SEARCH_PAUSE, BoardLocator, BoardLostError, HiddenGameError
from bot.live.restart import Way
from bot.live.stop import StopGuard
from bot.live.trusted_reader import Expectation, TrustedReader
from bot.live.window_picture import window_picture
from bot.live.window_position import COVERED, DisturbedError, WindowPosition
from bot.support.errors import SweepbotError
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _
from bot.vision.reading import Reading, VisionError

_LATE_POP_UP_SECONDS = 1.0
_ALERT_WAKES_SECONDS, _ALERT_GOES_SECONDS = 0.7, 3.0  # a browser ignores clicks on a new dialog
_SPOILED_CELLS = 6
_DEALT_SECONDS = 0.25  # a page that has just loaded may yet shift
_NO_DIGITS = str.maketrans("", "", "0123456789")
MAY_BE_A_PICTURE = _("This board is finished, and may be only a picture. Please start a new game.")


class _BoardShiftedError(SweepbotError):
    """The board has been found at another place in its window, and must be read anew."""


class GameWindow:
    """`board` is where it was last found, which is no proof of a game. Without `guarded` it only looks."""

    def __init__(self, locator: BoardLocator, board: FoundBoard, guarded: GuardedInput | None = None) -> None:
        self.locator, self.desktop, self.report = locator, locator.desktop, locator.report
        self._guarded = guarded
        self._troubled_since: float | None = None
        self._told, self.clicks_sent = False, 0
        self.board = board
        self._reader: TrustedReader | None = None
        self._meet()

    # Where it is

    @property
    def is_open(self) -> bool:
        return self.desktop.box_of(self.board.window.handle) is not None

    def check_unmoved(self) -> None:
        self.board.location.check_unmoved(self.desktop)

    def covers(self, area: Box) -> Collection[Box]:
        return self.board.location.covers(self.desktop, area).values()

    def move_along(self) -> bool:
        """If the window has only moved, so has the board, and it needs no search."""
        board, was = self.board, self.board.location.box
        box = self.desktop.box_of(board.window.handle)
        if not box or box == was or (box.width, box.height) != (was.width, was.height):
            return False
        origin = Point(board.origin.x + box.x - was.x, board.origin.y + box.y - was.y)
        self._use(replace(board, origin=origin, location=WindowPosition(board.window, box)))
        return True

    def find_again(self, lost_at: float) -> None:
        self._use(self.locator.find_again(self.board, lost_at))

    def recover(self, trouble: DisturbedError) -> None:
        """Try once to find the board again. Raises when time is up."""
        wait = self.locator.patience
        self.stop.free_mouse()
        if self._troubled_since is None:  # most pass at once, and are not worth a notice
            self._troubled_since, self._told = perf_counter(), False
        elif perf_counter() - self._troubled_since > wait:
            raise BoardLostError(str(trouble), wait)
        elif not self._told:
            self.report(Waiting(trouble, wait))
            self._told = True
        self.stop.pause(SEARCH_PAUSE)
        with suppress(VisionError, DisturbedError):
            self.find_again(self._troubled_since)

    # What it shows

    @property
    def frames(self) -> FrameSource:
        return FrameSource(self.locator.screen, self.board.area, self.locator.pause)

    @property
    def reader(self) -> TrustedReader:
        locator = self.locator
        self._reader = self._reader or TrustedReader(locator.screen, self.desktop, self.board, locator.pause)
        return self._reader

    def read(self, expected: Expectation) -> Reading:
        """A trusted reading, with the mouse the bot's from then on."""
        while True:
            with suppress(_BoardShiftedError):
                reading = self.reader.settle(
                    expected, self.move_off_the_cells, lambda: self._find_cause(expected)
                )
                if not self.stop.take_mouse():  # waiting for the user to let go makes a reading stale
                    return reading

    @property
    def is_unfamiliar(self) -> bool:
        return self.board.is_unfamiliar

    def shows_fresh_board(self) -> bool:
        """Whether it does so in its old place, going by one grab."""
        return self.board.is_fresh_in(self.frames.grab())

    def fresh_board(self, seconds: float, mines: int | None) -> Reading | None:
        """A trusted reading of a new game, if one comes up anywhere in the window within that time."""
        for _waited in polls(lambda _rest: self.stop.pause(SEARCH_PAUSE), seconds):
            if self.dialogs.front():
                raise DisturbedError(COVERED)
            learner = self.board.learner
            if not (learner and learner.began_fresh and self.shows_fresh_board()):
                with suppress(VisionError, DisturbedError):
                    self.find_again(perf_counter())
            if self.shows_fresh_board():
                self.stop.pause(_DEALT_SECONDS)
                if self.shows_fresh_board() and self.board.is_new_game(
                    reading := self.read(Expectation(mines=mines))
                ):
                    return reading
        return None

    def read_partly(self, mines: int | None) -> Reading | None:
        """What can be seen of a board that is partly covered, or None if it is no longer there."""
        with suppress(DisturbedError):
            self.check_unmoved()
            if not (covers := self.covers(self.board.area)):
                self.board.location.check_in_view(self.desktop, self.board.grid)
            return self.reader.read_around(covers, mines)
        return None

    def picture(self) -> Pixels:
        return window_picture(self.locator.screen, self.desktop, self.board.window.handle)

    # Clicks and keys

    @property
    def stop(self) -> StopGuard:
        return self._input.stop

    @property
    def has_answered(self) -> bool:
        return self._answered or bool(self._reader and self._reader.has_stirred)

    def note_answer(self) -> None:
        """A trusted reading shows that a click has done what it does in a game."""
        self._answered = self.takes_keys = True

    def click(self, aims: Sequence[tuple[Point, Button]], hold: float = 0.0) -> int:
        """The first, and the rest too if one check holds for all. Says how many were sent."""
        if hold or len(aims) == 1:
            self._input.click(self.board.location, *aims[0], hold)
            sent = 1
        else:
            sent = self._input.click_some(self.board.location, aims)
        self._troubled_since, self.clicks_sent = None, self.clicks_sent + sent
        return sent

    def point_at(self, point: Point) -> None:
        self._input.move(self.board.location, point)

    def move_off_the_cells(self) -> None:
        """In some games they light up under the pointer."""
        board = self.board
        # A page that was behind a dialog as the pointer left its cell still has that cell lit.
        near = board.grid.grown(board.pitch // 2 if board.learner else 0)
        if near.contains(self.stop.check().point) and not self.stop.user_has_mouse:
            for spot in self._spots_beside_the_cells()[:1]:
                self.point_at(spot)

    def _spots_beside_the_cells(self) -> list[Point]:
        rim = self.board.grid.grown(max(self.board.pitch // 4, 1))
        x, y = rim.centre
        spots = Point(x, rim.y), Point(rim.x, y), Point(rim.right, y), Point(x, rim.bottom)
        return list(filter(self.board.location.box.contains, spots))

    def press(self, way: Way) -> None:
        """A button beside the board, or a key. Only a window that has proved a game gets a key."""
        if isinstance(way, Point):
            self.click([(way, Button.PRIMARY)], self.button_hold)
        elif not self.takes_keys:
            raise DisturbedError(MAY_BE_A_PICTURE)
        elif self._input.strike(self.board.location, way):
            self._troubled_since = None
        else:
            raise DisturbedError(_("The game's window cannot be given the keyboard. Click on its title."))

    def restart(self, ways: Iterator[Way], is_ready: Callable[[bool], bool]) -> bool:
        """False once the ways run out. `is_ready` is told whether anything has been closed or pressed yet."""
        way = None
        while not is_ready(self.close_dialogs() or way is not None):
            if (way := next(ways, None)) is None:
                return False
            self.press(way)
        return True

    # Dialogs

    def close_dialogs(self) -> bool:
        """A viewer has dialogs too, so the window must have proved a game."""
        if self.takes_keys:
            return self.dialogs.dismiss(self.locator.patience)
        if self.clicks_sent != 1 or not self.dialogs.alert_button():
            return False
        # A first click may hit a mine. The page's alert then gets the second click that a picture may have.
        self.stop.pause(_ALERT_WAKES_SECONDS)
        if button := self.dialogs.alert_button():
            self.click([(button, Button.PRIMARY)])
        return any(not self.dialogs.front() for _waited in polls(self.stop.pause, _ALERT_GOES_SECONDS))

    def has_pop_up(self, known: Position | None = None) -> bool:
        """Whether the page has put something over its board. Under another title, it may be another page.

        With the position that was `known`, a board that has faded or lies under a clear banner counts too.
        """
        if not self.has_same_title():
            return False
        if self.reader.has_pop_up():
            return True
        if not (known and self.board.learner and self.locator.follow(self.board)):
            return False
        reading = self.board.read(self.frames.grab(), None)
        spoiled = sum(known.opened.item(cell) for cell in reading.doubtful) if reading else known.tiles.size
        return reading is None or spoiled >= _SPOILED_CELLS or 2 * len(reading.doubtful) > known.tiles.size

    def has_same_title(self) -> bool:
        """But for its digits, which may be a clock, or for the words of a game whose board is still there."""
        then = self.board.window
        now = self.desktop.describe(then.handle)
        if now.title.translate(_NO_DIGITS) == then.title.translate(_NO_DIGITS):
            return True
        return names_a_game(now) and self.locator.follow(self.board) is not None

    def await_pop_up(self) -> None:
        """A page often puts off its last word, which would then come up under the next game's clicks."""
        if is_browser(self.board.window):
            for _waited in polls(lambda _rest: self.stop.pause(SEARCH_PAUSE), _LATE_POP_UP_SECONDS):
                if self.dialogs.front():
                    return

    @property
    def _input(self) -> GuardedInput:
        assert self._guarded, "this window may only be looked at"
        return self._guarded

    def _meet(self) -> None:
        self._answered = self.takes_keys = False
        self.clicks_sent = 0
        self.button_hold = 0.0  # seconds to keep a button beside the board down
        if self._guarded:
            self.takes_keys = is_game_program(self.board.window)
            self.dialogs = Dialogs(self.locator, self._guarded, self.board.window)

    def _use(self, board: FoundBoard) -> None:
        earlier, self._answered = self.board, self.has_answered
        board.reader.on_new_tiles = earlier.reader.on_new_tiles
        self.board, self._reader = board, None
        if board.window.handle != earlier.window.handle:
            self._meet()
        elif board.learner and earlier.learner:
            board.learner.carry_on_from(earlier.learner)
        if board.grid != earlier.grid:
            self.report(
                replace(board.event(), again=board.reader.lattice.size == earlier.reader.lattice.size)
            )

    def _find_cause(self, expected: Expectation) -> None:
        """Why a board cannot be read in a window that is unmoved and uncovered. Pages shift their boards."""
        board = self.board
        if any(each.handle == board.window.handle for each in self.desktop.hidden_from_capture()):
            raise HiddenGameError(board.window)
        if self.dialogs.front():
            raise DisturbedError(COVERED)
        if board.learner:
            if (moved := self.locator.follow(board)) and moved.grid != board.grid:
                self._use(moved)
                raise _BoardShiftedError
            return
        with suppress(VisionError, DisturbedError):
            found, known = self.locator.find_again(board, perf_counter()), expected.known
            reading = found.read(self.locator.screen.grab(found.area), expected.mines)
            fits = known is None or known.tiles.shape == (found.reader.height, found.reader.width)
            if fits and not flaw_in(reading, known, expected.guess):
                self._use(found)
                raise _BoardShiftedError
