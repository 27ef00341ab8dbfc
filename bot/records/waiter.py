"""Putting records back once a run has ended and its game has closed, whatever became of sweepbot."""

import subprocess
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from bot.records.run_note import RunNote, lock_of, records_folder, saved_at, waiting_runs
from bot.support.errors import SweepbotError

_POLL_SECONDS = 0.2
_HANDOVER_SECONDS = 3  # the waiter before may be just leaving
_FRESH_SECONDS = 10
_MOST_FAILURES = 50  # then the next start tries again


def settle(seen_playing: Collection[Path] = ()) -> tuple[set[Path], bool]:
    """Put back all that can be. Gives the runs that still play, and whether any waits for its game."""
    playing, is_waiting = set[Path](), False
    if not waiting_runs():
        return playing, is_waiting
    with FileLock(records_folder() / "settling.lock"):
        busy: set[str] = set()  # an earlier run waits for a later one at the same game
        for run in waiting_runs():
            game = run.name.partition("-")[2]
            if _is_locked(run):  # its note is left unread, since Windows cannot replace an open file
                playing.add(run)
                busy.add(game)
                continue
            try:
                note = RunNote.load(run)
            except (OSError, ValueError, LookupError, TypeError):
                continue  # damaged, or a later version's: it is left as it is
            if not note.is_over:
                note.end(run, is_fresh=run in seen_playing or time.time() - saved_at(run) < _FRESH_SECONDS)
            if (game in busy and not note.is_copy) or not note.put_back(run):
                is_waiting = True
                busy.add(game)
    return playing, is_waiting


def recover() -> None:
    """For the start of any command: take up what a waiter that was itself ended has left."""
    with suppress(OSError, SweepbotError, psutil.Error):
        if settle()[1]:
            start_waiter()


def start_waiter() -> None:
    """Apart from our console and our process group, so that what ends us does not end it."""
    # The first process only starts the second and leaves, so that ending our process tree misses the waiter.
    _detach("--start").wait()


def wait_and_put_back() -> None:
    if "--start" in sys.argv:
        _detach()
        return
    with suppress(Timeout), FileLock(records_folder() / "waiter.lock", timeout=_HANDOVER_SECONDS):
        playing, is_waiting, failures = set[Path](), True, 0
        while (playing or is_waiting) and failures < _MOST_FAILURES:
            try:
                playing, is_waiting = settle(playing)
            except (OSError, SweepbotError, psutil.Error):  # a virus scanner may hold a file for a moment
                failures += 1
            time.sleep(_POLL_SECONDS)


def _detach(*arguments: str) -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-m", "bot.records", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )


def _is_locked(run: Path) -> bool:
    with suppress(Timeout), lock_of(run):
        return False
    return True
