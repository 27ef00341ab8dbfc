"""The game's own dialogs. They are closed by Enter, never by a click: one of their buttons may quit."""

from bot.desktop.base import Desktop, Handle, Window
from bot.desktop.keys import ENTER
from bot.geometry import Box
from bot.live.events import Notice, Reporter, Topic
from bot.live.guarded_input import GuardedInput
from bot.live.stop import StopGuard
from bot.live.waiting import polls
from bot.live.window_position import DisturbedError, WindowPosition

_SMALLEST_SIDE = 40  # pixels; tooltips and shadows are thinner
_ENTER_TRIES = 2
_CLOSING_SECONDS = 1.0
_FIRST_RETRY_SECONDS = 5.0
_MOST_IN_TURN = 5  # a dialog that Enter only opens anew will not close either


class Dialogs:
    """Those of one game: windows in front of it that have its process or name it as their owner."""

    def __init__(
        self, desktop: Desktop, guarded: GuardedInput, stop: StopGuard, report: Reporter, game: Window
    ) -> None:
        self._desktop, self._input, self._stop, self._report = desktop, guarded, stop, report
        self._game = game
        self._panels: set[Handle] = set()

    def leave_those_open(self, board: Box | None = None) -> None:
        """Take the game's windows that are up now for panels, unless one is on the board or has the keys."""
        beside = [each for each in self._own_windows() if not (board and each.box.intersection(board).area)]
        self._panels = {each.window.handle for each in beside} - {self._desktop.focused()}

    def front(self) -> WindowPosition | None:
        return next((each for each in self._own_windows() if each.window.handle not in self._panels), None)

    def dismiss(self, ask_for_help: bool = True) -> bool:
        """Close them in turn, and say whether there was any."""
        closed = 0
        while dialog := self.front():
            if closed >= _MOST_IN_TURN or not self._close(dialog):
                if not ask_for_help:
                    break
                self._wait_for_the_user(dialog)
            closed += 1
        return closed > 0

    def _own_windows(self) -> list[WindowPosition]:
        locations = []
        for handle in self._desktop.windows_above(self._game.handle):
            box = self._desktop.box_of(handle)
            if box and self._takes_input(handle, box):
                locations.append(WindowPosition(self._desktop.describe(handle), box))
        return [each for each in locations if self._is_own(each.window)]

    def _is_own(self, window: Window) -> bool:
        """A dialog may name another dialog as its owner."""
        owner = self._desktop.describe(window.owner) if window.owner else window
        return window.belongs_to(self._game) or owner.owner == self._game.handle

    def _takes_input(self, handle: Handle, box: Box) -> bool:
        return min(box.width, box.height) >= _SMALLEST_SIDE and self._desktop.window_at(box.centre) == handle

    def _close(self, dialog: WindowPosition) -> bool:
        for _ in range(_ENTER_TRIES):
            try:
                self._input.strike(dialog, ENTER)
            except DisturbedError:
                return True  # it has moved or gone by itself, so check again
            if self._goes(dialog, _CLOSING_SECONDS):
                return True
            self._desktop.focus(dialog.window.handle)  # being under the pointer is not enough for all
        if dialog.window.owner:  # one with no owner could be a main window, and closing that would quit
            self._desktop.ask_to_close(dialog.window.handle)
        return self._goes(dialog, _CLOSING_SECONDS)

    def _goes(self, dialog: WindowPosition, seconds: float) -> bool:
        return any(not self._is_in_front(dialog) for _ in polls(self._stop.pause, seconds))

    def _is_in_front(self, dialog: WindowPosition) -> bool:
        front = self.front()
        return front is not None and front.window == dialog.window

    def _wait_for_the_user(self, dialog: WindowPosition) -> None:
        self._report(Notice(Topic.DIALOG_STUCK, dialog.window.title))
        self._stop.free_mouse()
        patience = _FIRST_RETRY_SECONDS
        while not self._goes(dialog, patience):
            if not self._stop.user_has_mouse and self._close(dialog):  # the game may only have been busy
                return
            patience *= 2
