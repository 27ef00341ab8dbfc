"""The one rule for a board's mine total, whether it is seen in one picture or through a whole game.

Counter plus flags proves cells only if the counter is known to count the mines left, is not resting at 0,
and every flag is beyond doubt. Otherwise the sum is an assumption.
"""

from dataclasses import replace

from bot.board.position import Position, Tile, count_around
from bot.board.rules import standard_total
from bot.board.total import MineTotal, TotalSource

_COUNTER_STOPS = 999, -99  # three digits go no further, whatever the true count
_MOST_MISCOUNTED = 0.1  # flags, as a share of the total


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
        self._may_miscount = False  # whether there are flags, or may have been some
        self._first_count: tuple[int, int] | None = None  # the flags and the counter
        self._falls: bool | None = None  # whether the counter was seen to fall with a flag, or to rise

    @property
    def is_counted(self) -> bool:
        return self.total.source is TotalSource.COUNTER

    @property
    def is_confirmed(self) -> bool:
        """Whether the counter and the level agree."""
        last = self._last
        return bool(last and self.is_counted and self.total.count == standard_total(last.width, last.height))

    def see(self, position: Position, counter: int | None, counts_left: bool = True) -> MineTotal:
        """Take the next reading of the board. Its own total plays no part.

        `counts_left` says that games of this look have the mines left in that place.
        """
        last, self._last = self._last, position
        if self.is_settled:
            return self.total
        flagged, under_way = position.flagged, bool(position.opened.any())
        self._may_miscount |= bool(flagged.any()) or (last is None and under_way)
        if counter is not None and not position.doubtful:
            self._follow(int(flagged.sum()), counter)
        total = self._total_in(position, None if self._falls is False else counter, counts_left)
        # A new flag and its counter may be drawn apart.
        if last is None or self._falls is False or (total.is_seen and (flagged == last.flagged).all()):
            self.total = total
        # Just after a restart the counter may lag, so it is read again when the first click shows.
        self.is_settled = self.total.is_seen and (under_way or bool(flagged.any()))
        return self.total

    def see_stated(self, position: Position, count: int) -> MineTotal:
        """The game shows the total itself, beside a count that fits the flags, as in 3/10."""
        if not self.is_settled and 0 < count < position.tiles.size:
            # Without flags, any 0/N would fit.
            is_backed = position.flagged.any() or count == self._usual_for(position)
            is_sure = is_backed and not position.open_sides
            self.total = MineTotal(count, TotalSource.COUNTER if is_sure else TotalSource.ASSUMED)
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

    def _follow(self, flags: int, counter: int) -> None:
        """Learn which way the counter goes."""
        first_flags, first_counter = self._first_count = self._first_count or (flags, counter)
        if flags != first_flags and abs(counter - first_counter) == abs(flags - first_flags):
            self._falls = counter + flags == first_counter + first_flags

    def _usual_for(self, position: Position) -> int | None:
        usual = self._usual or standard_total(position.width, position.height)
        return usual if usual and 0 < usual < position.tiles.size else None

    def _total_in(self, position: Position, counter: int | None, counts_left: bool) -> MineTotal:
        usual, dropped = self._usual_for(position), None
        if counter is not None:
            flags = int(position.flagged.sum())
            count = counter + flags
            standard = standard_total(position.width, position.height)
            agrees = count in (usual, standard)
            if counter in _COUNTER_STOPS or not 0 < count < position.tiles.size:
                dropped = counter
            elif position.doubtful or position.open_sides:
                pass  # flags may lie there, which the counter leaves out
            elif not (agrees or self._falls) and (counter == flags or (not counts_left and counter == usual)):
                dropped = count  # it may show the flags placed, or the total
            elif usual and flags < usual and not agrees and _is_part_of(counter, usual - flags):
                dropped = count
            elif counter == 0 and not _are_all_mines(position):
                # Some counters stop there, however many flags follow.
                if not usual or count <= usual or count > (1 + 2 * _MOST_MISCOUNTED) * usual:
                    return MineTotal(count, TotalSource.ASSUMED)
                dropped = count
            elif standard and count != standard and self._may_be_miscounted(position, count, standard):
                if abs(count - standard) > 1 or counter > standard:  # no flag explains that
                    return MineTotal(count, TotalSource.ASSUMED)
                dropped = count
            else:
                may_count_flags = counter and flags and abs(counter - flags) == 1  # with one misread
                is_sure = agrees or self._falls or (counts_left and not may_count_flags)
                return MineTotal(count, TotalSource.COUNTER if is_sure else TotalSource.ASSUMED)
        return MineTotal(usual, TotalSource.ASSUMED, dropped) if usual else MineTotal(dropped_counter=dropped)

    def _may_be_miscounted(self, position: Position, count: int, standard: int) -> bool:
        """A mark may pass for a flag, and some games let an opening swallow a flag and leave the counter."""
        if not (self._may_miscount and abs(count - standard) <= max(standard * _MOST_MISCOUNTED, 1)):
            return False
        return Tile.COVERED in position.tiles and not position.shown_mines.any()


def _is_part_of(counter: int, expected: int) -> bool:
    """Whether a hidden digit would explain it."""
    return str(counter) in str(expected)


def _are_all_mines(position: Position) -> bool:
    """Whether the game is won, or every flag lies by a number that needs all its unopened neighbours."""
    full = position.opened & (count_around(~position.opened) == position.tiles)
    is_won = Tile.COVERED not in position.tiles and (full == position.opened).all()
    return bool(is_won or count_around(full)[position.flagged].all())
