"""One game's window: reading it, clicking on it, and coping with disturbances."""

from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter

from bot.board.record import Action
from bot.desktop.base import Button, Handle, Window
from bot.desktop.keys import Keystroke
from bot.geometry import Point
from bot.images import Pixels
from bot.live.devices import Devices
from bot.live.dialogs import Dialogs
from bot.live.events import Reporter, Waiting
from bot.live.guarded_input import GuardedInput
from bot.live.locator import SEARCH_PAUSE, BoardLocator, BoardLostError, FoundBoard
from bot.live.pace import Pace
from bot.live.stop import StopGuard
from bot.live.trusted_reader import Expectation, TrustedReader
from bot.live.window_position import DisturbedError
from bot.play.options import Options
from bot.play.plan import Click
from bot.vision.reading import Reading, VisionError

_BUTTON_OF = {Action.OPEN: Button.PRIMARY, Action.FLAG: Button.SECONDARY}


class BoardSession:
    """Making one waits for a board to appear."""

    def __init__(self, devices: Devices, stop: StopGuard, options: Options, report: Reporter) -> None:
        screen, desktop, actuator = devices
        self._screen, self._desktop, self._wait = screen, desktop, options.wait
        self.stop, self.report = stop, report
        self.pace = Pace(options.speed)
        self.face_hold = 0.0  # seconds to keep the button down on the face
        self._input = GuardedInput(desktop, actuator, stop)
        self._locator = BoardLocator(screen, desktop, report, stop.pause, options.wait)
        self._troubled_since: float | None = None
        self._told = False
        self._window: Handle | None = None
        self._use(self._locator.find(options.region, self._close_earlier_dialogs))
        desktop.check_reachable(self.board.window)

    @property
    def board(self) -> FoundBoard:
        return self._reader.board

    def read(self, expected: Expectation) -> Reading:
        """A trusted reading, with the mouse the bot's from then on."""
        while True:
            reading = self._reader.settle(expected, self._move_off_the_cells)
            if not self.stop.take_mouse():  # waiting for the user to let go makes a reading stale
                return reading

    def read_partly(self, mines: int | None) -> Reading | None:
        """What can be seen of a board that is partly covered, or None if it is no longer there."""
        with suppress(DisturbedError):
            self.board.location.check_unmoved(self._desktop)
            if covers := self.board.location.covers(self._desktop, self.board.area):
                return self._reader.read_around(covers.values(), mines)
            self.board.location.check_in_view(self._desktop, self.board.grid)
            return self._reader.read_around((), mines)
        return None

    def click_cells(self, clicks: list[Click]) -> Iterator[Click]:
        """Send them at the desktop's pace, yielding each once it is sent."""
        pace, board = self.pace, self.board
        aims = [(board.cell_centre(click.cell), _BUTTON_OF[click.action]) for click in clicks]
        while aims:
            if pace.gap or pace.hold:
                self._input.click(board.location, *aims[0], pace.hold)
                sent = 1
            else:
                sent = self._input.click_some(board.location, aims)
            self._troubled_since = None
            yield from clicks[:sent]
            clicks, aims = clicks[sent:], aims[sent:]
            if pace.gap:
                self.stop.pause(pace.gap)

    def close_dialogs(self) -> bool:
        return self.dialogs.dismiss()

    def press_face(self, face: Point) -> None:
        self._input.click(self.board.location, face, hold=self.face_hold)
        self._troubled_since = None

    def strike(self, keystroke: Keystroke) -> None:
        if not self._input.strike(self.board.location, keystroke):
            raise DisturbedError("The game's window cannot be given the keyboard. Click on its title.")
        self._troubled_since = None

    def recover(self, trouble: DisturbedError) -> None:
        """Close the game's dialogs, or else try once to find its board again. Raises when time is up."""
        if self.dialogs.dismiss():
            return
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
        """The game's window, or where it last was."""
        box = self._desktop.box_of(self.board.window.handle) or self.board.location.box
        bounds = self._screen.bounds()
        in_view = box.intersection(bounds)
        return self._screen.grab(in_view if in_view.area else bounds)

    def _use(self, board: FoundBoard) -> None:
        self._reader = TrustedReader(self._screen, self._desktop, board, self.stop.pause)
        if board.window.handle != self._window:
            self._window = board.window.handle
            self.dialogs = Dialogs(self._desktop, self._input, self.stop, self.report, board.window)
            self.dialogs.leave_those_open(board.grid)

    def _close_earlier_dialogs(self, game: Window) -> None:
        """With no board verified yet, a window of the same process is not enough: it must be owned."""
        dialogs = Dialogs(self._desktop, self._input, self.stop, self.report, game._replace(process=None))
        if not self.stop.user_has_mouse:
            dialogs.dismiss()

    def _move_off_the_cells(self) -> None:
        board = self.board
        if board.grid.contains(self.stop.check().point) and not self.stop.user_has_mouse:
            corners = Point(board.grid.x, board.grid.y - 1), Point(board.grid.x, board.grid.bottom + 1)
            beside = next((point for point in corners if board.location.box.contains(point)), None)
            if beside:
                self._input.move(board.location, beside)
