"""Work that runs off the window's thread. All its callbacks run on that thread."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from bot.support.dependencies import load_failure
from bot.support.errors import SweepbotError
from bot.support.language import _

Outcome = TypeVar("Outcome")
_MOST_THREADS = 8  # each is made when needed, and kept: the solver's memory is per thread


class Cancelled(KeyboardInterrupt):
    """Ends a job quietly, as a session's `Stopped` does."""


class Job:
    """A piece of work's line to the window."""

    def __init__(self, post: Callable[[Callable[[], object]], None]) -> None:
        self._post = post
        self._cancelled = threading.Event()
        self._stop: Callable[[], None] = lambda: None
        self._heard = True

    def cancel(self) -> None:
        """Ask it to end. What it still has to tell, such as a last game, is heard."""
        self._cancelled.set()
        self._stop()

    def abandon(self) -> None:
        """Cancel it, and hear nothing more of it."""
        self._heard = False
        self.cancel()

    def on_cancel(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self.pause()

    def pause(self, seconds: float = 0) -> None:
        """Raises `Cancelled` as soon as the job is."""
        if self._cancelled.wait(seconds):
            raise Cancelled

    def tell(self, listener: Callable[..., object], *news: Any) -> None:
        """Call `listener` on the window's thread, soon."""
        self._post(partial(self._deliver, listener, *news))

    def ask(self, action: Callable[..., object], *details: Any) -> None:
        """Have the window's thread do this, heard or not, and wait until it has."""
        finished = threading.Event()
        self._post(partial(action, *details))
        self._post(finished.set)
        finished.wait()

    def _deliver(self, listener: Callable[..., object], *news: Any) -> None:
        if self._heard:
            listener(*news)


class Jobs(QObject):
    ended = Signal()
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(_MOST_THREADS)
        self.running: set[Job] = set()
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        work: Callable[[Job], Outcome],
        failed: Callable[[SweepbotError], object],
        done: Callable[[Outcome], object] = lambda _outcome: None,
        ended: Callable[[], object] = lambda: None,
    ) -> Job:
        """`ended` comes last, after `done`, after `failed` or after a cancellation."""
        job = Job(self._posted.emit)

        def run() -> None:
            try:
                job.pause()
                job.tell(done, work(job))
            except KeyboardInterrupt:
                pass
            except Exception as error:
                job.tell(failed, as_sentence(error))
            job.tell(ended)
            self._posted.emit(partial(self._forget, job))

        if self._closed:
            job.abandon()
        self.running.add(job)
        self._threads.submit(run)
        return job

    def close(self) -> None:
        """Abandon every job, and any that is started from now on."""
        self._closed = True
        for job in self.running:
            job.abandon()

    def _call(self, function: Callable[[], None]) -> None:
        function()

    def _forget(self, job: Job) -> None:
        self.running.remove(job)
        self.ended.emit()


def as_sentence(error: BaseException) -> SweepbotError:
    """Even a bug is a sentence in the window, since there may be no console."""
    if isinstance(error, SweepbotError):
        return error
    if isinstance(error, ImportError | OSError) and (failure := load_failure(error)):
        return failure
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return SweepbotError(
        _("Something unexpected went wrong: {cause}. Try again, and report it if it stays.").format(
            cause=repr(error)
        )
    )
