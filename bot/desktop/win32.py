"""The parts of the Windows API that the bot calls. This imports on any system, for the tests' sake."""

import ctypes
import sys
from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, Union, c_int, c_size_t, c_ssize_t, c_uint64, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPWSTR, MSG, POINT, RECT, SHORT, UINT, WORD
from functools import cache

from bot.desktop.foreign import Signatures, bind

DPI_CONTEXT_PER_MONITOR_V2 = -4
PER_MONITOR_DPI_AWARE = 2
DEFAULT_DPI = 96
SM_SWAPBUTTON = 23
SM_VIRTUAL_SCREEN = (76, 77, 78, 79)  # x, y, width, height
GA_ROOT = 2
GW_HWNDNEXT = 2
GW_HWNDPREV = 3
GW_OWNER = 4
GWL_EXSTYLE = -20
WS_EX_DLGMODALFRAME = 0x0000_0001
WS_EX_TRANSPARENT = 0x0000_0020
WS_EX_TOOLWINDOW = 0x0000_0080
WS_EX_LAYERED = 0x0008_0000
WS_EX_NOACTIVATE = 0x0800_0000
DWMWA_EXTENDED_FRAME_BOUNDS = 9
DWMWA_CLOAKED = 14
WM_CLOSE = 0x0010
WM_IME_CONTROL = 0x0283
IMC_GETOPENSTATUS = 5
IMC_SETOPENSTATUS = 6
WM_HOTKEY = 0x0312
MOD_NOREPEAT = 0x4000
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
MOUSEEVENTF_MIDDLEDOWN = 0x0020
MOUSEEVENTF_MIDDLEUP = 0x0040
MOUSEEVENTF_VIRTUALDESK = 0x4000
MOUSEEVENTF_ABSOLUTE = 0x8000
PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
TOKEN_QUERY = 0x0008
TOKEN_ELEVATION = 20
ES_SYSTEM_REQUIRED = 0x0000_0001
ES_DISPLAY_REQUIRED = 0x0000_0002
ES_CONTINUOUS = 0x8000_0000
STD_INPUT_HANDLE = -10
ENABLE_QUICK_EDIT_MODE = 0x0040
ENABLE_EXTENDED_FLAGS = 0x0080
CONSOLE_ENDING_EVENTS = (2, 5, 6)  # its window closes, the user logs off, the machine shuts down

ConsoleHandler = CFUNCTYPE(BOOL, DWORD)  # 64-bit Windows has one calling convention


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


class MemoryStatus(Structure):
    _fields_ = (
        ("dwLength", DWORD),
        ("dwMemoryLoad", DWORD),
        ("physical_and_page_file_total", c_uint64 * 3),
        ("ullAvailPageFile", c_uint64),
        ("address_space", c_uint64 * 3),
    )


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
        "GetTopWindow": (HWND, HWND),
        "GetWindowLongW": (LONG, HWND, c_int),
        "GetWindowDisplayAffinity": (BOOL, HWND, POINTER(DWORD)),
        "IsWindowVisible": (BOOL, HWND),
        "IsWindowEnabled": (BOOL, HWND),
        "IsIconic": (BOOL, HWND),
        "InternalGetWindowText": (c_int, HWND, LPWSTR, c_int),
        "GetClassNameW": (c_int, HWND, LPWSTR, c_int),
        "GetWindowThreadProcessId": (DWORD, HWND, POINTER(DWORD)),
        "GetForegroundWindow": (HWND,),
        "SetForegroundWindow": (BOOL, HWND),
        "PostMessageW": (BOOL, HWND, UINT, c_size_t, c_ssize_t),
        "SendMessageTimeoutW": (c_ssize_t, HWND, UINT, c_size_t, c_ssize_t, UINT, UINT, POINTER(c_size_t)),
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
    "dwmapi": {"DwmGetWindowAttribute": (LONG, HWND, DWORD, c_void_p, DWORD)},
    "imm32": {"ImmGetDefaultIMEWnd": (HWND, HWND)},
    "kernel32": {
        "SetThreadExecutionState": (DWORD, DWORD),
        "GlobalMemoryStatusEx": (BOOL, POINTER(MemoryStatus)),
        "GetStdHandle": (HANDLE, c_int),
        "GetConsoleMode": (BOOL, HANDLE, POINTER(DWORD)),
        "SetConsoleMode": (BOOL, HANDLE, DWORD),
        "SetConsoleCtrlHandler": (BOOL, ConsoleHandler, BOOL),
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
