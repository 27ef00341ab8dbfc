"""The parts of the Windows API that the bot calls. This imports on any system, for the tests' sake."""

import ctypes
import sys
from ctypes import CDLL, POINTER, Structure, Union, c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPWSTR, MSG, POINT, RECT, SHORT, UINT, WORD
from functools import cache

from bot.desktop.foreign import Signatures, bind

DPI_CONTEXT_PER_MONITOR_V2 = -4
PER_MONITOR_DPI_AWARE = 2
DEFAULT_DPI = 96
SM_SWAPBUTTON = 23
SM_VIRTUAL_SCREEN = (76, 77, 78, 79)  # x, y, width, height
GA_ROOT = 2
GW_HWNDPREV = 3
GW_OWNER = 4
WM_CLOSE = 0x0010
WM_HOTKEY = 0x0312
PM_REMOVE = 1
VK_MOUSE_BUTTONS = (0x01, 0x02, 0x04)
KEY_IS_DOWN = 0x8000
MAPVK_VK_TO_VSC = 0
INPUT_MOUSE = 0
INPUT_KEYBOARD = 1
KEYEVENTF_KEYUP = 0x0002
MOUSEEVENTF_MOVE = 0x0001
MOUSEEVENTF_LEFTDOWN = 0x0002
MOUSEEVENTF_LEFTUP = 0x0004
MOUSEEVENTF_RIGHTDOWN = 0x0008
MOUSEEVENTF_RIGHTUP = 0x0010
MOUSEEVENTF_VIRTUALDESK = 0x4000
MOUSEEVENTF_ABSOLUTE = 0x8000
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
TOKEN_QUERY = 0x0008
TOKEN_ELEVATION = 20


class MouseInput(Structure):
    _fields_ = (
        ("dx", LONG),
        ("dy", LONG),
        ("mouseData", DWORD),
        ("dwFlags", DWORD),
        ("time", DWORD),
        ("dwExtraInfo", c_size_t),
    )


class KeyInput(Structure):
    _fields_ = (
        ("wVk", WORD),
        ("wScan", WORD),
        ("dwFlags", DWORD),
        ("time", DWORD),
        ("dwExtraInfo", c_size_t),
    )


class AnyInput(Union):
    _fields_ = (("mi", MouseInput), ("ki", KeyInput))


class InputEvent(Structure):
    _fields_ = (("type", DWORD), ("event", AnyInput))


_SIGNATURES: dict[str, Signatures] = {
    "user32": {
        "SetProcessDpiAwarenessContext": (BOOL, c_ssize_t),
        "SetProcessDPIAware": (BOOL,),
        "GetDpiForSystem": (UINT,),
        "GetSystemMetrics": (c_int, c_int),
        "WindowFromPoint": (HWND, POINT),
        "GetAncestor": (HWND, HWND, UINT),
        "GetWindow": (HWND, HWND, UINT),
        "GetWindowRect": (BOOL, HWND, POINTER(RECT)),
        "IsWindowVisible": (BOOL, HWND),
        "InternalGetWindowText": (c_int, HWND, LPWSTR, c_int),
        "GetClassNameW": (c_int, HWND, LPWSTR, c_int),
        "GetWindowThreadProcessId": (DWORD, HWND, POINTER(DWORD)),
        "GetForegroundWindow": (HWND,),
        "SetForegroundWindow": (BOOL, HWND),
        "PostMessageW": (BOOL, HWND, UINT, c_size_t, c_ssize_t),
        "PeekMessageW": (BOOL, POINTER(MSG), HWND, UINT, UINT, UINT),
        "GetCursorPos": (BOOL, POINTER(POINT)),
        "GetAsyncKeyState": (SHORT, c_int),
        "RegisterHotKey": (BOOL, HWND, c_int, UINT, UINT),
        "UnregisterHotKey": (BOOL, HWND, c_int),
        "MapVirtualKeyW": (UINT, UINT, UINT),
        "SendInput": (UINT, UINT, POINTER(InputEvent), c_int),
    },
    "shcore": {
        "SetProcessDpiAwareness": (LONG, c_int),
        "GetProcessDpiAwareness": (LONG, HANDLE, POINTER(c_int)),
    },
    "kernel32": {
        "OpenProcess": (HANDLE, DWORD, BOOL, DWORD),
        "CloseHandle": (BOOL, HANDLE),
    },
    "advapi32": {
        "OpenProcessToken": (BOOL, HANDLE, DWORD, POINTER(HANDLE)),
        "GetTokenInformation": (BOOL, HANDLE, c_int, c_void_p, DWORD, POINTER(DWORD)),
    },
}


@cache
def library(name: str) -> CDLL:
    """A handle of our own, so that these signatures do not change pyautogui's or mss's."""
    if sys.platform == "win32":
        return bind(ctypes.WinDLL(name), _SIGNATURES[name])
    raise OSError(f"{name} exists only on Windows")
