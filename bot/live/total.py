"""What a game's course adds to `MineTotal.decide`, which sees one picture only."""

from dataclasses import replace

from bot.board.position import Position
from bot.board.rules import Status, standard_total
from bot.board.total import MineTotal, TotalSource

_MOST_SWALLOWED = 0.1  # as a share of the total


def total_at_start(start: Position, previous: Position | None) -> MineTotal:
    """`previous` is from the game before, whose total is a better assumption than the usual one."""
    total, standard = start.total, standard_total(start.width, start.height)
    if total.source is TotalSource.COUNTER and start.status is not Status.READY and standard and total.count:
        # Some games let an opening swallow a flag and leave the counter as it was, which lowers the total.
        return total.dropped() if 0 < standard - total.count <= standard * _MOST_SWALLOWED else total
    if not total.is_seen and previous and previous.mines and previous.tiles.shape == start.tiles.shape:
        return MineTotal(previous.mines, TotalSource.ASSUMED, total.dropped_counter)
    return total


def counter_holds(position: Position, before: Position) -> bool:
    """Whether the total is the counter's, and no flag has just changed: the two may be drawn apart."""
    counted = position.total.source is TotalSource.COUNTER and position.status is Status.PLAYING
    return counted and bool((position.flagged == before.flagged).all())


def total_at_end(total: MineTotal, count: int, source: TotalSource) -> MineTotal:
    """The game's end shows `count` mines. A total that was seen and agrees keeps its source."""
    return total if total.is_seen and total.count == count else replace(total, count=count, source=source)
