"""How a game ended: by its last board, or when a dialog hides that and may start the next game."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from bot.board.playback import uncover
from bot.board.position import LARGEST_NUMBER, Position, Tile, cells_of, count_around
from bot.board.record import Result
from bot.board.rules import Cell, Status
from bot.live.frame_checks import shows_a_mine
from bot.solver.analysis import analyze
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.vision.reading import Reading

# One opening clears the rest of a board only if few cells are left, or few mines that could stop it.
_MOST_CELLS_LEFT, _MOST_MINES_LEFT = 30, 5


class Verdict(NamedTuple):
    result: Result  # aborted if nothing tells
    certain: bool  # if not, it holds only once the game turns out to be over
    final: Position


def verdict_of(reading: Reading, known: Position, opened: Collection[Cell]) -> Verdict:
    """From the board as it stands. A mine where we clicked is a loss, even if every other cell is open."""
    position = reading.position
    if reading.status is Status.LOST or any(position.shown_mines[cell] for cell in opened):
        return _loss(position, known, opened)
    return Verdict(Result.WON if reading.status is Status.WON else Result.ABORTED, True, position)


def may_be_over(known: Position, opened: Collection[Cell], guess: Cell | None) -> bool:
    """Whether clicks that have not been seen could have ended the game."""
    return bool(opened) and (guess is not None or known.status is Status.READY or _could_clear(known, opened))


def judge(known: Position, opened: Collection[Cell], guess: Cell | None, partial: Reading | None) -> Verdict:
    """`opened` are the cells clicked open since `known`, and `guess` is one of them that was not proven."""
    hidden = np.full(known.tiles.shape, partial is None)
    tiles = known.tiles
    if partial:
        for cell in partial.doubtful:
            hidden[cell] = True
        tiles = np.where(hidden | known.opened, known.tiles, partial.position.tiles)
    seen = Position(tiles, known.total)
    if known.status is Status.READY and not seen.opened.any():  # a first click is not always safe
        guess = next(iter(opened), None)
    guess_hidden = guess is not None and bool(hidden[guess])
    risked = guess_hidden or (guess is not None and not seen.opened[guess])
    mines = known.mines if known.total.is_seen else None
    safe_left = known.tiles.size - (mines or 0) - int(seen.opened.sum())
    clicked_unseen = [cell for cell in opened if not seen.opened[cell]]  # hidden, or not drawn yet
    if mines is not None and safe_left == len(clicked_unseen) and not risked:
        return Verdict(Result.WON, True, seen)
    if partial and partial.status is Status.WON and not risked:
        return Verdict(Result.WON, True, seen)
    if partial and shows_a_mine(partial) and (risked or (tiles == Tile.EXPLODED).any()):
        return _loss(seen, known, opened)
    could_have_opened = {*cells_of(hidden & ~known.opened), *clicked_unseen}
    could_be_won = (mines is None or safe_left <= len(could_have_opened)) and _could_clear(known, opened)
    if partial and not risked:  # a pop-up may have come in the middle of the game
        could_be_won &= set(analyze(known.with_mines(None)).safe) <= could_have_opened.union(
            cells_of(seen.opened)
        )
    if not risked:
        return Verdict(Result.WON if could_be_won else Result.ABORTED, False, seen)
    if not could_be_won:
        return Verdict(Result.LOST, False, seen)
    # A loss shows every mine, so one that is in view and still not shown means a win.
    unshown = any(not hidden[mine] and not known.flagged[mine] for mine in analyze(known).mined)
    return Verdict(Result.WON if unshown and guess_hidden else Result.ABORTED, False, seen)


def _loss(shown: Position, known: Position, opened: Collection[Cell]) -> Verdict:
    """Some games show every number after a loss. Those that no click of ours opened are covered again."""
    ours = known.tiles.copy()
    uncover(ours, list(opened), shown.tiles)
    tiles = np.where(shown.opened & (ours > LARGEST_NUMBER), known.tiles, shown.tiles)
    return Verdict(Result.LOST, True, Position(tiles, known.total))


def _could_clear(known: Position, opened: Collection[Cell]) -> bool:
    """Either all the other closed cells are mines, or a click may be on a 0 that opens the rest."""
    left, proven = ~known.opened, len(analyze(known).mined)
    for cell in opened:
        left[cell] = False
    mines = known.mines if known.total.is_seen and known.mines else proven
    is_near_the_end = bool(left.sum() - mines <= _MOST_CELLS_LEFT)
    if known.total.is_seen:
        are_all_mines = left.sum() <= mines
    else:
        are_all_mines = is_near_the_end and (count_around(left) == known.tiles)[known.opened].all()
    is_near_the_end |= known.mines is not None and known.mines - proven <= _MOST_MINES_LEFT
    return bool(are_all_mines) or (is_near_the_end and any(_may_be_zero(known, cell) for cell in opened))


def _may_be_zero(known: Position, cell: Cell) -> bool:
    tiles = known.tiles.copy()
    tiles[cell] = 0
    try:
        analyze(Position(tiles))
    except ImpossiblePositionError:
        return False
    return True
