"""The figures that players compare, in the forms that ms-toollib gives them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.position import Tile
from bot.board.record import Action, GameRecord, Result
from bot.board.rules import Cell
from bot.games.review.reviewed_game import ReviewedGame

POINTER_PITCH = 16  # a pointer's places are in 16ths of a cell

_STNB_FACTORS = {(8, 8, 10): 36.0, (16, 16, 40): 162.0, (30, 16, 99): 435.0}
_QG_POWER = 1.7


class Figures(NamedTuple):
    """None where the game does not tell, as with STNB on a board of no ranked level."""

    bbbv_per_second: float | None
    ioe: float | None
    correctness: float | None
    throughput: float | None
    rqp: float | None
    qg: float | None
    stnb: float | None
    path: float | None
    estimated_seconds: float | None


def figures_of(game: ReviewedGame) -> Figures:
    record, board = game.record, game.record.start
    seconds, solved, effective = record.seconds, game.bbbv_done, effective_clicks(game)
    qg = _ratio(seconds**_QG_POWER, solved)
    factor = stnb_factor(board.width, board.height, board.mines)
    share = _ratio(solved, game.bbbv)
    return Figures(
        bbbv_per_second=game.bbbv_per_second,
        ioe=game.ioe,
        correctness=_ratio(effective, record.clicks),
        throughput=_ratio(solved, effective),
        rqp=_ratio(seconds**2, solved),
        qg=qg,
        stnb=factor / qg * share**0.5 if factor and qg and share else None,
        path=pointer_path(record),
        estimated_seconds=_ratio(seconds, share),
    )


def stnb_factor(width: int, height: int, mines: int | None) -> float | None:
    return _STNB_FACTORS.get((width, height, mines or 0))


def flag_clicks(record: GameRecord) -> int:
    """A game with none is a no-flag game."""
    return sum(move.action is Action.FLAG for move in record.moves)


def effective_clicks(game: ReviewedGame) -> int:
    """Those that opened safe cells, and the first flag on each mine."""
    record = game.record
    flagged = {move.cell for move in record.moves if move.action is Action.FLAG}
    opening = [move for move in record.moves if move.action is not Action.FLAG]
    fatal = record.result is Result.LOST and bool(opening) and opening[-1].action is Action.OPEN
    return len(opening) - fatal + sum(_is_mine(game, cell) for cell in flagged)


def pointer_path(record: GameRecord) -> float | None:
    if record.pointer is None:
        return None
    return path_length(record.pointer, record.start.width, record.start.height)


def path_length(pointer: NDArray[Any], width: int, height: int) -> float:
    """From the first click on, in pixels of 16-pixel cells. `pointer` has rows of time, x and y.

    Recorders put a pointer that has left the board past its last corner, and that is no step.

    >>> path_length(np.array([[-5, 90, 90], [0, 0, 0], [5, 128, 128], [9, 30, 40]]), 8, 8)
    50.0
    """
    time, x, y = pointer.T.astype(float)
    counted = (time >= 0) & ((x < POINTER_PITCH * width) | (y < POINTER_PITCH * height))
    return float(np.hypot(np.diff(x[counted]), np.diff(y[counted])).sum())


def _is_mine(game: ReviewedGame, cell: Cell) -> bool:
    if game.layout:
        return bool(game.layout.mined.item(cell))
    return bool(game.record.final.tiles.item(cell) in (Tile.FLAG, Tile.MINE, Tile.EXPLODED))


def _ratio(amount: float | None, per: float | None) -> float | None:
    return amount / per if amount is not None and per else None
