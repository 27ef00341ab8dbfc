"""The Windows desktop, in physical pixels on every monitor."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ctypes import byref, c_int, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD, HANDLE, MSG, POINT, RECT

from bot.desktop import win32
from bot.desktop.base import Actuator, Button, Desktop, DesktopError, Handle, Pointer, Window
from bot.desktop.keys import CODES, ESCAPE, Keystroke
from bot.geometry import Box, Point

_ABSOLUTE_RANGE = 1 << 16
_MOVE_ANYWHERE = win32.MOUSEEVENTF_MOVE | win32.MOUSEEVENTF_ABSOLUTE | win32.MOUSEEVENTF_VIRTUALDESK
_LEFT = win32.MOUSEEVENTF_LEFTDOWN, win32.MOUSEEVENTF_LEFTUP
_RIGHT = win32.MOUSEEVENTF_RIGHTDOWN, win32.MOUSEEVENTF_RIGHTUP
_ESCAPE_HOTKEY = 1
_MAX_TEXT = 256
_MAX_WINDOWS = 10_000  # the order can change during a walk, which could then go round for ever


def claim_physical_pixels() -> None:
    """Make the process aware of each monitor's DPI, so that Windows scales no coordinate for it.

    The first such setting in a process wins, and importing pyautogui makes a worse one.
    """
    user32 = win32.library("user32")
    newest = getattr(user32, "SetProcessDpiAwarenessContext", None)
    if newest and newest(win32.DPI_CONTEXT_PER_MONITOR_V2):
        return
    try:
        win32.library("shcore").SetProcessDpiAwareness(win32.PER_MONITOR_DPI_AWARE)
    except OSError:  # Windows 7, which has one scale for all monitors
        user32.SetProcessDPIAware()


def to_absolute(point: Point, desktop: Box) -> Point:
    """The middle of a pixel on SendInput's scale, which runs from 0 to 65535 over all the monitors.

    >>> to_absolute(Point(-1024, 0), Box(-1024, 0, 2048, 1024))
    Point(x=16, y=32)
    """
    return Point(
        int((point.x - desktop.x + 0.5) * _ABSOLUTE_RANGE / desktop.width),
        int((point.y - desktop.y + 0.5) * _ABSOLUTE_RANGE / desktop.height),
    )


def is_elevated(process_id: int) -> bool | None:
    """Whether a process runs as administrator, or None if Windows will not say."""
    kernel32, advapi32 = win32.library("kernel32"), win32.library("advapi32")
    token, elevated = HANDLE(), DWORD()
    with ExitStack() as handles:
        process = kernel32.OpenProcess(win32.PROCESS_QUERY_LIMITED_INFORMATION, False, process_id)
        if not process:
            return None
        handles.callback(kernel32.CloseHandle, process)
        if not advapi32.OpenProcessToken(process, win32.TOKEN_QUERY, token):
            return None
        handles.callback(kernel32.CloseHandle, token)
        known = advapi32.GetTokenInformation(
            token, win32.TOKEN_ELEVATION, byref(elevated), sizeof(elevated), DWORD()
        )
        return bool(elevated.value) if known else None


class WindowsDesktop(Desktop):
    name = "Windows"

    def __init__(self) -> None:
        claim_physical_pixels()
        self._user32 = win32.library("user32")

    def window_at(self, point: Point) -> Handle | None:
        return self._top_of(self._user32.WindowFromPoint(POINT(*point)))

    def box_of(self, window: Handle) -> Box | None:
        rect = RECT()
        if self._user32.GetWindowRect(window, rect):
            return Box(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)
        return None

    def windows_above(self, window: Handle) -> list[Handle]:
        above: list[Handle] = []
        while len(above) < _MAX_WINDOWS and (window := self._user32.GetWindow(window, win32.GW_HWNDPREV)):
            above.append(window)
        return [other for other in reversed(above) if self._user32.IsWindowVisible(other)]

    def describe(self, window: Handle) -> Window:
        title, kind, process = create_unicode_buffer(_MAX_TEXT), create_unicode_buffer(_MAX_TEXT), DWORD()
        self._user32.InternalGetWindowText(window, title, _MAX_TEXT)  # never waits for a hung program
        self._user32.GetClassNameW(window, kind, _MAX_TEXT)
        self._user32.GetWindowThreadProcessId(window, process)
        owner = self._user32.GetWindow(window, win32.GW_OWNER)
        return Window(window, title.value, kind.value, process.value or None, owner)

    def focused(self) -> Handle | None:
        return self._top_of(self._user32.GetForegroundWindow())

    def focus(self, window: Handle) -> None:
        # Windows lets only the source of the last input do this, so send one that does nothing.
        self._user32.SendInput(1, win32.InputEvent(win32.INPUT_MOUSE), sizeof(win32.InputEvent))
        self._user32.SetForegroundWindow(window)

    def ask_to_close(self, window: Handle) -> None:
        self._user32.PostMessageW(window, win32.WM_CLOSE, 0, 0)

    def pointer(self) -> Pointer:
        point = POINT()
        self._user32.GetCursorPos(point)
        return Pointer(Point(point.x, point.y), any(map(self._is_down, win32.VK_MOUSE_BUTTONS)))

    @contextmanager
    def catching_escape(self) -> Iterator[None]:
        self._user32.RegisterHotKey(None, _ESCAPE_HOTKEY, 0, ESCAPE.virtual_key)
        try:
            yield
        finally:
            self._user32.UnregisterHotKey(None, _ESCAPE_HOTKEY)

    def escape_pressed(self) -> bool:
        struck = self._user32.PeekMessageW(MSG(), None, win32.WM_HOTKEY, win32.WM_HOTKEY, win32.PM_REMOVE)
        return bool(struck) or self._is_down(ESCAPE.virtual_key)  # another program may hold the hot key

    def check_reachable(self, window: Window) -> None:
        if window.process and is_elevated(window.process) and not is_elevated(os.getpid()):
            raise DesktopError(
                "The game runs as administrator, so Windows drops the clicks of ordinary programs. "
                "Start the game normally, or run sweepbot as administrator too."
            )

    def native_actuator(self) -> Actuator:
        return SendInputActuator()

    def scaling(self) -> str:
        awareness = c_int(win32.PER_MONITOR_DPI_AWARE)
        with suppress(OSError):
            win32.library("shcore").GetProcessDpiAwareness(None, awareness)
        if awareness.value != win32.PER_MONITOR_DPI_AWARE:
            raise DesktopError(
                "Windows scales this program's coordinates, so clicks can miss above 100% scaling. "
                "In python.exe's Properties, under Compatibility, turn off the high DPI override."
            )
        dpi = getattr(self._user32, "GetDpiForSystem", lambda: win32.DEFAULT_DPI)()
        return f"main monitor at {dpi / win32.DEFAULT_DPI:.0%}; physical pixels on every monitor"

    def _top_of(self, window: int | None) -> Handle | None:
        return self._user32.GetAncestor(window, win32.GA_ROOT) if window else None

    def _is_down(self, virtual_key: int) -> bool:
        return bool(self._user32.GetAsyncKeyState(virtual_key) & win32.KEY_IS_DOWN)


class SendInputActuator(Actuator):
    """Each call is one SendInput, which Windows never interleaves with the user's own events."""

    name = "SendInput"

    def __init__(self) -> None:
        self._user32 = win32.library("user32")

    def move(self, point: Point) -> None:
        self._send_mouse(point)

    def press(self, point: Point, button: Button) -> None:
        down, _ = self._flags_of(button)
        self._send_mouse(point, down)

    def release(self, point: Point, button: Button) -> None:
        _, up = self._flags_of(button)
        self._send_mouse(point, up)

    def click(self, point: Point, button: Button) -> None:
        self._send_mouse(point, *self._flags_of(button))

    def strike(self, keystroke: Keystroke) -> None:
        downs = [self._key_event(name, 0) for name in keystroke]
        self._send(downs + [self._key_event(name, win32.KEYEVENTF_KEYUP) for name in reversed(keystroke)])

    def _flags_of(self, button: Button) -> tuple[int, int]:
        swapped = bool(self._user32.GetSystemMetrics(win32.SM_SWAPBUTTON))
        return _LEFT if (button is Button.PRIMARY) != swapped else _RIGHT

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
                "Windows refuses input from this program. "
                "Unlock the screen, answer any administrator prompt, and start again."
            )
