"""Clicks and keys on Windows."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from ctypes import c_size_t, sizeof
from time import sleep

from bot.desktop import win32
from bot.desktop.base import Actuator, Button, DesktopError
from bot.desktop.keys import CODES, Keystroke
from bot.support.geometry import Box, Point
from bot.support.language import _

_ABSOLUTE_RANGE = 1 << 16
_MOVE_ANYWHERE = win32.MOUSEEVENTF_MOVE | win32.MOUSEEVENTF_ABSOLUTE | win32.MOUSEEVENTF_VIRTUALDESK
_LEFT = win32.MOUSEEVENTF_LEFTDOWN, win32.MOUSEEVENTF_LEFTUP
_RIGHT = win32.MOUSEEVENTF_RIGHTDOWN, win32.MOUSEEVENTF_RIGHTUP
_MIDDLE = win32.MOUSEEVENTF_MIDDLEDOWN, win32.MOUSEEVENTF_MIDDLEUP
_IME_ANSWER_MILLISECONDS = 500
_KEY_TAKEN_SECONDS = 0.2  # SendInput only queues a key, and the IME must stay shut until it is taken


def to_absolute(point: Point, desktop: Box) -> Point:
    """The middle of a pixel on SendInput's scale, which runs from 0 to 65535 over all the monitors.

    >>> to_absolute(Point(-1024, 0), Box(-1024, 0, 2048, 1024))
    Point(x=16, y=32)
    """
    return Point(
        int((point.x - desktop.x + 0.5) * _ABSOLUTE_RANGE / desktop.width),
        int((point.y - desktop.y + 0.5) * _ABSOLUTE_RANGE / desktop.height),
    )


class SendInputActuator(Actuator):
    """Each call is one SendInput, which Windows never interleaves with the user's own events."""

    name = "SendInput"

    def __init__(self) -> None:
        self._user32 = win32.library("user32")

    def move(self, point: Point) -> None:
        self._send_mouse(point)

    def press(self, point: Point, button: Button) -> None:
        self._send_mouse(point, *self._flags_of(button)[0])

    def release(self, point: Point, button: Button) -> None:
        self._send_mouse(point, *self._flags_of(button)[1])

    def click(self, point: Point, button: Button) -> None:
        downs, ups = self._flags_of(button)
        self._send_mouse(point, *downs, *ups)

    def strike(self, keystroke: Keystroke) -> None:
        downs = [self._key_event(name, 0) for name in keystroke]
        ups = [self._key_event(name, win32.KEYEVENTF_KEYUP) for name in reversed(keystroke)]
        with self._ime_shut() if len(keystroke[-1]) == 1 else nullcontext():
            self._send(downs + ups)

    @contextmanager
    def _ime_shut(self) -> Iterator[None]:
        """An open IME takes a letter for the start of a Chinese word, and the game never gets it."""
        ime = win32.library("imm32").ImmGetDefaultIMEWnd(self._user32.GetForegroundWindow())
        if not (ime and self._ask_ime(ime, win32.IMC_GETOPENSTATUS)):
            yield
            return
        self._ask_ime(ime, win32.IMC_SETOPENSTATUS, False)
        try:
            yield
            sleep(_KEY_TAKEN_SECONDS)
        finally:
            self._ask_ime(ime, win32.IMC_SETOPENSTATUS, True)

    def _ask_ime(self, ime: int, command: int, value: bool = False) -> int:
        answer = c_size_t()
        self._user32.SendMessageTimeoutW(
            ime, win32.WM_IME_CONTROL, command, value, 0, _IME_ANSWER_MILLISECONDS, answer
        )
        return answer.value

    def _flags_of(self, button: Button) -> list[tuple[int, ...]]:
        """Those that press it, and those that release it."""
        swapped = self._user32.GetSystemMetrics(win32.SM_SWAPBUTTON)
        primary, secondary = (_RIGHT, _LEFT) if swapped else (_LEFT, _RIGHT)
        flags = {Button.PRIMARY: primary, Button.SECONDARY: secondary, Button.MIDDLE: _MIDDLE}
        return list(zip(*(flags[part] for part in button.parts), strict=True))

    def _key_event(self, name: str, flags: int) -> win32.InputEvent:
        code = CODES[name].virtual_key
        key = win32.KeyInput(code, self._user32.MapVirtualKeyW(code, win32.MAPVK_VK_TO_VSC), flags)
        return win32.InputEvent(win32.INPUT_KEYBOARD, win32.AnyInput(ki=key))

    def _send_mouse(self, point: Point, *button_flags: int) -> None:
        """Each event carries the point, so that no other move can come between it and its place."""
        x, y = to_absolute(point, Box(*map(self._user32.GetSystemMetrics, win32.SM_VIRTUAL_SCREEN)))
        events = [win32.MouseInput(x, y, dwFlags=_MOVE_ANYWHERE | flags) for flags in (0, *button_flags)]
        self._send([win32.InputEvent(win32.INPUT_MOUSE, win32.AnyInput(mi=event)) for event in events])

    def _send(self, events: list[win32.InputEvent]) -> None:
        array = (win32.InputEvent * len(events))(*events)
        if self._user32.SendInput(len(events), array, sizeof(win32.InputEvent)) != len(events):
            raise DesktopError(
                _(
                    "Windows refuses input from this program. "
                    "Unlock the screen, answer any administrator prompt, and start again."
                )
            )
