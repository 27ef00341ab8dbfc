"""Maps a function over tasks, on this machine's cores or on a Dask cluster. Results come in any order."""

import signal
import sys
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from itertools import islice
from typing import Any, TypeVar

from bot.desktop.memory import workers_that_fit
from bot.support.errors import SweepbotError
from bot.support.language import _

Task = TypeVar("Task")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
WAIT_FOR_WORKER_SECONDS = 60
TASKS_IN_FLIGHT = 2000  # enough to keep a large cluster busy without flooding its scheduler


class WorkersError(SweepbotError):
    """The processes that should play the games cannot be reached, or died."""


def on_cores(
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None
) -> Generator[Result, None, None]:
    from joblib import cpu_count

    processes = min(jobs or workers_that_fit(cpu_count()), len(tasks))
    if processes <= 1:
        yield from map(function, tasks)
        return
    try:
        yield from (_in_the_download if hasattr(sys, "frozen") else _by_joblib)(function, tasks, processes)
    except BrokenExecutor as error:
        raise WorkersError(
            _("A worker process died, perhaps for want of memory. Go on with --resume and fewer --jobs.")
        ) from error


def _by_joblib(function: Callable[[Task], Result], tasks: Sequence[Task], processes: int) -> Iterator[Result]:
    import joblib

    parallel = joblib.Parallel(
        processes, return_as="generator_unordered", batch_size=1, initializer=_leave_ctrl_c_to_the_parent
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*adjusting the input task iterator")  # said on stopping early
        yield from parallel(joblib.delayed(function)(task) for task in tasks)


def _in_the_download(
    function: Callable[[Task], Result], tasks: Sequence[Task], processes: int
) -> Iterator[Result]:
    """joblib cannot start its workers from a frozen program."""
    with ProcessPoolExecutor(processes, initializer=_leave_ctrl_c_to_the_parent) as pool:
        yield from pool.map(function, tasks)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def on_cluster(
    function: Callable[[Task], Result], tasks: Sequence[Task], address: str
) -> Generator[Result, None, None]:
    """The scheduler itself hands the tasks of a lost worker to the others."""
    with _connect(address) as client:
        from distributed import KilledWorker, as_completed

        unsent = (client.submit(function, task, pure=False) for task in tasks)
        try:
            client.wait_for_workers(1, timeout=WAIT_FOR_WORKER_SECONDS)
            in_flight = as_completed(list(islice(unsent, TASKS_IN_FLIGHT)), loop=client.loop)
            for future in in_flight:
                yield future.result()
                in_flight.update(list(islice(unsent, 1)))
        except (OSError, ImportError, RuntimeError, CancelledError, KilledWorker) as error:
            raise WorkersError(
                _(
                    "The cluster at {address} could not play the games: {error!s:.200}. "
                    "Check that it has workers, with sweepbot installed, and go on with --resume."
                ).format(address=address, error=error)
            ) from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise WorkersError(
            _('--scheduler needs Dask. Install it: pip install "dask[distributed]"')
        ) from error
    if not address.strip():  # Dask would start a cluster of its own
        raise WorkersError(_("The scheduler's address is empty. Write it like tcp://HOST:8786."))
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise WorkersError(
            _(
                "No Dask scheduler answers at {address}. Start one with `dask scheduler`, "
                "and write its address like tcp://HOST:8786."
            ).format(address=address)
        ) from error
