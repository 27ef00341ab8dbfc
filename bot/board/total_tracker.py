"""The one rule for a board's mine total, whether it is seen in one picture or through a whole game."""

from dataclasses import replace

from bot.board.position import Position, Tile
from bot.board.rules import standard_total
from bot.board.total import MineTotal, TotalSource

_COUNTER_STOPS = 999, -99  # three digits go no further, whatever the true count
_MOST_SWALLOWED = 0.1  # flags, as a share of the total


class TotalTracker:
    """`known` is what was given, or else what this game usually holds.

    >>> total = TotalTracker().see(Position.covered(9, 9), counter=999)
    >>> print(total.count, total.source, total.dropped_counter)
    10 assumed 999
    """

    def __init__(self, known: MineTotal | None = None) -> None:
        self.total = known or MineTotal()
        self.is_settled = self.total.source is TotalSource.GIVEN  # no later counter changes it
        self._usual = self.total.count if self.total.source is TotalSource.ASSUMED else None
        self._before_end: MineTotal | None = None
        self._last: Position | None = None
        self._may_lack_flags = False

    @property
    def is_counted(self) -> bool:
        return self.total.source is TotalSource.COUNTER

    @property
    def is_confirmed(self) -> bool:
        """Whether the counter and the level agree."""
        last = self._last
        return bool(last and self.is_counted and self.total.count == standard_total(last.width, last.height))

    def see(self, position: Position, counter: int | None) -> MineTotal:
        """Take the next reading of the board. Its own total plays no part."""
        last, self._last = self._last, position
        if self.is_settled:
            return self.total
        flagged, under_way = position.flagged, bool(position.opened.any())
        self._may_lack_flags |= bool(flagged.any()) or (last is None and under_way)
        total = self._total_in(position, counter)
        # A new flag and its counter may be drawn apart.
        if last is None or (total.is_seen and (flagged == last.flagged).all()):
            self.total = total
        # Just after a restart the counter may lag, so it is read again when the first click shows.
        self.is_settled = self.total.is_seen and (under_way or bool(flagged.any()))
        return self.total

    def see_end(self, count: int, source: TotalSource) -> MineTotal:
        """The game's end shows `count` mines. A total that was seen and agrees keeps its source."""
        if not (self.total.is_seen and self.total.count == count):
            self._before_end, self.total = self.total, replace(self.total, count=count, source=source)
        self.is_settled = True
        return self.total

    def drop(self) -> bool:
        """No layout fits, and a wrong total is likelier than a wrong number. False if there was none."""
        had_one = self.total.count is not None
        self.total, self._before_end = self._before_end or self.total.dropped(), None
        self.is_settled = True
        return had_one

    def _total_in(self, position: Position, counter: int | None) -> MineTotal:
        cells, dropped = position.tiles.size, None
        if counter is not None:
            count = counter + int(position.flagged.sum())
            if counter in _COUNTER_STOPS or not 0 < count < cells:
                dropped = counter
            elif position.doubtful or position.open_sides:
                pass  # flags may lie there, which the counter leaves out
            elif self._may_be_short(position, count):
                if count + 1 != standard_total(position.width, position.height):
                    return MineTotal(count, TotalSource.ASSUMED)
                dropped = count
            else:
                return MineTotal(count, TotalSource.COUNTER)
        usual = self._usual or standard_total(position.width, position.height)
        if usual and 0 < usual < cells:
            return MineTotal(usual, TotalSource.ASSUMED, dropped)
        return MineTotal(dropped_counter=dropped)

    def _may_be_short(self, position: Position, count: int) -> bool:
        """Some games let an opening swallow a flag and leave the counter, which lowers the total."""
        standard = standard_total(position.width, position.height) or 0
        if not (self._may_lack_flags and 0 < standard - count <= standard * _MOST_SWALLOWED):
            return False
        goes_on = Tile.COVERED in position.tiles and not position.shown_mines.any()
        return bool(goes_on and position.opened.any())
