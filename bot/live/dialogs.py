"""The game's own dialogs. They are closed by Enter, never by a click: one of their buttons may quit."""

from time import perf_counter

from bot.desktop.base import Handle, Window
from bot.desktop.keys import ENTER
from bot.live.events import Notice, Topic
from bot.live.frames import FrameSource, polls
from bot.live.guarded_input import GuardedInput
from bot.live.known_games import is_browser, is_game_program
from bot.live.locator import BoardLocator, BoardLostError
from bot.live.pop_ups import BROWSER_BARS, dialog_words, has_browser_dialog, only_button
from bot.live.window_position import DisturbedError, WindowPosition
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _

_SMALLEST_SIDE = 40  # pixels; tooltips and shadows are thinner
_ENTER_TRIES = 3
_CLOSING_SECONDS = 1.0
_FIRST_RETRY_SECONDS = 5.0
_MOST_IN_TURN = 5  # a dialog that Enter only opens anew will not close either


class Dialogs:
    """Those of one game. A shared process proves nothing, and nor does an owner alone. A dialog is:

    - a window that the system calls modal over the game;
    - one that the game owns, that appeared as a game ended, and that took the keyboard;
    - in a known game's program, one of its family that appeared over it as a game ended;
    - a browser's own dialog for the page, which it draws inside its window.
    """

    def __init__(self, locator: BoardLocator, guarded: GuardedInput, game: Window) -> None:
        self._screen, self._desktop, self._report = locator.screen, locator.desktop, locator.report
        self._input, self._stop, self._game = guarded, guarded.stop, game
        self._panels: set[Handle] = set()
        self._proven: set[Handle] = set()
        self._ending = False
        self.note_game_going()

    def note_game_going(self) -> None:
        """No window that is open now has come with the game's end."""
        # A game may hide a dialog and show the same window again, so only those still open are kept.
        self._panels = set(filter(self._desktop.box_of, self._panels))
        self._panels.update(self._desktop.windows_above(self._game.handle))
        self._proven.clear()
        self._ending = False

    def note_game_ending(self) -> None:
        """The game is over, or the last clicks may have ended it."""
        self._ending = True

    def front(self) -> WindowPosition | None:
        for handle in self._desktop.windows_above(self._game.handle):
            if dialog := self._as_dialog(handle):
                return dialog
        return self._browser_dialog()

    def dismiss(self, wait: float = 0.0) -> bool:
        """Close them in turn, and say whether any was. The user has `wait` seconds for one that stays."""
        closed = 0
        while dialog := self.front():
            if closed >= _MOST_IN_TURN or not self._close(dialog):
                if not wait:
                    break
                self._wait_for_the_user(dialog, wait)
            closed += 1
        return closed > 0

    def _as_dialog(self, handle: Handle) -> WindowPosition | None:
        desktop = self._desktop
        box = desktop.box_of(handle)
        if not box or min(box.width, box.height) < _SMALLEST_SIDE or desktop.window_at(box.centre) != handle:
            return None
        window = desktop.describe(handle)
        is_new = self._ending and handle not in self._panels
        if is_new and ((desktop.focused() == handle and self._owns(window)) or self._is_over_it(window, box)):
            self._proven.add(handle)  # it stays one if the user's terminal takes the keyboard
        is_dialog = handle in self._proven or desktop.is_modal(handle, self._game.handle, self._panels)
        return WindowPosition(window, box) if is_dialog else None

    def _owns(self, window: Window) -> bool:
        """A dialog may name another dialog as its owner."""
        owner = window.owner
        return owner is not None and self._game.handle in (owner, self._desktop.describe(owner).owner)

    def _is_over_it(self, window: Window, box: Box) -> bool:
        """Under Wine a dialog may not get the keyboard, and in Delphi one hidden window owns them all."""
        game = self._desktop.box_of(self._game.handle)
        is_kin = self._owns(window) or (window.owner is not None and window.owner == self._game.owner)
        return bool(is_kin and game and game.intersection(box).area and is_game_program(self._game))

    def alert_button(self) -> Point | None:
        """The only button of the browser's dialog, if it has one open that asks nothing."""
        if (top := self._browser_top()) and (button := only_button(top[1])):
            seen = top[0].box.intersection(self._screen.bounds())
            return Point(seen.x + button.x, seen.y + button.y)
        return None

    def alert_words(self) -> bytes | None:
        top = self._browser_top()
        return top and dialog_words(top[1])

    def _browser_dialog(self) -> WindowPosition | None:
        top = self._browser_top()
        return top[0] if top and has_browser_dialog(top[1]) else None

    def _browser_top(self) -> tuple[WindowPosition, Pixels] | None:
        desktop, game = self._desktop, self._game
        if not is_browser(game) or not (box := desktop.box_of(game.handle)):
            return None
        location, top = WindowPosition(game, box), box._replace(height=min(box.height, BROWSER_BARS))
        frames = FrameSource(self._screen, top.intersection(self._screen.bounds()), self._stop.pause)
        try:
            location.check_in_view(desktop, top)
            return location, frames.grab()
        except DisturbedError:
            return None

    def _close(self, dialog: WindowPosition) -> bool:
        for _try in range(_ENTER_TRIES):
            try:
                self._input.strike(dialog, ENTER)
            except DisturbedError:
                return True  # it has moved or gone by itself, so check again
            if self._goes(dialog, _CLOSING_SECONDS):
                return True
            self._desktop.focus(dialog.window.handle)  # being under the pointer is not enough for all
        if dialog.window.owner and dialog.window != self._game:  # to close a main window would be to quit
            self._desktop.ask_to_close(dialog.window.handle)
        return self._goes(dialog, _CLOSING_SECONDS)

    def _goes(self, dialog: WindowPosition, seconds: float) -> bool:
        return any(not self._is_in_front(dialog) for _waited in polls(self._stop.pause, seconds))

    def _is_in_front(self, dialog: WindowPosition) -> bool:
        front = self.front()
        return front is not None and front.window == dialog.window

    def _wait_for_the_user(self, dialog: WindowPosition, wait: float) -> None:
        self._report(Notice(Topic.DIALOG_STUCK, dialog.window.title))
        self._stop.free_mouse()
        until, patience = perf_counter() + wait, _FIRST_RETRY_SECONDS
        while not self._goes(dialog, min(patience, until - perf_counter())):
            if perf_counter() > until:
                raise BoardLostError(_("The game's dialog is still open."), wait)
            if not self._stop.user_has_mouse and self._close(dialog):  # the game may only have been busy
                return
            patience *= 2
