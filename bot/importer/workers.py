"""Reviewing replays on every core. Each core has a process of its own, so a crash points to its file."""

from concurrent.futures import Future, ThreadPoolExecutor
from queue import LifoQueue
from typing import Self

from bot.board.formats.replays import isolated
from bot.importer.files import SavedGame
from bot.importer.reviewing import review_for_log
from bot.isolation import IsolatedProcess
from bot.journal.imports import ImportedGame


class ReviewWorkers:
    def __init__(self, count: int, player: str | None) -> None:
        self._player = player
        self._processes = [IsolatedProcess() for _ in range(count)]
        self._idle: LifoQueue[IsolatedProcess] = LifoQueue()  # a trickle of files keeps to one process
        for process in self._processes:
            self._idle.put(process)
        self._threads = ThreadPoolExecutor(count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Work under way is dropped."""
        for process in self._processes:
            process.close()
        self._threads.shutdown(cancel_futures=True)

    def submit(self, saved: SavedGame) -> Future[ImportedGame]:
        return self._threads.submit(self._review, saved)

    def _review(self, saved: SavedGame) -> ImportedGame:
        process = self._idle.get()
        try:
            return isolated(process, review_for_log, saved.content, saved.suffix, saved.saved, self._player)
        finally:
            self._idle.put(process)
