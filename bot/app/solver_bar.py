"""The strip that shows while the solver is being compiled, and the wait of the jobs that need it."""

import sys
import threading
from collections.abc import Callable
from typing import Any

from numba.core import event
from numba.core.dispatcher import Dispatcher
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bot.app.jobs import Cancelled, Job, Jobs
from bot.app.widgets import ProgressStrip
from bot.board.rules import Strength
from bot.play.session import compile_player
from bot.support.compiling import background_compile
from bot.support.language import _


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


_CHECK_SECONDS = 0.02
_BACKGROUND_CHECK_SECONDS = 1


class SolverBar(ProgressStrip):
    failed = Signal(object)

    def __init__(self, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._ready = False
        self._attempts_ended = 0
        self.job: Job | None = None
        self.cancelled.connect(self._cancel)

    def prepare(self) -> None:
        if not (self._ready or self.job):
            self.job = self._jobs.start(self._work, self.failed.emit, ended=self._ended)

    def wait(self, job: Job) -> None:
        """On a job's thread, before it uses the solver. Cancelling the compile cancels that job too."""
        if self._ready:
            return
        attempts = self._attempts_ended
        job.tell(self.prepare)
        while not self._ready:
            if self._attempts_ended != attempts and not self._ready:
                raise Cancelled
            job.pause(_CHECK_SECONDS)

    def _work(self, job: Job) -> None:
        # numba takes a second to load

        def progress(done: int, total: int) -> None:
            job.pause()
            words = _("Preparing the solver. This happens once, and takes a minute or two.")
            job.tell(self.show_progress, words, done, total)

        prepare_solver(progress)
        job.tell(self._done)
        if background_compile.is_running():
            job.tell(self.cancel_button.hide)  # nothing waits for it
            job.tell(self.show_progress, background_compile.notice())
        while background_compile.is_running():
            job.pause(_BACKGROUND_CHECK_SECONDS)

    def _done(self) -> None:
        self._ready = True

    def _cancel(self) -> None:
        if self.job:
            self.job.cancel()

    def _ended(self) -> None:
        self.job = None
        self._attempts_ended += 1
        self.hide()
