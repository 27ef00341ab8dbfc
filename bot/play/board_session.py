"""One game's window: reading it, clicking on it, and coping with disturbances."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.board.record import Action
from bot.desktop.base import Button, Window
from bot.desktop.keys import Keystroke
from bot.errors import SweepbotError
from bot.geometry import Point
from bot.images import Pixels
from bot.language import _
from bot.live.devices import Devices
from bot.live.dialogs import Dialogs
from bot.live.events import Reporter, Waiting
from bot.live.found_board import FoundBoard
from bot.live.frame_checks import flaw_in
from bot.live.guarded_input import GuardedInput
from bot.live.known_games import is_browser, is_game_program, is_viewer
from bot.live.locator import SEARCH_PAUSE, BoardLocator, BoardLostError, HiddenGameError
from bot.live.pace import NoEffectError, Pace
from bot.live.stop import StopGuard
from bot.live.trusted_reader import Expectation, TrustedReader
from bot.live.waiting import polls
from bot.live.window_picture import window_picture
from bot.live.window_position import COVERED, DisturbedError
from bot.play.chords import Chords
from bot.play.options import Options
from bot.play.plan import Click
from bot.skin_store import keep_digits
from bot.vision.reading import Reading, VisionError

_BUTTON_OF = {Action.OPEN: Button.PRIMARY, Action.FLAG: Button.SECONDARY}
_CLICKS_ON_A_PICTURE = 2  # the first may only give the window the keyboard
_LATE_POP_UP_SECONDS = 1.0


class PictureError(NoEffectError):
    """The board is no live game."""


class _BoardShiftedError(SweepbotError):
    """The board has been found at another place in its window, and must be read anew."""


class BoardSession:
    """`board` is where it was last found, which is not yet proof of a live game."""

    def __init__(
        self, devices: Devices, stop: StopGuard, options: Options, report: Reporter, board: FoundBoard
    ) -> None:
        self._devices, self._desktop, self._wait = devices, devices.desktop, options.wait
        self.stop, self.report = stop, report
        if is_viewer(board.window):
            raise PictureError(
                _("The board in {title!r} is a picture, not a game. Nothing was clicked there.").format(
                    title=board.window.title
                )
            )
        self._desktop.check_reachable(board.window)
        self.pace = Pace(options.speed)
        self.chords = Chords(board, report)
        self.wins_by_flags: bool | None = None  # whether a game goes on until every mine is flagged
        self.face_hold = 0.0  # seconds to keep the button down on the face
        self._input = GuardedInput(devices.desktop, devices.actuator, stop)
        self._locator = BoardLocator(devices.screen, devices.desktop, report, stop.pause, options.wait)
        self._troubled_since: float | None = None
        self._told, self._clicks = False, 0
        self._meet(board.window)
        board.reader.on_new_tiles = keep_digits
        self.reader = TrustedReader(devices.screen, devices.desktop, board, stop.pause)

    @property
    def board(self) -> FoundBoard:
        return self.reader.board

    @property
    def has_answered(self) -> bool:
        return self._answered or self.reader.has_stirred

    def note_answer(self) -> None:
        """A trusted reading shows that a click has done what it does in a game."""
        self._answered = self.takes_keys = True

    def read(self, expected: Expectation) -> Reading:
        """A trusted reading, with the mouse the bot's from then on."""
        while True:
            with suppress(_BoardShiftedError):
                reading = self.reader.settle(
                    expected, self._move_off_the_cells, lambda: self._find_cause(expected)
                )
                if not self.stop.take_mouse():  # waiting for the user to let go makes a reading stale
                    return reading

    def read_partly(self, mines: int | None) -> Reading | None:
        """What can be seen of a board that is partly covered, or None if it is no longer there."""
        with suppress(DisturbedError):
            self.board.location.check_unmoved(self._desktop)
            if covers := self.board.location.covers(self._desktop, self.board.area):
                return self.reader.read_around(covers.values(), mines)
            self.board.location.check_in_view(self._desktop, self.board.grid)
            return self.reader.read_around((), mines)
        return None

    def has_pop_up(self) -> bool:
        """Whether the page has put something over its board. Under another title, it may be another page."""
        window = self.board.window
        return self._desktop.describe(window.handle).title == window.title and self.reader.has_pop_up()

    def await_pop_up(self) -> None:
        """A page often puts off its last word, which would then come up under the next game's clicks."""
        if is_browser(self.board.window):
            for _waited in polls(lambda _rest: self.stop.pause(SEARCH_PAUSE), _LATE_POP_UP_SECONDS):
                if self.dialogs.front():
                    return

    def click_cells(self, clicks: list[Click]) -> Iterator[Click]:
        """Send them at the desktop's pace, yielding each once it is sent."""
        pace, board = self.pace, self.board
        aims = [(board.cell_centre(click.cell), self._button_for(click.action)) for click in clicks]
        while aims:
            self._check_alive()
            if pace.gap or pace.hold:
                self._input.click(board.location, *aims[0], pace.hold)
                sent = 1
            else:
                sent = self._input.click_some(board.location, aims)
            self._troubled_since, self._clicks = None, self._clicks + sent
            yield from clicks[:sent]
            clicks, aims = clicks[sent:], aims[sent:]
            if pace.gap:
                self.stop.pause(pace.gap)

    def press_face(self, face: Point) -> None:
        self._check_alive()
        self._input.click(self.board.location, face, hold=self.face_hold)
        self._troubled_since, self._clicks = None, self._clicks + 1

    def strike(self, keystroke: Keystroke) -> None:
        if not self._input.strike(self.board.location, keystroke):
            raise DisturbedError(_("The game's window cannot be given the keyboard. Click on its title."))
        self._troubled_since = None

    def close_dialogs(self) -> bool:
        """A viewer has dialogs too, so the window must have proved a game."""
        return self.takes_keys and self.dialogs.dismiss(self._wait)

    def recover(self, trouble: DisturbedError) -> None:
        """Try once to find the board again. Raises when time is up."""
        self.stop.free_mouse()
        if self._troubled_since is None:  # most pass at once, and are not worth a notice
            self._troubled_since, self._told = perf_counter(), False
        elif perf_counter() - self._troubled_since > self._wait:
            raise BoardLostError(str(trouble), self._wait)
        elif not self._told:
            self.report(Waiting(trouble, self._wait))
            self._told = True
        self.stop.pause(SEARCH_PAUSE)
        with suppress(VisionError, DisturbedError):
            self._use(self._locator.find_again(self.board, self._troubled_since))

    def picture(self) -> Pixels:
        return window_picture(self._devices.screen, self._desktop, self.board.window.handle)

    def _meet(self, window: Window) -> None:
        self._answered, self.takes_keys = False, is_game_program(window)
        self._clicks = 0
        self.dialogs = Dialogs(self._devices, self.stop, self.report, window)

    def _use(self, board: FoundBoard) -> None:
        earlier, self._answered = self.board, self.has_answered
        board.reader.on_new_tiles = keep_digits
        self.reader = TrustedReader(self._devices.screen, self._desktop, board, self.stop.pause)
        if board.window.handle != earlier.window.handle:
            self._meet(board.window)
        if board.grid != earlier.grid:
            self.report(replace(board.event(), again=True))

    def _button_for(self, action: Action) -> Button:
        return _BUTTON_OF.get(action) or self.chords.button

    def _check_alive(self) -> None:
        if self._clicks >= _CLICKS_ON_A_PICTURE and not self.has_answered:
            raise PictureError(
                _(
                    "Clicks have no effect on the board in {title!r}, so it is a picture, "
                    "or a game that is frozen."
                ).format(title=self.board.window.title)
            )

    def _find_cause(self, expected: Expectation) -> None:
        """Why a board cannot be read in a window that is unmoved and uncovered. Pages shift their boards."""
        board = self.board
        if any(each.handle == board.window.handle for each in self._desktop.hidden_from_capture()):
            raise HiddenGameError(board.window)
        if self.dialogs.front():
            raise DisturbedError(COVERED)
        with suppress(VisionError, DisturbedError):
            found, known = self._locator.find_again(board, perf_counter()), expected.known
            reading = found.read(self._devices.screen.grab(found.area), expected.mines)
            fits = known is None or known.tiles.shape == (found.reader.height, found.reader.width)
            if fits and not flaw_in(reading, known, expected.guess):
                self._use(found)
                raise _BoardShiftedError

    def _move_off_the_cells(self) -> None:
        board = self.board
        if board.grid.contains(self.stop.check().point) and not self.stop.user_has_mouse:
            corners = Point(board.grid.x, board.grid.y - 1), Point(board.grid.x, board.grid.bottom + 1)
            beside = next((point for point in corners if board.location.box.contains(point)), None)
            if beside:
                self._input.move(board.location, beside)
