"""The macOS desktop, in points, through the Quartz bindings that pyautogui brings along."""

from ctypes import CDLL, c_bool
from importlib import import_module
from typing import Any

from bot.desktop.base import Desktop, DesktopError, Handle, Pointer, Window
from bot.desktop.foreign import Signatures, bind
from bot.support.geometry import Box, Point
from bot.support.language import _

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
_PERMISSIONS = {
    "CGPreflightScreenCaptureAccess": _("Screen Recording"),
    "AXIsProcessTrusted": _("Accessibility"),
}
_SIGNATURES: Signatures = dict.fromkeys(_PERMISSIONS, (c_bool,))
_ESCAPE_KEY = 53
_MOUSE_BUTTONS = range(3)
_ORDINARY_LAYER = 0
_DOCK_LAYER = 20  # from here up lie the system's see-through windows, which span the screen

WindowInfo = dict[str, Any]


def check_permissions(services: CDLL) -> None:
    """Without them macOS fails in silence: windows are missing from captures, and clicks vanish."""
    for question, permission in _PERMISSIONS.items():
        if hasattr(services, question) and not getattr(services, question)():
            raise DesktopError(
                _(
                    "macOS has not given your terminal the {permission} permission. Allow it in "
                    "System Settings > Privacy & Security > {permission}, then restart the terminal."
                ).format(permission=permission)
            )


class MacDesktop(Desktop):
    name = "macOS"

    def __init__(self) -> None:
        check_permissions(bind(CDLL(_SERVICES), _SIGNATURES))
        self._quartz = import_module("Quartz")

    def window_at(self, point: Point) -> Handle | None:
        return next((handle for handle, info in self._stack().items() if _box(info).contains(point)), None)

    def box_of(self, window: Handle) -> Box | None:
        info = self._stack().get(window)
        return _box(info) if info else None

    def windows_above(self, window: Handle) -> list[Handle]:
        stack = list(self._stack())
        return stack[: stack.index(window)] if window in stack else []

    def describe(self, window: Handle) -> Window:
        info = self._stack().get(window, {})
        title, program = info.get("kCGWindowName", ""), info.get("kCGWindowOwnerName", "")
        return Window(window, title, program, info.get("kCGWindowOwnerPID"))

    def focused(self) -> Handle | None:
        stack = self._stack()
        return next((handle for handle in stack if stack[handle]["kCGWindowLayer"] == _ORDINARY_LAYER), None)

    def pointer(self) -> Pointer:
        quartz = self._quartz
        point = quartz.CGEventGetLocation(quartz.CGEventCreate(None))
        state = quartz.kCGEventSourceStateCombinedSessionState
        pressed = any(quartz.CGEventSourceButtonState(state, button) for button in _MOUSE_BUTTONS)
        return Pointer(Point(round(point.x), round(point.y)), pressed)

    def escape_pressed(self) -> bool:
        state = self._quartz.kCGEventSourceStateCombinedSessionState
        return bool(self._quartz.CGEventSourceKeyState(state, _ESCAPE_KEY))

    def scaling(self) -> str:
        return _("captures are scaled to the points that the mouse moves in")

    def _stack(self) -> dict[Handle, WindowInfo]:
        """The programs' windows on the screen, the frontmost first."""
        quartz = self._quartz
        infos = quartz.CGWindowListCopyWindowInfo(
            quartz.kCGWindowListOptionOnScreenOnly, quartz.kCGNullWindowID
        )
        return {
            info["kCGWindowNumber"]: info
            for info in infos
            if _ORDINARY_LAYER <= info["kCGWindowLayer"] < _DOCK_LAYER
        }


def _box(info: WindowInfo) -> Box:
    return Box(*(round(info["kCGWindowBounds"][side]) for side in ("X", "Y", "Width", "Height")))
