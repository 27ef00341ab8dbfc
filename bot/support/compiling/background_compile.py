"""Compiling in a process of its own, which outlives a short command, while kernels run as plain Python."""

import logging
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from bot.support.compiling.cache_folders import SOURCE_ROOT, installation_name, module_folder
from bot.support.language import _

# Set before any kernel is imported: the seconds, in all, that they run as plain Python without numba.
head_start = 0.0
_compiler: str | None = None
_process: subprocess.Popen[bytes] | None = None


def allow(compiler: str | None) -> None:
    """From now on, wait for no compile. `compiler` is a module that calls `run` when run as a program."""
    global _compiler
    _compiler = compiler


def is_due() -> bool:
    """Whether it is allowed, and has not finished."""
    return _compiler is not None and not _done_file(_compiler).exists()


def is_running() -> bool:
    if _compiler is None or not is_due():
        return False
    try:
        return (_process is not None and _process.poll() is None) or not _run_alone(_compiler, lambda: None)
    except OSError:
        return False


def start() -> None:
    if _compiler is not None:
        _start_once(_compiler)


def run(compiler: str, work: Callable[[], None]) -> None:
    """In the background process."""

    def work_and_mark() -> None:
        work()
        _done_file(compiler).touch()

    _run_alone(compiler, work_and_mark, seconds=2)  # others take the lock for a moment


@cache
def _start_once(compiler: str) -> None:
    global _process
    with suppress(OSError):  # with nowhere to keep the result, it would be compiled in vain
        if _run_alone(compiler, lambda: None):
            _process = subprocess.Popen(
                [sys.executable, "-m", compiler],
                cwd=SOURCE_ROOT,
                env=os.environ | {"NUMBA_CACHE_DIR": str(_done_file(compiler).parents[1].absolute())},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        logging.getLogger(__name__).info(notice())


def notice() -> str:
    return _("The solver is compiling in the background, once. For about a minute it thinks more slowly.")


def _run_alone(compiler: str, work: Callable[[], None], seconds: float = 0) -> bool:
    """False if another process is at it."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(_done_file(compiler).with_suffix(".lock"), seconds):
            work()
    except Timeout:
        return False
    return True


@cache
def _done_file(compiler: str) -> Path:
    return module_folder(compiler) / f"{installation_name()}.done"
