"""A position's dead groups: the coin tosses that no later click can settle."""

from bot.board.position import Position
from bot.board.rules import Cell
from bot.solver.analysis import prove_all
from bot.solver.field import NO_SPOT, cell_at
from bot.solver.guess.dead_groups import DeadGroup, next_dead_group
from bot.solver.guess.risk_snapshot import RiskSnapshot, note_risks
from bot.solver.open_sides import Padded, is_in_view


def dead_groups(position: Position) -> list[frozenset[Cell]]:
    """Every dead group of the position, in reading order. Past the work limit some may be missed.

    >>> [sorted(group) for group in dead_groups(Position.from_rows(["..", "11", "00"]))]
    [[(0, 0), (0, 1)]]
    """
    padded = Padded(position)
    field, count = prove_all(padded.position)
    snapshot, dead = RiskSnapshot.scratch(), DeadGroup.scratch()
    note_risks(field, count, snapshot)
    groups, spot = [], NO_SPOT
    while spot := next_dead_group(snapshot, count, dead, spot):
        members = dead.spots[: dead.size_found].tolist()
        groups.append(frozenset(padded.original(cell_at(field, member)) for member in members))
    return [group for group in groups if all(is_in_view(position, cell) for cell in group)]
