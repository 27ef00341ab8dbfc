"""The move to make in a position, and why."""

from dataclasses import dataclass

import numpy as np

from bot.board.position import Position, cells_of
from bot.board.rules import Cell, Rule, Status, Strength
from bot.errors import BadInputError
from bot.solver.analysis import mine_probabilities, safe_cells
from bot.solver.dead import dead_groups


@dataclass(frozen=True)
class Candidate:
    cell: Cell
    safety: float
    score: float  # what the solver maximises; it compares cells within one position only


@dataclass(frozen=True)
class Advice:
    cell: Cell
    guess: bool  # false for a proven cell and for the first click
    safety: float
    reason: str
    candidates: tuple[Candidate, ...] = ()  # the best first
    win_chance: float | None = None  # exact, once the endgame is solved


def advise(position: Position, rule: str = Rule.SAFE, strength: str = Strength.STRONG) -> Advice | None:
    """The move with its reasons, or None if the game is over."""
    rule, strength = Rule(rule), Strength(strength)
    if position.status is Status.READY:
        inset = min(3, (min(position.tiles.shape) - 1) // 2) if rule is Rule.OPENING else 0
        return Advice(
            (position.height - 1 - inset, position.width - 1 - inset), False, 1.0, "It is the first click."
        )
    if position.status is not Status.PLAYING:
        return None
    if safe := safe_cells(position):
        return Advice(safe[0], False, 1.0, "It is proven safe.")
    risk = mine_probabilities(position)
    if np.nanmin(risk) == 1:
        return None
    cell = cells_of(risk == np.nanmin(risk))[0]
    return Advice(cell, True, 1 - float(risk[cell]), "It is the safest cell.")


def best_move(position: Position, rule: str = Rule.SAFE, strength: str = Strength.STRONG) -> Cell:
    """The cell to click. The same position always gives the same cell."""
    advice = advise(position, rule, strength)
    if advice is None:
        raise BadInputError("The game is over, so there is no move. Give a position that is still in play.")
    return advice.cell


def warm_up(strength: str = Strength.STRONG) -> None:
    """Compile, or load, all that play needs, so that no game waits for it."""
    position = Position.from_rows(["..", "11", "00"], mines=1)
    advise(position, strength=strength)
    dead_groups(position)
