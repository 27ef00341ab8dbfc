"""How many worker processes the machine has memory for."""

import sys
from ctypes import sizeof

from bot.desktop import win32
from bot.support.paths import MEGABYTE

_WORKER_BYTES = 600 * MEGABYTE  # the solver's records, Python and the libraries


def workers_that_fit(cores: int) -> int:
    """Windows sets aside all that a process allocates. Other systems count only what is touched."""
    if sys.platform == "win32":
        status = win32.MemoryStatus(sizeof(win32.MemoryStatus))
        win32.library("kernel32").GlobalMemoryStatusEx(status)
        cores = min(cores, max(status.ullAvailPageFile // _WORKER_BYTES, 1))
    return cores
