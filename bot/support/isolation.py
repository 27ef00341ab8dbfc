"""Calling functions in other processes, so that one which aborts or hangs takes nothing else with it."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from pebble import ProcessExpired, ProcessPool

CALL_DIED = ProcessExpired, TimeoutError
_STANDARD_ERROR = 2


@contextmanager
def isolated_processes(count: int = 1) -> Iterator[ProcessPool]:
    """Work that is under way at the end is dropped."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a crash may leave a file behind
        context: Any = multiprocessing.get_context("spawn")  # pebble's type for it does not fit Windows
        pool = ProcessPool(count, initializer=_settle_in, initargs=[folder], context=context)
        try:
            yield pool
        finally:
            pool.stop()
            pool.join()


def _settle_in(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
