"""The figures that players compare, in the forms that ms-toollib gives them."""

from math import isfinite
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.board.position import Mask, Tile
from bot.board.record import Action, GameRecord, Result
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
    path = pointer_path(record) if game.path is None else game.path
    facts = record.seconds, game.bbbv, game.bbbv_done, record.clicks, effective_clicks(game), path
    values = figure_values(stnb_factor(board.width, board.height, board.mines), np.array(facts, float))
    return Figures(**{name: float(value) if isfinite(value) else None for name, value in values.items()})


def figure_values(factor: float, facts: ArrayLike) -> dict[str, NDArray[np.float64]]:
    """The fields of `Figures`, for one game or many. What is not known is nan, or else infinite."""
    seconds, bbbv, solved, clicks, effective, path = np.asarray(facts, float)
    with np.errstate(all="ignore"):
        qg = seconds**_QG_POWER / solved
        return {
            "bbbv_per_second": solved / seconds,
            "ioe": solved / clicks,
            "correctness": effective / clicks,
            "throughput": solved / effective,
            "rqp": seconds**2 / solved,
            "qg": qg,
            "stnb": factor / qg * np.sqrt(solved / bbbv),
            "path": path,
            "estimated_seconds": seconds * bbbv / solved,
        }


def stnb_factor(width: int, height: int, mines: int | None) -> float:
    return _STNB_FACTORS.get((width, height, mines or 0), np.nan)


def flag_clicks(record: GameRecord) -> int:
    """A game with none is a no-flag game."""
    return sum(move.action is Action.FLAG for move in record.moves)


def effective_clicks(game: ReviewedGame) -> int:
    """Those that opened safe cells, and the first flag on each mine."""
    record = game.record
    flagged = {move.cell for move in record.moves if move.action is Action.FLAG}
    opening = [move for move in record.moves if move.action is not Action.FLAG]
    fatal = record.result is Result.LOST and bool(opening) and opening[-1].action is Action.OPEN
    return len(opening) - fatal + (sum(map(known_mines(game).item, flagged)) if flagged else 0)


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


def known_mines(game: ReviewedGame) -> Mask:
    """Without the layout, a flag is believed unless the game's end showed it wrong."""
    if game.layout:
        return game.layout.mined
    return np.isin(game.record.final.tiles, (Tile.FLAG, Tile.MINE, Tile.EXPLODED))
