"""Calling functions in another process, so that one which aborts or hangs takes nothing else with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, Self, TypeVar

Result = TypeVar("Result")

_STANDARD_ERROR = 2
_starting = threading.Lock()


class CallDiedError(Exception):
    """The process died during the call, or did not answer in time."""


class IsolatedProcess:
    """Takes one call at a time. It starts at the first call, and again after it has died."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)  # a crash may leave a file behind
        self._process: BaseProcess | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def call(self, function: Callable[..., Result], *arguments: object, seconds: float) -> Result:
        """Returns or raises what `function` does."""
        try:
            self._start()
            self._pipe.send((function, arguments))
            if not self._pipe.poll(seconds):
                raise TimeoutError
            result, error = self._pipe.recv()
        except (OSError, EOFError) as death:
            self._kill()
            raise CallDiedError from death
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        """From any thread. A call under way ends as if the process had died."""
        self._closed = True
        self._kill()
        self._folder.cleanup()

    def _start(self) -> None:
        with _starting:
            if self._closed:
                raise EOFError
            if self._process is None:
                context = multiprocessing.get_context("spawn")
                self._pipe, far_end = context.Pipe()
                process = context.Process(target=_serve, args=(far_end, self._folder.name), daemon=True)
                # The child would run the main module again, and that may be a user's script.
                main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
                try:
                    process.start()
                finally:
                    sys.modules["__main__"] = main
                    far_end.close()
                self._process = process

    def _kill(self) -> None:
        with _starting:
            process, self._process = self._process, None
            if process:
                process.kill()
                process.join()


def _serve(pipe: Any, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
    while True:  # until the parent is gone, and `recv` fails
        function, arguments = pipe.recv()
        try:
            pipe.send((function(*arguments), None))
        except Exception as error:
            pipe.send((None, error))
