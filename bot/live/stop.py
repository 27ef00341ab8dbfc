"""The user stays in charge: Escape, the mouse and Ctrl+C each stop the bot between two clicks."""

import signal
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import dist
from time import perf_counter, sleep
from types import FrameType

from bot.desktop.base import Desktop, Pointer
from bot.support.geometry import Point
from bot.support.language import _

ON_REQUEST = _("Stopped on request.")

# Ctrl+Z too: a bot suspended in the middle of a click would hold the button, or all of X11.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK", "SIGTSTP")
_CHECK_SECONDS = 0.01
_AIMS_KEPT = 64
_ROUNDING_PIXELS = 1.5  # a scaled desktop can put the pointer beside where it was sent
_NUDGE_PIXELS = 4  # a knock on the desk moves the pointer this far
_NUDGE_SECONDS = 0.3
_REST_SECONDS = 0.5


class Stopped(KeyboardInterrupt):
    """The user has stopped the bot."""


class StopGuard:
    """Raises `Stopped` only from its own methods, so never inside a click or a write to the log."""

    def __init__(self, desktop: Desktop, asked: threading.Event | None = None) -> None:
        self._desktop, self._asked = desktop, asked
        self._cause: str | None = None
        self._holding_mouse = False
        self._seen = desktop.pointer().point
        self._sent: deque[Point] = deque(maxlen=_AIMS_KEPT)
        self._travel = self._checked = 0.0
        self._touched = perf_counter()  # when the user last moved the mouse or held a button

    @contextmanager
    def armed(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.enter_context(self._desktop.catching_escape())
            stack.enter_context(self._desktop.keeping_awake())
            if threading.current_thread() is threading.main_thread():
                for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
                    stack.callback(signal.signal, number, signal.signal(number, self._on_signal))
            yield

    def check(self) -> Pointer:
        """Raise if the user wants to stop; otherwise say where the pointer is."""
        pointer = self._desktop.pointer()
        self._follow(pointer)
        if self._desktop.escape_pressed():
            self._cause = _("Stopped by Escape.")
        if self._asked and self._asked.is_set():
            raise Stopped(ON_REQUEST)
        if self._cause:
            raise Stopped(self._cause)
        return pointer

    def pause(self, seconds: float) -> None:
        """A sleep that the user can stop."""
        until = perf_counter() + seconds
        while (left := until - perf_counter()) > _CHECK_SECONDS:
            self.check()
            sleep(_CHECK_SECONDS)
        sleep(max(left, 0))
        if perf_counter() - self._checked > _CHECK_SECONDS:
            self.check()

    def expect(self, point: Point) -> None:
        """The bot itself has just sent the pointer there."""
        self._sent.append(point)

    def free_mouse(self) -> None:
        """Let the user move the mouse without stopping the bot, which is only waiting."""
        self._holding_mouse = False

    @property
    def user_has_mouse(self) -> bool:
        return not self._holding_mouse and perf_counter() - self._touched < _REST_SECONDS

    def take_mouse(self) -> bool:
        """Wait until the user has let go of the mouse, and say whether that took any waiting."""
        if self._holding_mouse:
            return False
        self.check()
        in_use = self.user_has_mouse
        while self.user_has_mouse:
            self.pause(_CHECK_SECONDS)
        self._holding_mouse = True
        return in_use

    def _follow(self, pointer: Pointer) -> None:
        self._checked = now = perf_counter()
        if pointer.point != self._seen and not self._is_ours(pointer.point):
            step = min(dist(pointer.point, known) for known in (self._seen, *self._sent))
            self._travel = step + (self._travel if now - self._touched < _NUDGE_SECONDS else 0)
            self._touched = now
            if self._holding_mouse and self._travel > _NUDGE_PIXELS:
                self._cause = _("Stopped by the mouse.")
        if pointer.pressed and not self._holding_mouse:
            self._touched = now
        self._seen = pointer.point

    def _is_ours(self, point: Point) -> bool:
        """Moves can arrive late, and Wine echoes old ones, so any recent aim counts."""
        return any(dist(point, aim) <= _ROUNDING_PIXELS for aim in reversed(self._sent))

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        name = "Ctrl+C" if number == signal.SIGINT else signal.Signals(number).name
        self._cause = _("Stopped by {signal}.").format(signal=name)
