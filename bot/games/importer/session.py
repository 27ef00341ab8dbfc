"""A whole import: files are read here, reviewed by workers, and logged in their order."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from joblib import cpu_count

from bot.board.record import Result
from bot.desktop.memory import workers_that_fit
from bot.formats.replays import MAX_SECONDS, outcome_of
from bot.games.importer.changed_files import ChangedFiles
from bot.games.importer.files import BadFile, ListedGame, SavedGame, count_replay_files, saved_games
from bot.games.importer.replay_review import line_for_log, review_for_log, warm_up
from bot.games.log.database import LogBusyError
from bot.games.log.game_log import GameLog
from bot.games.log.imports import ImportedGame, add_new, id_of_file, id_of_game
from bot.games.log.players import name_histories
from bot.games.log.rows import hash_of
from bot.games.log.selection import games_by_id
from bot.records.bot_games import BotGames, same_length
from bot.support.errors import SweepbotError
from bot.support.isolation import isolated_processes
from bot.support.language import _, ngettext, sentences

Value = TypeVar("Value")

GAMES_AHEAD = 8  # for each worker, so that none waits and memory stays flat
BATCH_SECONDS = 0.5  # games are flushed to disk together, which is many times quicker
LARGEST_BATCH = 1000
POLL_SECONDS = 0.5
_ZONES_APART_SECONDS = 27 * 3600


@dataclass(frozen=True)
class ImportSettings:
    paths: Sequence[Path]
    player: str | None = None  # in place of each replay's own
    follow: bool = False
    jobs: int | None = None  # None: every core


class GameImported(NamedTuple):
    file: str
    game: dict[str, Any]  # its row of the log, by `FIELD_NAMES`
    log_id: int
    new: bool  # False if it was in the log


class ImportProgress(NamedTuple):
    """In files, counting each replay of a zip. It starts again for each lot of files that following finds."""

    done: int
    total: int


ImportEvent = GameImported | BadFile | ImportProgress


class _Job(NamedTuple):
    path: Path  # on disk
    file: str
    outcome: (
        Future[ImportedGame] | ImportedGame | SweepbotError | int
    )  # an int is the id under which it is logged


class _StoppedError(Exception):
    pass


class ImportSession:
    """Its `run` blocks, prints nothing, and hands each event to `report`. A reported game is on disk."""

    def __init__(
        self, settings: ImportSettings, report: Callable[[ImportEvent], None], log_file: Path | None = None
    ) -> None:
        self._settings, self._report, self._log_file = settings, report, log_file
        self._cores = workers_that_fit(settings.jobs or cpu_count())
        self._changed = ChangedFiles(settings.paths)
        self._stop_asked = threading.Event()
        self._warm_up = cache(warm_up)  # compiling here, and not in a worker, lets the user be told
        self._bot_games = BotGames()
        self.added = self.known = self.bad = self.by_bot = self.undated = 0

    def stop(self) -> None:
        """From any thread. `run` returns within a second, and a later import takes up the rest."""
        self._stop_asked.set()

    def run(self) -> None:
        with (
            suppress(_StoppedError),
            self._patiently(lambda: GameLog(self._log_file, patience=POLL_SECONDS)) as self._log,
            isolated_processes(self._cores) as self._workers,
        ):
            self._import(self._changed.take())
            while self._settings.follow and not self._stop_asked.wait(POLL_SECONDS):
                if files := self._changed.take():
                    self._import(files)

    def tally(self) -> str:
        """What it has done so far, in words."""
        added = ngettext("{count:,} game was added.", "{count:,} games were added.", self.added)
        known = ngettext(
            "{count:,} was in the log already.", "{count:,} were in the log already.", self.known
        )
        bad = ngettext("{count:,} file could not be read.", "{count:,} files could not be read.", self.bad)
        by_bot = ngettext(
            "{count:,} was the bot's own, and was left out.",
            "{count:,} were the bot's own, and were left out.",
            self.by_bot,
        )
        undated = ngettext(
            "{count:,} has no date, and was given its file's.",
            "{count:,} have no date, and were given their files'.",
            self.undated,
        )
        return sentences(
            added.format(count=self.added),
            undated.format(count=self.undated) if self.undated else None,
            known.format(count=self.known) if self.known else None,
            by_bot.format(count=self.by_bot) if self.by_bot else None,
            bad.format(count=self.bad) if self.bad else None,
        )

    def _import(self, files: list[Path]) -> None:
        total, done, last_file = sum(map(count_replay_files, files)), 0, None
        self._report(ImportProgress(0, total))
        for batch in self._batches(files):
            for event in self._patiently(partial(self._logged, batch)):
                self._count(event)
                self._report(event)
            for job in batch:
                done, last_file = done + (job.file != last_file), job.file
            self._report(ImportProgress(min(done, total - 1), total))
        self._patiently(lambda: name_histories(self._log))
        self._report(ImportProgress(total, total))

    def _batches(self, files: list[Path]) -> Iterator[list[_Job]]:
        batch, began = list[_Job](), time.monotonic()
        for job in self._jobs(files):
            while isinstance(job.outcome, Future) and not wait([job.outcome], POLL_SECONDS).done:
                self._check_stop()
            self._check_stop()
            batch.append(job)
            if time.monotonic() - began > BATCH_SECONDS or len(batch) >= LARGEST_BATCH:
                yield batch
                batch, began = [], time.monotonic()
        if batch:
            yield batch

    def _jobs(self, files: list[Path]) -> Iterator[_Job]:
        """Each is started some way ahead of being given out."""
        started: deque[_Job] = deque()
        for path in files:
            for saved in saved_games(path):
                outcome = saved.error if isinstance(saved, BadFile) else self._start(saved)
                started.append(_Job(path, saved.file, outcome))
                if len(started) > GAMES_AHEAD * self._cores:
                    yield started.popleft()
        yield from started

    def _start(self, saved: SavedGame | ListedGame) -> Future[ImportedGame] | ImportedGame | int:
        if isinstance(saved, ListedGame):
            return line_for_log(saved, self._settings.player)
        if log_id := self._patiently(lambda: id_of_file(self._log, hash_of(saved.content))):
            return log_id
        self._warm_up()
        job = [saved.content, saved.suffix, saved.saved, self._settings.player]
        return self._workers.schedule(review_for_log, job, timeout=MAX_SECONDS)

    def _logged(self, batch: list[_Job]) -> list[GameImported | BadFile]:
        with self._log.transaction():
            return [event for job in batch if (event := self._log_one(job))]

    def _log_one(self, job: _Job) -> GameImported | BadFile | None:
        """None for what may only seem damaged or unfinished, since its file is still being written."""
        outcome = job.outcome
        if isinstance(outcome, int):
            return self._event(job, outcome, new=False)
        try:
            if isinstance(outcome, SweepbotError):
                raise outcome
            imported = (
                outcome_of(outcome, Path(job.file).suffix.lower()) if isinstance(outcome, Future) else outcome
            )
        except SweepbotError as error:
            return None if self._put_off(job) else BadFile(job.file, error)
        game, layout = imported.rows.game, imported.rows.replay.get("layout")
        if layout and game["result"] == Result.ABORTED and self._put_off(job):
            return None
        log_id = layout and self._id_of_bot_game(layout, game["seconds"], game["started"])
        if log_id := log_id or id_of_game(self._log, imported):
            return self._event(job, log_id, new=False)
        if (layout and self._bot_games.has(layout, game["seconds"])) or (
            imported.opening and self._bot_games.has(imported.opening, imported.last_click)
        ):
            self.by_bot += 1
            return None
        return self._event(job, add_new(self._log, imported), new=True)

    def _id_of_bot_game(self, layout: str, seconds: float, started: float) -> int | None:
        """The same board, played by the bot at that time in any zone."""
        games = self._log.query(
            "SELECT id, seconds, joined_midway FROM games JOIN replays ON game = id"
            " WHERE source != 'import' AND source = 'play'"
            " AND started BETWEEN ? AND ? AND layout = ?",
            [started - _ZONES_APART_SECONDS, started + _ZONES_APART_SECONDS, layout],
        )
        return next((game for game, ours, joined in games if joined or same_length(ours, seconds)), None)

    def _event(self, job: _Job, log_id: int, new: bool) -> GameImported:
        return GameImported(job.file, games_by_id(self._log, [log_id])[log_id], log_id, new)

    def _put_off(self, job: _Job) -> bool:
        return self._settings.follow and self._changed.put_off(job.path)

    def _count(self, event: GameImported | BadFile) -> None:
        if isinstance(event, BadFile):
            self.bad += 1
        else:
            self.added += event.new
            self.known += not event.new
            self.undated += event.new and not event.game["dated"]

    def _patiently(self, use_log: Callable[[], Value]) -> Value:
        """Waits for as long as another process holds the log."""
        told = False
        while True:
            try:
                return use_log()
            except LogBusyError:
                self._check_stop()
                if not told:
                    logging.getLogger(__name__).info(_("Waiting for another program to let go of the log."))
                told = True

    def _check_stop(self) -> None:
        if self._stop_asked.is_set():
            raise _StoppedError
