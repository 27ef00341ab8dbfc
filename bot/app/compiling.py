"""Loading the solver, or compiling it on the first run, with progress and a way to cancel."""

import sys
import threading
from collections.abc import Callable
from typing import Any

from numba.core import event
from numba.core.dispatcher import Dispatcher

from bot.board.rules import Strength
from bot.play.session import compile_player


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, before_kernel: Callable[[], None]) -> None:
        self._before_kernel, self._thread = before_kernel, threading.current_thread()

    def on_start(self, _event: object) -> None:
        if threading.current_thread() is self._thread:
            self._before_kernel()

    def on_end(self, _event: object) -> None:
        """Numba requires this method."""


def prepare_solver(progress: Callable[[int, int], None]) -> None:
    """`progress(done, total)` is called only if there is compiling to do. It may raise, to cancel."""
    kernels = _kernels()

    def before_kernel() -> None:
        progress(sum(bool(kernel.overloads) for kernel in kernels), len(kernels))

    try:
        with event.install_listener("numba:compile", _Listener(before_kernel)):
            compile_player(Strength.STRONG)
    finally:
        for kernel in kernels:
            kernel._cache.unlock()


def _kernels() -> set[Any]:
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("bot.solver.")]
    return {
        each for module in modules for each in list(vars(module).values()) if isinstance(each, Dispatcher)
    }
