import ctypes
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from functools import partial

import pytest

from bot.lab import workers
from bot.lab.batches import Plan, Running, run_batches
from tests import needs
from tests.lab.coins import toss
from tests.windows import PATIENCE, wait_for


def started(stack, log, *arguments):
    process = subprocess.Popen(
        [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1", "--no-dashboard"],
        cwd=log.parent,
        env=os.environ | {"PYTHONPATH": str(needs.ROOT)},
        stdout=stack.enter_context(log.open("ab")),
        stderr=subprocess.STDOUT,
    )
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process


def address_in(scheduler_file):
    with suppress(OSError, ValueError):
        return json.loads(scheduler_file.read_bytes())["address"]
    return None


@pytest.fixture
def cluster(tmp_path):
    """The address of a real scheduler on loopback, and the processes of its two workers."""
    distributed = needs.module("distributed")
    log, scheduler_file = tmp_path / "dask.log", tmp_path / "scheduler.json"
    common = "--scheduler-file", scheduler_file, "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:
        started(stack, log, "scheduler", "--port", 0, *common)
        processes = [started(stack, log, "worker", "--nthreads", 1, "--no-nanny", *common) for _ in range(2)]
        address = wait_for(lambda: address_in(scheduler_file), "the scheduler")
        with distributed.Client(address, timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        yield address, processes


@pytest.mark.slow
@pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="Dask's scheduler waits for Windows's coarse clock, which Wine does not have",
)
def test_a_cluster_that_loses_a_worker_midway_gives_the_same_result(cluster, monkeypatch):
    monkeypatch.setattr(workers, "TASKS_IN_FLIGHT", 8)
    address, (victim, survivor) = cluster
    progress = []

    def kill_one_midway(games):
        progress.append(games)
        if len(progress) == 15:
            victim.kill()

    slow_plan = Plan({"fair": partial(toss, 0.5, seconds=0.02)}, 400, 3, 10)
    remote = run_batches(slow_plan, Running(scheduler=address), kill_one_midway).totals["fair"]
    local = run_batches(Plan({"fair": partial(toss, 0.5)}, 400, 3, 10), Running(jobs=1)).totals["fair"]
    assert victim.wait(PATIENCE) != 0
    assert survivor.poll() is None
    assert (remote.games, remote.sums) == (400, local.sums)


def test_a_scheduler_that_does_not_answer_is_an_error(monkeypatch):
    needs.module("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(workers.WorkersError, match="No Dask scheduler answers"):
            list(workers.on_cluster(abs, [1], f"tcp://127.0.0.1:{unused.getsockname()[1]}"))


def test_without_dask_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(workers.WorkersError, match="pip install"):
        list(workers.on_cluster(abs, [1], ""))


def test_a_worker_process_that_dies_is_an_error():
    with pytest.raises(workers.WorkersError, match="died"):
        list(workers.on_cores(os._exit, [1, 1], jobs=2))
