"""The mine total, and how far it can be trusted."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bot.board.rules import standard_total


class TotalSource(StrEnum):
    """Where a mine total came from. The game log stores these words."""

    GIVEN = "given"
    COUNTER = "counter"  # the counter plus the flags
    LEFT_BY_WIN = "cells left by the win"
    SHOWN = "shown at the end"
    ASSUMED = "assumed"  # what boards of this size usually hold
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class MineTotal:
    """All of a board's mines, flagged or not. Only a total that was seen or given proves cells.

    >>> total = MineTotal.decide(9, 9, counter=999)
    >>> print(total.count, total.source, total.dropped_counter)
    10 assumed 999
    """

    count: int | None = None
    source: TotalSource = TotalSource.UNKNOWN
    dropped_counter: int | None = None  # a total from the counter that cannot be the true one

    @classmethod
    def decide(
        cls,
        width: int,
        height: int,
        given: int | None = None,
        counter: int | None = None,
        flags: int = 0,
        doubts: bool = False,
        usual: int | None = None,
    ) -> Self:
        """The best total for a board. `usual` is this game's habit; `doubts`, that a cell is unread."""
        if given is not None:
            return cls(given, TotalSource.GIVEN)
        usual = usual or standard_total(width, height)
        dropped = None
        if counter is not None:
            count = counter + flags
            if counter in _COUNTER_STOPS or not 0 < count < width * height:
                dropped = counter
            elif not doubts:  # an unread cell may be a flag, which the counter leaves out
                return cls(count, TotalSource.COUNTER)
        if usual and 0 < usual < width * height:
            return cls(usual, TotalSource.ASSUMED, dropped)
        return cls(dropped_counter=dropped)

    @property
    def is_seen(self) -> bool:
        """Whether it was seen or given, and so may prove cells."""
        return self.source not in (TotalSource.ASSUMED, TotalSource.UNKNOWN)

    @property
    def may_be_dropped(self) -> bool:
        """Whether it gives way if no layout fits it. One that the user gave is an error instead."""
        return self.source in (TotalSource.COUNTER, TotalSource.ASSUMED)

    def dropped(self) -> "MineTotal":
        return MineTotal(dropped_counter=self.count if self.is_seen else self.dropped_counter)


_COUNTER_STOPS = (999, -99)  # three digits go no further, whatever the true count
