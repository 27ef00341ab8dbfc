"""The mine total of one game: when to read it, and how far to trust it."""

from bot.board.position import Position
from bot.board.record import GameRecord
from bot.board.rules import Status, standard_total
from bot.board.total import TotalSource
from bot.vision.reading import Reading

_LEFT_AT_THE_END = "cells left by the win"
_UNREAD = (TotalSource.ASSUMED, TotalSource.UNKNOWN)
_MOST_SWALLOWED = 0.1  # as a share of the total


class TotalTracker:
    """Keeps the total in `record`, and in the positions there, up to date."""

    def __init__(self, record: GameRecord, given: int | None, previous: GameRecord | None) -> None:
        self._record, self._given = record, given
        self._settled = record.joined_midway or bool(record.start.flagged.any())
        if record.joined_midway and self.is_counted and _is_just_short_of_standard(record.start):
            self.drop()
        same_size = previous and previous.start.tiles.shape == record.start.tiles.shape
        if previous and same_size and previous.start.mines and record.mines_source in _UNREAD:
            self._set(previous.start.mines, TotalSource.ASSUMED)

    @property
    def is_counted(self) -> bool:
        """Whether it comes from the game's own counter. Any other total may be wrong."""
        return self._record.mines_source == TotalSource.COUNTER

    @property
    def for_reading(self) -> int | None:
        """Once settled the counter is not read again, since it and a new flag may be drawn apart."""
        return self._record.start.mines if self._settled and self.is_counted else self._given

    def follow(self, reading: Reading) -> None:
        """Just after a restart the counter may lag, so it is read again when the first click shows."""
        if not self._settled and reading.status is Status.PLAYING:
            self._settled = True
            if reading.total_source is TotalSource.COUNTER:
                self._set(reading.position.mines, TotalSource.COUNTER)

    def drop(self) -> None:
        self._set(None, TotalSource.UNKNOWN)

    def count_after_win(self, final: Position) -> None:
        mines = int((~final.opened).sum())
        if not self.is_counted and mines != self._record.start.mines:
            self._set(mines, _LEFT_AT_THE_END)

    def _set(self, mines: int | None, source: str) -> None:
        record = self._record
        record.start, record.final = record.start.with_mines(mines), record.final.with_mines(mines)
        record.mines_source = source


def _is_just_short_of_standard(position: Position) -> bool:
    """Some games let an opening swallow a flag and leave the counter as it was, which lowers the total."""
    standard = standard_total(position.width, position.height)
    return bool(standard and position.mines and 0 < standard - position.mines <= standard * _MOST_SWALLOWED)
