"""Sets up an endgame: gives each of its cells a bit, and lists its layouts."""

from typing import Annotated

from bot.compiled import Array, Record, as_int, count_bits, kernel
from bot.solver.endgame.search import MAX_CELLS, MAX_LAYOUTS, UNSOLVED, Endgame, solve
from bot.solver.field import MAX_SPOTS, OPEN, SAFE, Field
from bot.solver.guess.coin_tosses import CoinTosses


class Limit(Record):
    """A clue, as bits."""

    cells: int
    need: int


class EndgameSetup(Record):
    """Callers put the cells into `game.spots`; an order along the frontier lists fastest."""

    bit_of: Annotated[Array, int, MAX_SPOTS]  # 0 for spots that are not in the endgame
    limit_counts: Annotated[Array, int, MAX_CELLS]
    limits: Annotated[Array, Limit, MAX_CELLS, 9]  # for each cell, the clues that it touches
    game: Endgame


@kernel
def solve_cells(
    field: Field, traps: CoinTosses, listing: EndgameSetup, mines: int, doubled_spot: int
) -> float:
    """The chance of clearing cells that hold `mines` and share no clue with others, or UNSOLVED."""
    game = listing.game
    for cell in range(game.cell_count):
        listing.bit_of[game.spots[cell]] = 1 << cell
    game.doubled, game.layout_count = listing.bit_of[doubled_spot], 0
    for cell in range(game.cell_count):
        _link_cell(field, listing, cell)
    _find_pairs(traps, listing)
    for cell in range(game.cell_count):
        listing.bit_of[game.spots[cell]] = 0
    _list_layouts(listing, as_int(0), as_int(0), mines)
    return solve(game) if game.work_left >= 0 and game.layout_count else UNSOLVED


@kernel
def _bits_around(field: Field, listing: EndgameSetup, spot: int) -> int:
    bits = 0
    for step in field.steps:
        bits |= listing.bit_of[spot + step]
    return bits


@kernel
def _link_cell(field: Field, listing: EndgameSetup, cell: int) -> None:
    game, spot, count = listing.game, listing.game.spots[cell], 0
    game.around[cell], game.mates[cell] = _bits_around(field, listing, spot), 0
    for step in field.steps:
        if field.state[spot + step] == OPEN:
            limit = listing.limits[cell, count]
            limit.cells, limit.need = _bits_around(field, listing, spot + step), field.need[spot + step]
            game.mates[cell] |= limit.cells
            count += 1
    if field.state[spot] == SAFE:
        listing.limits[cell, count].cells, listing.limits[cell, count].need = 1 << cell, 0
        count += 1
    listing.limit_counts[cell] = count


@kernel
def _find_pairs(traps: CoinTosses, listing: EndgameSetup) -> None:
    game = listing.game
    game.pair_count = 0
    for trap in traps.items[: traps.count]:
        members = witnesses = 0
        for spot in trap.spots[: trap.member_count]:
            members |= listing.bit_of[spot]
        for spot in trap.spots[trap.member_count : trap.spot_count]:
            witnesses |= listing.bit_of[spot]
        inside = count_bits(members | witnesses) == trap.spot_count
        if inside and trap.member_count == 2 and not members & game.doubled:
            game.pairs[game.pair_count].members, game.pairs[game.pair_count].witnesses = members, witnesses
            game.pair_count += 1


@kernel
def _list_layouts(listing: EndgameSetup, cell: int, layout: int, mines_left: int) -> None:
    game = listing.game
    game.work_left = game.work_left - 1 if game.layout_count < MAX_LAYOUTS else -1
    if game.work_left < 0 or not 0 <= mines_left <= game.cell_count - cell:
        return
    if cell == game.cell_count:
        game.layouts[game.layout_count] = layout
        game.layout_count += 1
        return
    for mine in range(2):
        longer, fits = layout | mine << cell, True
        for limit in listing.limits[cell, : listing.limit_counts[cell]]:
            fits &= 0 <= limit.need - count_bits(longer & limit.cells) <= count_bits(limit.cells >> cell + 1)
        if fits:
            _list_layouts(listing, cell + 1, longer, mines_left - mine)
