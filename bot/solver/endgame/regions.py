"""Finds what is small enough to hand to the endgame search: the whole board, or a sealed region."""

from math import log

from bot.compiled import as_int, kernel
from bot.solver.count.enumeration import Count
from bot.solver.count.frontier import FIRST_BOX, INTERIOR_BOX
from bot.solver.endgame.search import MAX_CELLS, UNSOLVED
from bot.solver.endgame.setup import solve_cells
from bot.solver.field import UNKNOWN, Field
from bot.solver.guess.guesser import Guesser, GuessMethod, doubled_spot

TINY_BOARD = 16  # cells; a board this small is always solved, whatever the work
UNLIMITED_WORK = 1 << 40


@kernel
def solve_whole(field: Field, count: Count, guesser: Guesser) -> bool:
    """Fill in the guess and its chance of winning. False if the board is too much for this effort."""
    game, tiny = guesser.listing.game, field.width * field.height <= TINY_BOARD
    few_enough = tiny or count.log_layouts < log(guesser.endgame_layouts + 0.5)
    can_be_listed = field.has_total and count.exact and field.unknown_count <= MAX_CELLS
    if not (guesser.endgame_layouts and few_enough and can_be_listed):
        return False
    _enlist_boxes(count, guesser, as_int(FIRST_BOX), count.frontier.stop_box)
    for spot in range(field.spots):
        if count.frontier.box_of[spot] == INTERIOR_BOX:
            game.spots[game.cell_count] = spot
            game.cell_count += 1
    game.work_left = UNLIMITED_WORK if tiny else guesser.endgame_work
    guesser.guess.win_chance = solve_enlisted(field, guesser, field.mines_left)
    guesser.guess.method = GuessMethod.ENDGAME
    return guesser.guess.win_chance != UNSOLVED


@kernel
def solve_region(field: Field, count: Count, guesser: Guesser) -> bool:
    """A component that is sealed off and holds a fixed count is a game of its own, to be played some time."""
    for index in range(count.frontier.component_count):
        component, span = count.frontier.components[index], count.graph.spans[index]
        small = span.layouts <= guesser.endgame_layouts and component.cell_count <= MAX_CELLS
        if small and count.exact and span.stop_node - span.first_end == 1 and _is_sealed(field, count, index):
            _enlist_boxes(count, guesser, component.first_box, component.stop_box)
            guesser.listing.game.work_left, guesser.guess.method = guesser.endgame_work, GuessMethod.REGION
            if solve_enlisted(field, guesser, count.graph.nodes[span.first_end].key) != UNSOLVED:
                return True
    return False


@kernel
def _is_sealed(field: Field, count: Count, index: int) -> bool:
    frontier, component = count.frontier, count.frontier.components[index]
    for box in frontier.boxes[component.first_box : component.stop_box]:
        for spot in box.spots[: box.cell_count]:
            for step in field.steps:
                inside = component.first_box <= frontier.box_of[spot + step] < component.stop_box
                if field.state[spot + step] == UNKNOWN and not inside:
                    return False
    return True


@kernel
def _enlist_boxes(count: Count, guesser: Guesser, first: int, stop: int) -> None:
    game = guesser.listing.game
    game.cell_count = 0
    for box in count.frontier.boxes[first:stop]:
        for spot in box.spots[: box.cell_count]:
            game.spots[game.cell_count] = spot
            game.cell_count += 1


@kernel
def solve_enlisted(field: Field, guesser: Guesser, mines: int) -> float:
    """The chance of clearing the cells in `listing.game.spots`, or UNSOLVED. Sets the guess's spot."""
    game = guesser.listing.game
    chance = solve_cells(field, guesser.outlook.traps, guesser.listing, mines, doubled_spot(field, guesser))
    guesser.guess.spot = game.spots[game.levels[0].best_cell]
    return chance
