"""The Windows desktop, in physical pixels on every monitor."""

import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ctypes import byref, c_int, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD, HANDLE, MSG, POINT, RECT

from bot.desktop import win32
from bot.desktop.base import Actuator, Desktop, DesktopError, Handle, Pointer, Window
from bot.desktop.keys import ESCAPE
from bot.desktop.send_input import SendInputActuator
from bot.support.geometry import Box, Point
from bot.support.language import _

_CLICK_THROUGH = win32.WS_EX_LAYERED | win32.WS_EX_TRANSPARENT
_PANEL = win32.WS_EX_TOOLWINDOW | win32.WS_EX_NOACTIVATE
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


def _box(rect: RECT) -> Box:
    return Box(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)


class WindowsDesktop(Desktop):
    name = "Windows"

    def __init__(self) -> None:
        claim_physical_pixels()
        self._user32 = win32.library("user32")
        self._pointer = Point(0, 0)

    def window_at(self, point: Point) -> Handle | None:
        return self._top_of(self._user32.WindowFromPoint(POINT(*point)))

    def box_of(self, window: Handle) -> Box | None:
        return _box(rect) if self._user32.GetWindowRect(window, rect := RECT()) else None

    def painted_box(self, window: Handle) -> Box | None:
        """Since Windows 10 the border that resizes a window is see-through."""
        rect, ask = RECT(), win32.library("dwmapi").DwmGetWindowAttribute
        failed = ask(window, win32.DWMWA_EXTENDED_FRAME_BOUNDS, byref(rect), sizeof(rect))
        return self.box_of(window) if failed else _box(rect)

    def drawn_above(self, window: Handle) -> list[Handle]:
        return list(filter(self._is_drawn, self._walk(window, win32.GW_HWNDPREV)))[::-1]

    def windows_above(self, window: Handle) -> list[Handle]:
        return list(filter(self._is_solid, self._walk(window, win32.GW_HWNDPREV)))[::-1]

    def is_modal(self, window: Handle, game: Handle, panels: Collection[Handle] = ()) -> bool:
        """A dialog disables its game, but may leave panels enabled, so it must be the only one that fits."""
        if self._user32.IsWindowEnabled(game):
            return False
        family = {game, self._user32.GetWindow(game, win32.GW_OWNER)}  # in Delphi, one window owns them all
        enabled = [
            other
            for other in self.windows_above(game)
            if self._user32.IsWindowEnabled(other) and family.intersection(self._walk(other, win32.GW_OWNER))
        ]
        framed = [other for other in enabled if self._style(other) & win32.WS_EX_DLGMODALFRAME]
        fitting = framed or [other for other in enabled if not self._style(other) & _PANEL]
        return [window] in (fitting, [other for other in fitting if other not in panels])

    def hidden_from_capture(self) -> list[Window]:
        top = self._user32.GetTopWindow(None)
        windows = filter(self._is_solid, (top, *self._walk(top, win32.GW_HWNDNEXT)))
        return [self.describe(window) for window in windows if self._hides_from_capture(window)]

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
        if self._user32.GetCursorPos(point := POINT()):
            self._pointer = Point(point.x, point.y)
        return Pointer(self._pointer, any(map(self._is_down, win32.VK_MOUSE_BUTTONS)))

    def is_locked(self) -> bool:
        return not self._user32.GetCursorPos(POINT())

    @contextmanager
    def keeping_awake(self) -> Iterator[None]:
        set_state = win32.library("kernel32").SetThreadExecutionState
        set_state(win32.ES_CONTINUOUS | win32.ES_SYSTEM_REQUIRED | win32.ES_DISPLAY_REQUIRED)
        try:
            yield
        finally:
            set_state(win32.ES_CONTINUOUS)

    @contextmanager
    def catching_escape(self) -> Iterator[None]:
        self._user32.RegisterHotKey(None, _ESCAPE_HOTKEY, win32.MOD_NOREPEAT, ESCAPE.virtual_key)
        try:
            yield
        finally:
            self._user32.UnregisterHotKey(None, _ESCAPE_HOTKEY)
            while self._take_hot_key():  # the queue is the thread's, so these would stop its next run
                pass

    def escape_pressed(self) -> bool:
        return self._take_hot_key() or self._is_down(ESCAPE.virtual_key)  # another program may hold it

    def check_reachable(self, window: Window) -> None:
        if window.process and is_elevated(window.process) and not is_elevated(os.getpid()):
            raise DesktopError(
                _(
                    "The game runs as administrator, so Windows drops the clicks of ordinary programs. "
                    "Start the game normally, or run sweepbot as administrator too."
                )
            )

    def native_actuator(self) -> Actuator:
        return SendInputActuator()

    def scaling(self) -> str:
        awareness = c_int(win32.PER_MONITOR_DPI_AWARE)
        with suppress(OSError):
            win32.library("shcore").GetProcessDpiAwareness(None, awareness)
        if awareness.value != win32.PER_MONITOR_DPI_AWARE:
            raise DesktopError(
                _(
                    "Windows scales this program's coordinates, so clicks can miss above 100% scaling. "
                    "In the program's Properties, under Compatibility, turn off the high DPI override."
                )
            )
        dpi = getattr(self._user32, "GetDpiForSystem", lambda: win32.DEFAULT_DPI)()
        words = _("The main monitor is at {scale:.0%}. sweepbot sees physical pixels on every monitor.")
        return words.format(scale=dpi / win32.DEFAULT_DPI)

    def _walk(self, window: Handle, step: int) -> Iterator[Handle]:
        """The windows that follow this one, up or down the stack or from owner to owner."""
        for _count in range(_MAX_WINDOWS):
            if not (window := self._user32.GetWindow(window, step)):
                return
            yield window

    def _is_solid(self, window: Handle) -> bool:
        return self._is_drawn(window) and self._style(window) & _CLICK_THROUGH != _CLICK_THROUGH

    def _is_drawn(self, window: Handle) -> bool:
        """Windows also calls a cloaked window visible."""
        if not self._user32.IsWindowVisible(window):
            return False
        cloaked, ask = DWORD(), win32.library("dwmapi").DwmGetWindowAttribute
        ask(window, win32.DWMWA_CLOAKED, byref(cloaked), sizeof(cloaked))
        return not cloaked.value

    def _take_hot_key(self) -> bool:
        return bool(self._user32.PeekMessageW(MSG(), None, win32.WM_HOTKEY, win32.WM_HOTKEY, win32.PM_REMOVE))

    def _hides_from_capture(self, window: Handle) -> bool:
        affinity = DWORD()
        self._user32.GetWindowDisplayAffinity(window, affinity)
        return bool(affinity.value) and not self._user32.IsIconic(window)

    def _style(self, window: Handle) -> int:
        return int(self._user32.GetWindowLongW(window, win32.GWL_EXSTYLE))

    def _top_of(self, window: int | None) -> Handle | None:
        return self._user32.GetAncestor(window, win32.GA_ROOT) if window else None

    def _is_down(self, virtual_key: int) -> bool:
        return bool(self._user32.GetAsyncKeyState(virtual_key) & win32.KEY_IS_DOWN)
