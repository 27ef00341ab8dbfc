"""The strip that shows while the solver is being compiled, and the wait of the jobs that need it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bot import background_compile
from bot.app.jobs import Cancelled, Job, Jobs
from bot.app.widgets import ProgressStrip
from bot.language import _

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
        from bot.app.compiling import prepare_solver  # numba takes a second to load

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
