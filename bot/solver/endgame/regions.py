"""Finds what is small enough to hand to the endgame search: the whole board, or a sealed region."""

from math import log

from bot.solver.count.enumeration import Count
from bot.solver.count.frontier import FIRST_GROUP, INTERIOR
from bot.solver.endgame.search import MAX_CELLS, UNSOLVED
from bot.solver.endgame.setup import solve_cells
from bot.solver.field import UNKNOWN, Field
from bot.solver.guess.guesser import Guesser, GuessMethod, doubled_spot
from bot.support.compiling.kernels import as_int, kernel

TINY_BOARD = 16  # cells; a board this small is always solved, whatever the work
UNLIMITED_WORK = 1 << 40


@kernel
def solve_whole(field: Field, count: Count, guesser: Guesser) -> bool:
    """Fill in the guess and its chance of winning. False if the board is too much for this effort."""
    game, tiny = guesser.setup.game, field.width * field.height <= TINY_BOARD
    few_enough = tiny or count.log_layouts < log(guesser.endgame_layouts + 0.5)
    can_be_listed = field.has_total and count.exact and field.unknown_count <= MAX_CELLS
    if not (guesser.endgame_layouts and few_enough and can_be_listed):
        return False
    _list_groups(count, guesser, as_int(FIRST_GROUP), count.frontier.stop_group)
    for spot in range(field.spots):
        if count.frontier.group_of[spot] == INTERIOR:
            game.spots[game.cell_count] = spot
            game.cell_count += 1
    game.work_left = UNLIMITED_WORK if tiny else guesser.endgame_work
    guesser.guess.win_chance = solve_listed(field, guesser, field.mines_left)
    guesser.guess.method = GuessMethod.ENDGAME
    return guesser.guess.win_chance != UNSOLVED


@kernel
def solve_region(field: Field, count: Count, guesser: Guesser) -> bool:
    """A component that is sealed off and holds a fixed count is a game of its own, to be played some time."""
    for index in range(count.frontier.component_count):
        component, span = count.frontier.components[index], count.graph.spans[index]
        small = span.layouts <= guesser.endgame_layouts and component.cell_count <= MAX_CELLS
        if small and count.exact and span.stop_node - span.first_end == 1 and _is_sealed(field, count, index):
            _list_groups(count, guesser, component.first_group, component.stop_group)
            guesser.setup.game.work_left, guesser.guess.method = guesser.endgame_work, GuessMethod.REGION
            if solve_listed(field, guesser, count.graph.nodes[span.first_end].key) != UNSOLVED:
                return True
    return False


@kernel
def _is_sealed(field: Field, count: Count, index: int) -> bool:
    frontier, component = count.frontier, count.frontier.components[index]
    for group in frontier.groups[component.first_group : component.stop_group]:
        for spot in group.spots[: group.cell_count]:
            for step in field.steps:
                inside = component.first_group <= frontier.group_of[spot + step] < component.stop_group
                if field.state[spot + step] == UNKNOWN and not inside:
                    return False
    return True


@kernel
def _list_groups(count: Count, guesser: Guesser, first: int, stop: int) -> None:
    game = guesser.setup.game
    game.cell_count = 0
    for group in count.frontier.groups[first:stop]:
        for spot in group.spots[: group.cell_count]:
            game.spots[game.cell_count] = spot
            game.cell_count += 1


@kernel
def solve_listed(field: Field, guesser: Guesser, mines: int) -> float:
    """The chance of clearing the cells in `setup.game.spots`, or UNSOLVED. Sets the guess's spot."""
    game = guesser.setup.game
    chance = solve_cells(field, guesser.snapshot.tosses, guesser.setup, mines, doubled_spot(field, guesser))
    guesser.guess.spot = game.spots[game.levels[0].best_cell]
    return chance
