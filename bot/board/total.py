"""The mine total, and how far it can be trusted. `total_tracker` decides it."""

from dataclasses import dataclass, field

from bot.board.rules import Choice


class TotalSource(Choice):
    """Where a mine total came from. The game log stores these words."""

    GIVEN = "given"
    COUNTER = "counter"  # the counter plus the flags
    LEFT_BY_WIN = "cells left by the win"
    SHOWN = "shown at the end"
    ASSUMED = "assumed"  # what boards of this size usually hold
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class MineTotal:
    """All of a board's mines, flagged or not. Only a total that was seen or given proves cells."""

    count: int | None = None
    source: TotalSource = TotalSource.UNKNOWN
    dropped_counter: int | None = field(default=None, compare=False)  # for a notice: what the counter gave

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
