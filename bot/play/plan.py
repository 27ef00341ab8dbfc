"""Thinking: from a trusted position to the clicks that come next."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from bot.board.position import Position, Tile, cells_of, count_around
from bot.board.record import Action
from bot.board.rules import Cell, Rule, Status, Strength, Style
from bot.solver.analysis import mine_probabilities, safe_cells
from bot.solver.moves import Advice, advise
from bot.solver.next_clicks import proven_presses
from bot.support.language import _

_LAST_CELLS = 20  # an opening seldom clears more than this many of the last ones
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
    return (
        proven_clicks(position, flags)
        or [_opening(position, cell) for cell in safe_cells(position)]  # by an assumed total
        or _advised(position, rule or Rule.SAFE, strength)
    )


def proven_clicks(position: Position, flags: bool) -> list[Click]:
    """All that can be proven, and not only the cheapest: each further look at the screen costs more."""
    risks = mine_probabilities(position)
    mines = cells_of((risks == 1) & (position.tiles != Tile.FLAG.value)) if flags else []
    flagging = [Click(cell, Action.FLAG) for cell in mines]
    return flagging + [_opening(position, cell) for cell in cells_of(risks == 0)]


def guess_beside(position: Position, unread: Collection[Cell]) -> list[Click]:
    """The safest cell that can be read, if any is not a proven mine."""
    risks = np.nan_to_num(mine_probabilities(position), nan=1)
    for cell in unread:
        risks[cell] = 1
    if not (cells := cells_of((risks == risks.min()) & (risks < 1))):
        return []
    advice = Advice(cells[0], True, 1 - risks.item(cells[0]), _("It is the safest cell."))
    return [_opening(position, advice.cell, advice)]


def thrifty_clicks(position: Position, style: Style, strength: Strength, chords: bool) -> list[Click]:
    """The proven clicks that the style wants next. Where it lifts a flag, the click must wait for that."""
    presses = proven_presses(position, style, strength, chords=chords)
    actions = {cell: action for action, cell in reversed(presses)}
    return [Click(cell, action) for cell, action in reversed(actions.items())]


def one_burst(
    clicks: list[Click], position: Position, longest: int, inherited: Position, awaited: int = 0
) -> list[Click]:
    """The clicks to send now, while `awaited` others are on their way, in a game joined at `inherited`.

    A click on a 0 can open the cells of later ones, which is mostly harmless. But near the end it can win
    the game, and the rest would meet its dialog; and some games chord on a left click, which trusts flags
    that we did not plant. There, the last click goes to a cell that no opening can reach. Failing such a
    cell, only the last click may be on a 0.
    """
    room = max(longest - awaited, 0)
    sending = awaited + min(len(clicks), room)
    if sending == 1 or not (
        _is_near_the_end(position, sending) or (inherited.tiles == Tile.FLAG.value).any()
    ):
        return clicks[:room]
    mined = mine_probabilities(position.with_mines(None)) == 1
    may_be_zero = ~position.opened & ~mined & (count_around(mined) == 0)
    if not position.flagged.any() and all(click.action is Action.OPEN for click in clicks):
        zeros_around = count_around(may_be_zero)
        clicks = sorted(clicks, key=lambda click: not zeros_around.item(click.cell))
        if not zeros_around.item(clicks[-1].cell):
            return clicks[:room]
    contained = [click for click in clicks if click.action is Action.FLAG or not may_be_zero.item(click.cell)]
    spreading = [click for click in clicks if click not in contained]
    return [] if awaited else (contained + spreading[:1])[:room]


def _is_near_the_end(position: Position, clicks: int) -> bool:
    mines = position.tiles.size * _USUAL_DENSITY if position.mines is None else position.mines
    return bool(np.count_nonzero(~position.opened) - mines - clicks <= _LAST_CELLS)


def _advised(position: Position, rule: Rule, strength: Strength) -> list[Click]:
    advice = advise(position, rule, strength, compare=False)
    return [_opening(position, advice.cell, advice if advice.guess else None)] if advice else []


def _opening(position: Position, cell: Cell, guess: Advice | None = None) -> Click:
    """A flag blocks a click, so it is lifted first."""
    if position.tiles.item(cell) == Tile.FLAG.value:
        return Click(cell, Action.FLAG)
    return Click(cell, Action.OPEN, guess)
