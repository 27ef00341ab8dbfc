"""The saved progress of a long run: a JSON file in the data folder, named after what the run plays."""

import hashlib
import json
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from bot.support.errors import FileError
from bot.support.language import _
from bot.support.paths import MEGABYTE, data_folder, keep_copy, read_file, write_file

FORMAT_VERSION = 2
_VERSION_1_RELEASE = "0.1.0"  # all that it knew of its solver
MAX_BYTES = 256 * MEGABYTE
SECONDS_BETWEEN_SAVES = 10


class Played(NamedTuple):
    """One finished chunk of games."""

    name: str
    number: int
    games: int
    sums: dict[str, float]
    cpu_seconds: float


class Checkpoint:
    def __init__(self, settings: Mapping[str, Any], code: str | None) -> None:
        """`code` is the fingerprint of what plays. With None, this is the run's version 1 checkpoint."""
        self.identity = {**settings, **({"code": code} if code else {"release": _VERSION_1_RELEASE})}
        self._run = _digest(settings)
        name = f"{self._run}-{code}" if code else _digest(self.identity)
        self.path = data_folder() / "checkpoints" / f"{name}.json"
        self._earlier: dict[tuple[str, int], Played] = {}
        self.played: dict[tuple[str, int], Played] = {}
        self.seconds = 0.0
        self.start_clock()

    @property
    def is_saved(self) -> bool:
        try:
            return self.path.is_file()
        except OSError:  # a data folder that cannot be read must not stop a run
            return False

    @property
    def is_saved_by_other_code(self) -> bool:
        with suppress(OSError):
            return any(each != self.path for each in self.path.parent.glob(f"{self._run}-*.json"))
        return False

    def start_over(self) -> None:
        """Play every game again, but go on saving the earlier ones, so that stopping early loses none."""
        try:
            self.load()
        except FileError:
            keep_copy(self.path)
        self._earlier, self.played, self.seconds = self.played, {}, 0.0

    def start_clock(self) -> None:
        self._saved_at = self._added_at = time.perf_counter()

    def add(self, played: Played) -> None:
        """Take in a chunk, and save now and then, so that a killed run loses little."""
        now = time.perf_counter()
        self.played[played.name, played.number] = played
        self.seconds += now - self._added_at
        self._added_at = now
        if now - self._saved_at > SECONDS_BETWEEN_SAVES:
            self._saved_at = now
            with suppress(FileError):  # a full disk is no reason to stop a run that may well finish
                self.save()

    def save(self) -> None:
        if self.played:
            chunks = list((self._earlier | self.played).values())
            seconds = self.seconds * len(chunks) / len(self.played)
            header = {"version": FORMAT_VERSION, "run": self.identity, "seconds": seconds}
            content = json.dumps(header | {"chunks": chunks})
            write_file(self.path, content.encode("ascii"))

    def load(self) -> None:
        """Take up the saved progress, if there is any."""
        if not self.is_saved:
            return
        try:
            saved = json.loads(read_file(self.path, MAX_BYTES))
            if saved["version"] > FORMAT_VERSION:
                raise FileError(
                    _("{file} was saved by a newer sweepbot. Upgrade, or leave out --resume.").format(
                        file=self.path
                    )
                )
            if saved["run"] != self.identity:
                raise ValueError(saved["run"])
            chunks = [self._checked(Played(*chunk)) for chunk in saved["chunks"]]
            self.seconds = float(saved["seconds"])
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
            raise FileError(
                _("{file} is damaged. Leave out --resume to start again.").format(file=self.path)
            ) from error
        self.played = {(chunk.name, chunk.number): chunk for chunk in chunks}

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)

    def _checked(self, chunk: Played) -> Played:
        whole = isinstance(chunk.number, int) and isinstance(chunk.games, int)
        finite = all(map(math.isfinite, [*chunk.sums.values(), chunk.cpu_seconds]))
        if not (whole and finite and chunk.name in self.identity["works"]):
            raise ValueError(chunk)
        return chunk


def _digest(fields: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode("ascii")).hexdigest()[:16]
