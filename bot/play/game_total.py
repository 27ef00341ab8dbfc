"""The mine total of a game under way: where it comes from, how far it is trusted, and when it is dropped."""

from bot.board.position import Position
from bot.board.record import GameRecord
from bot.board.rules import Status, standard_total
from bot.board.total import MineTotal, TotalSource
from bot.live.events import Notice, Reporter, Topic
from bot.live.total import counter_holds, total_at_end, total_at_start


class GameTotal:
    """Keeps the total in `record`. `given` is the user's, and `previous` is from the game before."""

    def __init__(
        self, record: GameRecord, given: int | None, previous: Position | None, report: Reporter
    ) -> None:
        self._record, self._given, self._report = record, given, report
        first = record.start
        self._set(total := total_at_start(first, previous))
        # Just after a restart the counter may lag, so it is read again when the first click shows.
        self._settled = (record.joined_midway or bool(first.flagged.any())) and first.total.is_seen
        if total.dropped_counter is not None and (previous is None or previous.total.dropped_counter is None):
            report(Notice(Topic.COUNTER_DROPPED, total.dropped_counter))
        elif previous is None and not total.is_seen:
            report(Notice(Topic.TOTAL_ASSUMED if total.count else Topic.TOTAL_UNKNOWN, total.count))

    @property
    def is_counted(self) -> bool:
        """Whether the total comes from the game's own counter. Any other is more likely wrong."""
        return self._record.final.total.source is TotalSource.COUNTER

    @property
    def is_sure(self) -> bool:
        """Whether counter and level agree. Any other total proves cells only once the numbers prove none."""
        known = self._record.final
        return self.is_counted and known.mines == standard_total(known.width, known.height)

    @property
    def for_reading(self) -> int | None:
        """Once settled the counter is not read again, since it and a new flag may be drawn apart."""
        return self._record.final.mines if self._settled and self.is_counted else self._given

    def follow(self, position: Position, status: Status) -> None:
        """Call this with each reading, before it goes into the record."""
        if not self._settled and status is Status.PLAYING:
            if holds := counter_holds(position, self._record.final):
                self._set(position.total)
            self._settled = holds or self.is_counted

    def drop(self) -> None:
        known = self._record.final
        self._report(Notice(Topic.COUNTER_DROPPED if self.is_counted else Topic.TOTAL_DROPPED, known.mines))
        self._set(known.total.dropped() if self.is_counted else MineTotal())
        self._settled = True

    def count_after_win(self) -> None:
        known = self._record.final
        left = int((~known.opened).sum())
        if self.is_counted and left != known.mines:
            self._report(Notice(Topic.COUNTER_DROPPED, known.mines))
        self._set(total_at_end(known.total, left, TotalSource.LEFT_BY_WIN))

    def _set(self, total: MineTotal) -> None:
        record = self._record
        record.start, record.final = record.start.with_mines(total), record.final.with_mines(total)
        record.mines_source = total.source
