"""The player's seat at one game's window: it looks and clicks there, and copes with disturbances."""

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
from bot.live.frames import Expectation, Sight
from bot.live.guarded_input import GuardedInput
from bot.live.locator import SEARCH_PAUSE, BoardLocator, BoardLostError, FoundBoard, waiting
from bot.live.pace import Pace
from bot.live.stop import StopGuard
from bot.live.waiting import Tell
from bot.live.window_position import DisturbedError
from bot.play.options import Options
from bot.play.plan import Click
from bot.vision.reading import Reading, VisionError

_BUTTON_OF = {Action.OPEN: Button.PRIMARY, Action.FLAG: Button.SECONDARY}


class BoardSession:
    """Making one waits for a board to appear."""

    def __init__(self, rig: Devices, stop: StopGuard, options: Options, tell: Tell) -> None:
        screen, desktop, actuator = rig
        self._screen, self._desktop, self._wait = screen, desktop, options.wait
        self.stop, self.tell = stop, tell
        self.pace = Pace(options.speed)
        self._hand = GuardedInput(desktop, actuator, stop)
        self._scout = BoardLocator(screen, desktop, tell, stop.pause, options.wait)
        self._troubled_since: float | None = None
        self._told = False
        self._window: Handle | None = None
        self._sit_at(self._scout.find(options.region, self._close_earlier_dialogs))
        desktop.check_reachable(self.target.place.window)

    @property
    def target(self) -> FoundBoard:
        return self._sight.target

    def look(self, expected: Expectation) -> Reading:
        """A trusted reading, with the mouse in the bot's hands from then on."""
        while True:
            reading = self._sight.settle(expected, self._move_off_the_cells)
            if not self.stop.take_mouse():  # waiting for the user to let go makes a reading stale
                return reading

    def glimpse(self, mines: int | None) -> Reading | None:
        """What can be seen of a board that is partly covered, or None if it is no longer there."""
        with suppress(DisturbedError):
            self.target.place.check_unmoved(self._desktop)
            if covers := self.target.place.covers(self._desktop, self.target.area):
                return self._sight.glimpse_around(covers.values(), mines)
            self.target.place.check_in_view(self._desktop, self.target.grid)
            return self._sight.glimpse_around((), mines)
        return None

    def click_cells(self, clicks: list[Click]) -> Iterator[Click]:
        """Send them at the desktop's pace, yielding each once it is sent."""
        pace, target = self.pace, self.target
        aims = [(target.cell_centre(click.cell), _BUTTON_OF[click.action]) for click in clicks]
        while aims:
            if pace.gap or pace.hold:
                self.click(*aims[0], pace.hold)
                sent = 1
            else:
                sent = self._hand.click_some(target.place, aims)
            self._troubled_since = None
            yield from clicks[:sent]
            clicks, aims = clicks[sent:], aims[sent:]
            if pace.gap:
                self.stop.pause(pace.gap)

    def click(self, point: Point, button: Button = Button.PRIMARY, hold: float = 0.0) -> None:
        self._hand.click(self.target.place, point, button, hold)
        self._troubled_since = None

    def strike(self, keystroke: Keystroke) -> None:
        if not self._hand.strike(self.target.place, keystroke):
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
            self.tell(waiting(str(trouble), self._wait))
            self._told = True
        self.stop.pause(SEARCH_PAUSE)
        with suppress(VisionError, DisturbedError):
            self._sit_at(self._scout.try_again(self.target, self._troubled_since))

    def picture(self) -> Pixels:
        """The game's window, or where it last was."""
        box = self._desktop.box_of(self.target.place.window.handle) or self.target.place.box
        bounds = self._screen.bounds()
        in_view = box.intersection(bounds)
        return self._screen.grab(in_view if in_view.area else bounds)

    def _sit_at(self, target: FoundBoard) -> None:
        self._sight = Sight(self._screen, self._desktop, target, self.stop.pause)
        if target.place.window.handle != self._window:
            self._window = target.place.window.handle
            self.dialogs = Dialogs(self._desktop, self._hand, self.stop, self.tell, target.place.window)
            self.dialogs.leave_those_open(target.grid)

    def _close_earlier_dialogs(self, game: Window) -> None:
        """With no board verified yet, a window of the same process is not enough: it must be owned."""
        dialogs = Dialogs(self._desktop, self._hand, self.stop, self.tell, game._replace(process=None))
        if not self.stop.user_has_mouse:
            dialogs.dismiss()

    def _move_off_the_cells(self) -> None:
        target = self.target
        if target.grid.contains(self.stop.check().point) and not self.stop.user_has_mouse:
            corners = Point(target.grid.x, target.grid.y - 1), Point(target.grid.x, target.grid.bottom + 1)
            beside = next((point for point in corners if target.place.box.contains(point)), None)
            if beside:
                self._hand.move(target.place, beside)
