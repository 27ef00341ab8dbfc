"""What a run writes down before its first click, so that any process can put the records back later."""

import json
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import psutil
from filelock import BaseFileLock, FileLock

from bot.records.best_times import BestTimes, Values, Win
from bot.records.game_files import GameFiles
from bot.records.places import Places
from bot.support.paths import data_folder, write_file

VERSION = 1
CLOCK_SLACK = 2  # seconds: games count from 1, and round
_NOTE = "note.json"
_KILL_SECONDS = 5


def records_folder() -> Path:
    return data_folder() / "records"


def waiting_runs() -> list[Path]:
    """The latest first, since it noted what the earlier ones had left."""
    runs = []
    for run in sorted(records_folder().glob("runs/*"), reverse=True):
        with suppress(OSError):
            if run / _NOTE in run.iterdir():  # on Windows, even `exists` keeps a file from being replaced
                runs.append(run)
    return runs


def lock_of(run: Path) -> BaseFileLock:
    """The player holds it, and the system lets go of it however the player ends."""
    return FileLock(run / "playing.lock", timeout=0, thread_local=False)


class GameProcess(NamedTuple):
    id: int
    created: float  # ids are used again

    @classmethod
    def of(cls, process_id: int | None) -> Self:
        process = psutil.Process(process_id)
        return cls(process.pid, process.create_time())

    def is_running(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.id)
            is_zombie = psutil.POSIX and process.status() == psutil.STATUS_ZOMBIE
            return bool(abs(process.create_time() - self.created) < 1 and not is_zombie)
        return False

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            if self.is_running():
                process = psutil.Process(self.id)
                process.kill()
                process.wait(_KILL_SECONDS)


@dataclass
class RunNote:
    places: Places
    process: GameProcess  # where the bot plays
    is_copy: bool = False  # which we started, and so may end
    times_before: Values = field(default_factory=dict)
    wins: list[Win] = field(default_factory=list)
    under_way: tuple[int | None, float] | None = (
        None  # a game's level, and when its clock started at the earliest
    )
    is_over: bool = False
    version: int = VERSION

    @classmethod
    def load(cls, run: Path) -> Self:
        fields = json.loads((run / _NOTE).read_bytes())
        if fields["version"] != VERSION:
            raise ValueError(fields["version"])
        places = fields["places"]
        places["times"] = places["times"] and BestTimes(**places["times"])
        places["files"] = [GameFiles(**files) for files in places["files"]]
        fields["wins"] = [Win(*win) for win in fields["wins"]]
        return cls(**fields | {"places": Places(**places), "process": GameProcess(*fields["process"])})

    def save(self, run: Path) -> None:
        write_file(run / _NOTE, json.dumps(asdict(self), indent=1).encode())

    def note_before(self, run: Path) -> None:
        self.times_before = self.places.times.read() if self.places.times else {}
        for number, files in enumerate(self.places.files):
            files.note_before(run / str(number))

    def note_after(self) -> None:
        for files in self.places.files:
            files.note_after()

    def end(self, run: Path, is_fresh: bool = True) -> None:
        """The bot plays no more. Unless that `is_fresh`, what has changed since its last note may be hers."""
        if self.is_copy:
            self.process.kill()  # so it saves nothing
        if self.under_way:
            level, since = self.under_way
            ended = time.time() if is_fresh else saved_at(run)
            self.wins.append(Win(level, 0, ended - since + CLOCK_SLACK))
        if is_fresh:
            self.note_after()
        self.under_way, self.is_over = None, True
        self.save(run)

    def put_back(self, run: Path) -> bool:
        """False while the game still runs."""
        times = self.places.times
        if self.process.is_running() or (times and times.is_held()):
            return False
        if times:
            times.put_back(self.times_before, self.wins)
        for number, files in enumerate(self.places.files):
            taken_out = records_folder() / "taken-out" / run.name / str(number)
            files.put_back(run / str(number), taken_out, bool(self.wins))
        (run / _NOTE).unlink()
        shutil.rmtree(run, ignore_errors=True)
        return True


def saved_at(run: Path) -> float:
    return (run / _NOTE).stat().st_mtime
