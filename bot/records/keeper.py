"""What a run does to leave a person's records alone."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self, TypeVar

import psutil

from bot.board.record import GameRecord, Result
from bot.desktop.base import Window
from bot.records.best_times import NO_RECORD, Win
from bot.records.game_files import FileKind
from bot.records.places import ScoringGame, places_of
from bot.records.run_note import CLOCK_SLACK, GameProcess, RunNote, lock_of, records_folder
from bot.records.second_copy import can_copy, starting_copy
from bot.records.waiter import recover, start_waiter
from bot.support.errors import SweepbotError
from bot.support.language import _

Found = TypeVar("Found")

_LEVELS = {(8, 8): 1, (9, 9): 1, (16, 16): 2, (30, 16): 3}


class RecordsError(SweepbotError):
    """The records cannot be noted, so the bot must not play."""


class RecordKeeper:
    """Enter it before the first click on `window`, and tell it of each game. It does nothing at a game that
    keeps no records, or with no window.
    """

    def __init__(self, window: Window | None) -> None:
        self._window = window
        self._note: RunNote | None = None
        self._lock = ExitStack()

    def __enter__(self) -> Self:
        recover()
        with _explaining():
            if self._window and (places := places_of(self._window)):
                note = RunNote(places, GameProcess.of(self._window.process))
                self._run = records_folder() / "runs" / f"{time.time_ns()}-{places.game}"
                self._run.mkdir(parents=True)
                self._lock.enter_context(lock_of(self._run))
                note.note_before(self._run)
                note.save(self._run)
                self._note = note
                start_waiter()
        return self

    def __exit__(self, *details: object) -> None:
        with self._lock, suppress(OSError, SweepbotError, psutil.Error):  # the waiter tries again
            if self._note:
                self._note.end(self._run)
        recover()

    @property
    def is_active(self) -> bool:
        return self._note is not None

    @property
    def should_close_game(self) -> bool:
        """Whether her next results in this sitting could not be told from the bot's."""
        if not self._note or self._note.is_copy:
            return False
        kinds = {files.kind for files in self._note.places.files}
        return FileKind.OPAQUE in kinds or (FileKind.SETTINGS in kinds and bool(self._note.wins))

    def move_to_copy(self, width: int, height: int, find: Callable[[int], Found | None]) -> Found | None:
        """Start a second copy of the game, where that can be done, and give what `find` makes of its process.

        If that is None, the copy is ended, and the bot stays at the person's own.
        """
        note, level, found = self._note, _LEVELS.get((width, height)), None
        if not (note and level and can_copy(note.places)):
            return None
        hers = note.process
        try:
            with (
                suppress(OSError, psutil.Error),
                starting_copy(note.places, level, self._run / "game") as copy,
            ):
                note.process, note.is_copy = GameProcess.of(copy), True
                note.save(self._run)
                found = find(copy)
        except BaseException:
            note.places.files = []  # nothing was clicked
            raise
        if found is None:
            if note.is_copy:
                note.process.kill()
            note.process, note.is_copy = hers, False
        elif note.places.game == ScoringGame.ARBITER:
            note.places.files = []  # the copy has a folder of its own
        note.save(self._run)
        return found

    @contextmanager
    def playing(self, record: GameRecord | None = None) -> Iterator[None]:
        """Around one game, or with no `record` around any number whose results will not be known."""
        note = self._note
        if note is None:
            yield
            return
        level = _LEVELS.get((record.start.width, record.start.height)) if record else None
        head_start = NO_RECORD if record and record.joined_midway else 0
        since = time.time() - head_start
        note.under_way = level, since
        with suppress(SweepbotError):  # a virus scanner may hold the file, and the note before still stands
            note.save(self._run)
        try:
            yield
        finally:
            result = record.result if record else Result.ABORTED
            if result is not Result.LOST:
                least = record.seconds - CLOCK_SLACK if record and result is Result.WON else 0
                note.wins = _merged(note.wins, Win(level, least, time.time() - since + CLOCK_SLACK))
            note.under_way = None
            with suppress(OSError, SweepbotError):
                note.note_after()
                note.save(self._run)


def _merged(wins: list[Win], new: Win) -> list[Win]:
    """Overlapping times become one, so that a night's run does not grow."""
    apart = []
    for win in wins:
        if win.level == new.level and win.least <= new.most and new.least <= win.most:
            new = Win(new.level, min(win.least, new.least), max(win.most, new.most))
        else:
            apart.append(win)
    return [*apart, new]


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except (OSError, psutil.Error) as error:
        message = _(
            "This game's records could not be noted, so nothing was clicked: {cause}. "
            "Check that {folder} can be written to, and that the game runs as the same user."
        )
        raise RecordsError(message.format(cause=error, folder=records_folder())) from error
