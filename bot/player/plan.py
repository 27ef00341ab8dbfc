"""Thinking: from a trusted position to the clicks that come next."""

from typing import NamedTuple

from bot.board.position import Position, Tile
from bot.board.record import Action
from bot.board.rules import Cell, Rule, Status, Strength, neighbours
from bot.solver.analysis import analyze, safe_cells
from bot.solver.moves import advise


class Click(NamedTuple):
    cell: Cell
    action: Action
    guess: bool = False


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


def one_burst(clicks: list[Click], longest: int, inherited: Position) -> list[Click]:
    """The clicks to send before the next look.

    An earlier one may open a later one's cell, and some games chord on a left click. That is harmless
    unless a flag beside it is wrong, so a cell beside a flag that we did not plant goes first or waits.
    """
    first, *others = clicks[:longest]
    flagged = inherited.tiles == Tile.FLAG
    if flagged.any():
        others = [
            click
            for click in others
            if not any(flagged[near] for near in neighbours(click.cell, *flagged.shape))
        ]
    return [first, *others]


def _advised(position: Position, rule: Rule, strength: Strength) -> list[Click]:
    advice = advise(position, rule, strength, compare=False)
    return [_opening(position, advice.cell, advice.guess)] if advice else []


def _opening(position: Position, cell: Cell, guess: bool = False) -> Click:
    """A flag blocks a click, so it is lifted first."""
    if position.tiles.item(cell) == Tile.FLAG:
        return Click(cell, Action.FLAG)
    return Click(cell, Action.OPEN, guess)


def _flags_due(position: Position) -> list[Click]:
    mines = sorted(analyze(position).mined)
    return [Click(cell, Action.FLAG) for cell in mines if position.tiles.item(cell) != Tile.FLAG]
