"""How a game ended, when a dialog hides the board and may start the next game as it closes."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from bot.board.position import Position, Tile, cells_of
from bot.board.record import Result
from bot.board.rules import Cell, Status
from bot.live.frame_checks import shows_a_mine
from bot.solver.analysis import analyze
from bot.vision.reading import Reading


class Verdict(NamedTuple):
    result: Result  # aborted if nothing tells
    certain: bool  # if not, it holds only once the game turns out to be over
    final: Position


def judge(known: Position, opened: Collection[Cell], guess: Cell | None, partial: Reading | None) -> Verdict:
    """`opened` are the cells clicked open since `known`, and `guess` is one of them that was not proven."""
    hidden = np.full(known.tiles.shape, partial is None)
    tiles = known.tiles
    if partial:
        for cell in partial.doubtful:
            hidden[cell] = True
        tiles = np.where(hidden | known.opened, known.tiles, partial.position.tiles)
    seen = Position(tiles, known.total)
    guess_hidden = guess is not None and bool(hidden[guess])
    risked = guess_hidden or (guess is not None and not seen.opened[guess])
    safe_left = known.tiles.size - (known.mines or 0) - int(seen.opened.sum())
    clicked_unseen = [cell for cell in opened if not seen.opened[cell]]  # hidden, or not drawn yet
    if known.mines is not None and safe_left == len(clicked_unseen) and not risked:
        return Verdict(Result.WON, True, seen)
    if partial and partial.status is Status.WON and not risked:
        return Verdict(Result.WON, True, seen)
    if partial and shows_a_mine(partial) and (risked or (tiles == Tile.EXPLODED).any()):
        return Verdict(Result.LOST, True, seen)
    could_have_opened = {*cells_of(hidden & ~known.opened), *clicked_unseen}
    could_be_won = known.mines is None or safe_left <= len(could_have_opened)
    if not risked:
        return Verdict(Result.WON if could_be_won else Result.ABORTED, False, seen)
    if not could_be_won:
        return Verdict(Result.LOST, False, seen)
    # A loss shows every mine, so one that is in view and still not shown means a win.
    unshown = any(not hidden[mine] and not known.flagged[mine] for mine in analyze(known).mined)
    return Verdict(Result.WON if unshown and guess_hidden else Result.ABORTED, False, seen)
