"""The presses to make next. No style takes a risk to save one, and all guess alike."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from bot.board.position import Mask, Position, Tile, count_around
from bot.board.record import Action
from bot.board.rules import Cell, Rule, Status, Strength, Style, neighbours
from bot.solver.analysis import Deduced, deduce_position, trusted
from bot.solver.clicks.plain_order import Batch, choose_batch
from bot.solver.clicks.planner import choose_step
from bot.solver.clicks.policies import planner_for
from bot.solver.count.enumeration import count_layouts
from bot.solver.field import MINE, MUTED, SAFE, as_grid, cell_at
from bot.solver.moves import advise
from bot.solver.open_sides import at_open_side

Press = tuple[Action, Cell]


class ClickStep(NamedTuple):
    """A click on a proven cell, or a chord after the flags that it needs."""

    presses: list[Press]
    opens: list[Cell]  # without what a 0 among them may add

    @property
    def saved(self) -> int:
        """Against a click on each cell. A chord may save none yet, if its flags serve later ones."""
        return len(self.opens) - len(self.presses)


def next_clicks(
    position: Position,
    style: str = Style.EFFICIENT,
    rule: str = Rule.SAFE,
    strength: str = Strength.STRONG,
    *,
    chords: bool = True,
) -> list[Press]:
    """The presses to send, in order, before the board is read again. Empty once the game is over.

    "flag" plants a flag, or lifts one that is in the way. For a game without `chords`, nothing is flagged.

    >>> position = Position.from_rows(["1...1", "1.2.1", "1...1"])
    >>> [(str(action), cell) for action, cell in next_clicks(position)]
    [('flag', (1, 1)), ('flag', (1, 3)), ('chord', (1, 2))]
    """
    rule, strength = Rule(str(rule)), Strength(str(strength))
    if presses := proven_presses(position, style, strength, chords=chords):
        return presses
    advice = advise(position, rule, strength, compare=False)
    return _opening(position, advice.cell) if advice else []


def proven_presses(
    position: Position, style: str, strength: Strength = Strength.STRONG, *, chords: bool = True
) -> list[Press]:
    """`next_clicks` as long as a cell is proven safe. Empty if a guess or the first click is due."""
    if Style(str(style)) is Style.EFFICIENT:
        return [press for step in plan_steps(position, 1, strength, chords=chords) for press in step.presses]
    cells = plain_batch(deduce_position(position)) if _is_in_play(position) else []
    return [press for cell in cells for press in _opening(position, cell)]


def plan_steps(
    position: Position, most: int, strength: Strength = Strength.STRONG, *, chords: bool = True
) -> list[ClickStep]:
    """The efficient style's next steps. The later ones do without the numbers that the first will show."""
    if not _is_in_play(position):
        return []
    return list(islice(_steps(deduce_position(position), chords, strength), most))


def plain_batch(found: Deduced) -> list[Cell]:
    """The proven cells to click before the next reading. Those that a 0 among them may open are left out."""
    field, batch = found.field, Batch.scratch()
    as_grid(field, field.state)[_unproven(found)] = MUTED
    choose_batch(field, batch)
    return [cell_at(field, spot) for spot in batch.spots[: batch.count].tolist()]


def _is_in_play(position: Position) -> bool:
    return trusted(position).status is Status.PLAYING


def _steps(found: Deduced, chords: bool, strength: Strength) -> Iterator[ClickStep]:
    position, field, planner = found.position, found.field, planner_for(chords, strength)
    count_layouts(field, found.counted)
    state, flagged = as_grid(field, field.state), as_grid(field, planner.forecast.prospects.flagged)
    flagged[:] = position.flagged & (state == MINE)
    as_grid(field, planner.barred)[:] = _barred(found)
    while spot := choose_step(field, found.counted, planner):
        cell = cell_at(field, spot)
        if state[cell] == SAFE:
            step = ClickStep(_opening(position, cell), [cell])
        else:
            around = list(neighbours(cell, position.height, position.width))
            flags = [(Action.FLAG, near) for near in around if state[near] == MINE and not flagged[near]]
            step = ClickStep([*flags, (Action.CHORD, cell)], [near for near in around if state[near] == SAFE])
        yield step
        for _, pressed in step.presses:
            flagged[pressed] = state[pressed] == MINE
        for opened in step.opens:
            state[opened] = MUTED


def _unproven(found: Deduced) -> Mask:
    """The cells that the field may call settled, but that no press may rely on."""
    unproven = np.zeros(found.position.tiles.shape, np.bool_)
    for cell in (*found.position.doubtful, *found.if_assumed):
        unproven[cell] = True
    return unproven


def _barred(found: Deduced) -> Mask:
    """A chord needs every neighbour in sight and proven, and either bare or rightly flagged."""
    position, unproven = found.position, _unproven(found)
    mined = as_grid(found.field, found.field.state) == MINE
    marked = (position.tiles > Tile.COVERED.value) & ~(position.flagged & mined)
    no_chord = (count_around(unproven | marked) > 0) | at_open_side(position)
    return unproven | (no_chord & position.opened)


def _opening(position: Position, cell: Cell) -> list[Press]:
    """A flag blocks a click, so it is lifted first."""
    lifting = [(Action.FLAG, cell)] if position.tiles.item(cell) == Tile.FLAG else []
    return [*lifting, (Action.OPEN, cell)]
