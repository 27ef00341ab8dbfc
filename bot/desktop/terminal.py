"""The terminal that a long session runs in: it may be closed, interrupted or clicked at any time."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes.wintypes import DWORD
from time import monotonic
from types import FrameType

from bot.desktop import win32

_ENDING_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
_DOUBLE_PRESS_SECONDS = 2.0  # Ctrl+C twice within this is impatience, and must not lose a game
_INTERRUPTED = 128 + signal.SIGINT  # an exit status


@contextmanager
def ending_in_order(stop: Callable[[], None]) -> Iterator[None]:
    """Ctrl+C, a kill and a terminal that closes all call `stop`. A later Ctrl+C ends the process at once."""
    first_asked = None

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal first_asked
        first_asked = first_asked or monotonic()
        if number == signal.SIGINT and monotonic() - first_asked > _DOUBLE_PRESS_SECONDS:
            os._exit(_INTERRUPTED)
        stop()

    with ExitStack() as stack:
        for number in (getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                stack.callback(signal.signal, number, signal.signal(number, on_signal))
        if sys.platform == "win32":
            stack.enter_context(outlasting_the_console(stop))
        yield


@contextmanager
def outlasting_the_console(stop: Callable[[], None]) -> Iterator[None]:
    """Windows ends a process as soon as its handler of a closing console returns, so ours waits."""
    kernel32, ended = win32.library("kernel32"), threading.Event()

    def on_event(event: int) -> bool:
        if event not in win32.CONSOLE_ENDING_EVENTS:
            return False
        stop()
        return ended.wait()

    handler = win32.ConsoleHandler(on_event)
    kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        ended.set()
        kernel32.SetConsoleCtrlHandler(handler, False)


@contextmanager
def printing_through_clicks() -> Iterator[None]:
    """A click in a Windows console starts a selection, which blocks every print until a key is struck."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            kernel32, mode = win32.library("kernel32"), DWORD()
            console = kernel32.GetStdHandle(win32.STD_INPUT_HANDLE)
            if kernel32.GetConsoleMode(console, mode):
                stack.callback(kernel32.SetConsoleMode, console, mode.value | win32.ENABLE_EXTENDED_FLAGS)
                quiet = mode.value & ~win32.ENABLE_QUICK_EDIT_MODE | win32.ENABLE_EXTENDED_FLAGS
                kernel32.SetConsoleMode(console, quiet)
        yield
