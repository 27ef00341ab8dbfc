"""Sets up an endgame: gives each of its cells a bit, and lists its layouts."""

from typing import Annotated

from bot.solver.endgame.search import MAX_CELLS, MAX_LAYOUTS, UNSOLVED, Endgame, solve
from bot.solver.field import MAX_SPOTS, OPEN, SAFE, Field
from bot.solver.guess.coin_tosses import CoinTosses
from bot.support.compiling.kernels import Array, Record, as_int, count_bits, kernel


class ClueBits(Record):
    """A clue, as bits."""

    cells: int
    need: int


class EndgameSetup(Record):
    """Callers put the cells into `game.spots`; an order along the frontier lists fastest."""

    bit_of: Annotated[Array, int, MAX_SPOTS]  # 0 for spots that are not in the endgame
    clue_counts: Annotated[Array, int, MAX_CELLS]
    clues: Annotated[Array, ClueBits, MAX_CELLS, 9]  # for each cell, the clues that it touches
    game: Endgame


@kernel
def solve_cells(
    field: Field, tosses: CoinTosses, setup: EndgameSetup, mines: int, doubled_spot: int
) -> float:
    """The chance of clearing cells that hold `mines` and share no clue with others, or UNSOLVED."""
    game = setup.game
    for cell in range(game.cell_count):
        setup.bit_of[game.spots[cell]] = 1 << cell
    game.doubled, game.layout_count = setup.bit_of[doubled_spot], 0
    for cell in range(game.cell_count):
        _link_cell(field, setup, cell)
    _find_pairs(tosses, setup)
    for cell in range(game.cell_count):
        setup.bit_of[game.spots[cell]] = 0
    _list_layouts(setup, as_int(0), as_int(0), mines)
    return solve(game) if game.work_left >= 0 and game.layout_count else UNSOLVED


@kernel
def _bits_around(field: Field, setup: EndgameSetup, spot: int) -> int:
    bits = 0
    for step in field.steps:
        bits |= setup.bit_of[spot + step]
    return bits


@kernel
def _link_cell(field: Field, setup: EndgameSetup, cell: int) -> None:
    game, spot, count = setup.game, setup.game.spots[cell], 0
    game.around[cell], game.mates[cell] = _bits_around(field, setup, spot), 0
    for step in field.steps:
        if field.state[spot + step] == OPEN:
            clue = setup.clues[cell, count]
            clue.cells, clue.need = _bits_around(field, setup, spot + step), field.need[spot + step]
            game.mates[cell] |= clue.cells
            count += 1
    if field.state[spot] == SAFE:
        setup.clues[cell, count].cells, setup.clues[cell, count].need = 1 << cell, 0
        count += 1
    setup.clue_counts[cell] = count


@kernel
def _find_pairs(tosses: CoinTosses, setup: EndgameSetup) -> None:
    game = setup.game
    game.pair_count = 0
    for toss in tosses.items[: tosses.count]:
        members = witnesses = 0
        for spot in toss.spots[: toss.member_count]:
            members |= setup.bit_of[spot]
        for spot in toss.spots[toss.member_count : toss.spot_count]:
            witnesses |= setup.bit_of[spot]
        inside = count_bits(members | witnesses) == toss.spot_count
        if inside and toss.member_count == 2 and not members & game.doubled:
            game.pairs[game.pair_count].members, game.pairs[game.pair_count].witnesses = members, witnesses
            game.pair_count += 1


@kernel
def _list_layouts(setup: EndgameSetup, cell: int, layout: int, mines_left: int) -> None:
    game = setup.game
    game.work_left = game.work_left - 1 if game.layout_count < MAX_LAYOUTS else -1
    if game.work_left < 0 or not 0 <= mines_left <= game.cell_count - cell:
        return
    if cell == game.cell_count:
        game.layouts[game.layout_count] = layout
        game.layout_count += 1
        return
    for mine in range(2):
        longer, fits = layout | mine << cell, True
        for clue in setup.clues[cell, : setup.clue_counts[cell]]:
            fits &= 0 <= clue.need - count_bits(longer & clue.cells) <= count_bits(clue.cells >> cell + 1)
        if fits:
            _list_layouts(setup, cell + 1, longer, mines_left - mine)
