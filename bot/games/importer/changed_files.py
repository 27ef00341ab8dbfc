"""Noticing the files that a game saves, some of which it is still writing."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.games.importer.files import files_under

WRITING_SECONDS = 20  # a file that has not changed for so long is finished, however it ends


class ChangedFiles:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._taken: dict[str, tuple[int, float] | None] = {}  # each one's size and time
        self._put_off: set[str] = set()

    def take(self) -> list[Path]:
        """The files that are new or have changed, and those put off that have since stayed as they were."""
        due = []
        for file in files_under(self._paths):
            name, stamp = str(file), _stamp(file)
            has_changed = name not in self._taken or self._taken[name] != stamp
            if has_changed or (name in self._put_off and not _is_recent(stamp)):
                self._taken[name] = stamp
                self._put_off.discard(name)
                due.append(file)
        return due

    def put_off(self, file: Path) -> bool:
        """If the file may be half written, have it taken again later, and return True."""
        if is_recent := _is_recent(_stamp(file)):
            self._put_off.add(str(file))
        return is_recent


def _stamp(file: Path) -> tuple[int, float] | None:
    with suppress(OSError, ValueError):
        facts = file.stat()
        return facts.st_size, facts.st_mtime
    return None


def _is_recent(stamp: tuple[int, float] | None) -> bool:
    return stamp is not None and abs(time.time() - stamp[1]) < WRITING_SECONDS
