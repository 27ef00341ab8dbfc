"""Thinking: from a trusted position to the clicks that come next."""

from typing import NamedTuple

import numpy as np

from bot.board.position import Position, Tile, count_around
from bot.board.record import Action
from bot.board.rules import Cell, Rule, Status, Strength
from bot.solver.analysis import analyze, safe_cells
from bot.solver.moves import Advice, advise

_LAST_CELLS = 30
_USUAL_DENSITY = 0.2


class Click(NamedTuple):
    cell: Cell
    action: Action
    guess: Advice | None = None  # why this cell, if it is not proven


def plan(position: Position, rule: Rule | None, strength: Strength, flags: bool = False) -> list[Click]:
    """Every click that is due, or one guess. Empty once only mines are left. `rule` is None if unknown.

    >>> [lift] = plan(Position.from_rows(["01.F"], mines=1), None, Strength.FAST)
    >>> print(lift.cell, lift.action)
    (0, 3) flag
    """
    if position.status is Status.READY:
        # The corner that suits `xp` is as good as any under `safe`, so it serves for an unknown rule.
        return _advised(position, rule or Rule.XP, strength)
    return proven_clicks(position, flags) or _advised(position, rule or Rule.SAFE, strength)


def proven_clicks(position: Position, flags: bool) -> list[Click]:
    flagging = _flags_due(position) if flags else []
    return flagging + [_opening(position, cell) for cell in safe_cells(position)]


def one_burst(clicks: list[Click], position: Position, longest: int, inherited: Position) -> list[Click]:
    """The clicks to send before the next reading, in a game that was joined at `inherited`.

    A click on a 0 can open the cells of later ones, which is mostly harmless. But near the end it can win
    the game, and the rest would meet its dialog; and some games chord on a left click, which trusts flags
    that we did not plant. There, only the last click of a burst may be a 0.
    """
    if len(clicks) == 1 or not (_is_near_the_end(position) or (inherited.tiles == Tile.FLAG).any()):
        return clicks[:longest]
    beside_a_mine = count_around(analyze(position.with_mines(None)).probability == 1) > 0
    contained = [click for click in clicks if click.action is Action.FLAG or beside_a_mine[click.cell]]
    spreading = [click for click in clicks if click not in contained]
    return (contained + spreading[:1])[:longest]


def _is_near_the_end(position: Position) -> bool:
    mines = position.tiles.size * _USUAL_DENSITY if position.mines is None else position.mines
    return bool(np.count_nonzero(~position.opened) - mines <= _LAST_CELLS)


def _advised(position: Position, rule: Rule, strength: Strength) -> list[Click]:
    advice = advise(position, rule, strength, compare=False)
    return [_opening(position, advice.cell, advice if advice.guess else None)] if advice else []


def _opening(position: Position, cell: Cell, guess: Advice | None = None) -> Click:
    """A flag blocks a click, so it is lifted first."""
    if position.tiles.item(cell) == Tile.FLAG:
        return Click(cell, Action.FLAG)
    return Click(cell, Action.OPEN, guess)


def _flags_due(position: Position) -> list[Click]:
    mines = sorted(analyze(position).mined)
    return [Click(cell, Action.FLAG) for cell in mines if position.tiles.item(cell) != Tile.FLAG]
