"""The solver's working copy of a position, kept up to date as cells are proven and opened.

A *spot* is a cell's index in a flat array with a wall around the board, so that its eight
neighbours are always `spot + field.steps[direction]`, with no test for the edge.
"""

from typing import Annotated

import numpy as np

from bot.board.position import LARGEST_NUMBER, Position, Tile, Tiles
from bot.board.rules import MAX_SIDE, Cell
from bot.support.compiling.kernels import Array, Record, as_int, count_bits, kernel, scramble

MAX_SPOTS = (MAX_SIDE + 2) ** 2
NO_SPOT = 0  # a corner of the wall
NO_TOTAL = -1

# A spot's state. SAFE is proven but not opened yet; MUTED is opened, with its number left out.
UNKNOWN, SAFE, MINE, OPEN, MUTED, WALL = (np.int64(state) for state in range(6))
MUTED_TILE = -1


class Field(Record):
    width: int
    height: int
    spots: int
    steps: Annotated[Array, int, 8]  # in reading order, so direction 7 - d is opposite to d
    has_total: bool
    mines_left: int  # not yet proven; meaningless without a total
    unknown_count: int
    key: int  # a hash of the size, the total and the opened numbers
    state: Annotated[Array, np.int8, MAX_SPOTS]
    need: Annotated[Array, np.int8, MAX_SPOTS]  # a spot's number, once opened, less the mines around it
    unknown_around: Annotated[Array, np.uint8, MAX_SPOTS]  # a bit for each direction
    safe_count: int
    safe: Annotated[Array, np.int32, MAX_SPOTS]  # spots proven safe, for the player to take
    decisive_count: int
    decisive: Annotated[Array, np.int32, 9 * MAX_SPOTS]  # clues that alone decide their cells


@kernel
def spot_at(field: Field, row: int, col: int) -> int:
    return (row + 1) * (field.width + 2) + col + 1


@kernel
def cell_at(field: Field, spot: int) -> Cell:
    return spot // (field.width + 2) - 1, spot % (field.width + 2) - 1


@kernel
def clear(field: Field, width: int, height: int, mines: int) -> None:
    """Make every cell unknown. `mines` may be NO_TOTAL."""
    stride = width + 2
    field.width, field.height, field.spots = width, height, stride * (height + 2)
    for direction, step in enumerate((-stride - 1, -stride, 1 - stride, -1)):
        field.steps[direction], field.steps[7 - direction] = step, -step
    field.has_total, field.mines_left = mines != NO_TOTAL, mines
    field.unknown_count = width * height
    field.key = scramble(scramble(scramble(width) + height) + mines)
    field.safe_count = field.decisive_count = 0
    for spot in range(field.spots):
        field.state[spot], field.need[spot], field.unknown_around[spot] = WALL, 0, 0
    for row in range(height):
        for spot in range(spot_at(field, row, as_int(0)), spot_at(field, row, width)):
            field.state[spot] = UNKNOWN
            for direction in range(8):
                field.unknown_around[spot - field.steps[direction]] |= 1 << direction


@kernel
def copy_field(source: Field, target: Field) -> None:
    """Copy what is known. The lists of safe spots and decisive clues start empty."""
    target.width, target.height, target.spots = source.width, source.height, source.spots
    target.has_total, target.mines_left = source.has_total, source.mines_left
    target.unknown_count, target.key = source.unknown_count, source.key
    target.safe_count = target.decisive_count = 0
    for direction in range(8):
        target.steps[direction] = source.steps[direction]
    for spot in range(source.spots):
        target.state[spot] = source.state[spot]
        target.need[spot] = source.need[spot]
        target.unknown_around[spot] = source.unknown_around[spot]


@kernel
def _note_if_decisive(field: Field, spot: int) -> None:
    need, room = field.need[spot], count_bits(field.unknown_around[spot])
    # Written without a branch, which the processor could not predict. A broken clue is decisive too.
    field.decisive[field.decisive_count] = spot
    is_clue = field.state[spot] == OPEN
    field.decisive_count += is_clue & ((need <= 0) | (need >= room)) & ((need | room) != 0)


@kernel
def settle(field: Field, spot: int, is_mine: bool) -> None:
    """Record that an unknown spot is proven to be a mine, or to be safe."""
    field.state[spot] = MINE if is_mine else SAFE
    field.unknown_count -= 1
    field.mines_left -= is_mine
    if not is_mine:
        field.safe[field.safe_count] = spot
        field.safe_count += 1
    for direction in range(8):
        near = spot - field.steps[direction]
        field.unknown_around[near] &= ~(1 << direction)
        field.need[near] -= is_mine
        _note_if_decisive(field, near)


@kernel
def reveal(field: Field, spot: int, number: int) -> None:
    """Record the number that a safe spot shows."""
    field.state[spot] = OPEN
    field.need[spot] += number
    field.key += scramble(9 * spot + number)
    _note_if_decisive(field, spot)


@kernel
def load_tiles(field: Field, tiles: Tiles, mines: int) -> None:
    """Flags and question marks are the player's opinion, so they stay unknown."""
    height, width = tiles.shape
    clear(field, width, height, mines)
    for row in range(height):
        for col in range(width):
            tile, spot = as_int(tiles[row, col]), spot_at(field, row, col)
            if Tile.COVERED.value <= tile <= Tile.QUESTION.value:
                continue
            settle(field, spot, Tile.MINE.value <= tile <= Tile.EXPLODED.value)
            if tile <= LARGEST_NUMBER:
                field.safe_count -= 1
                field.state[spot] = MUTED
                if tile != MUTED_TILE:
                    reveal(field, spot, tile)


def load(field: Field, position: Position) -> Field:
    """An assumed total proves nothing, so it is counted down but left switched off."""
    load_tiles(field, position.tiles, NO_TOTAL if position.mines is None else position.mines)
    if not position.total.is_seen:
        field.has_total = False
    return field


def as_grid(field: Field, by_spot: Array) -> Array:
    """A view of an array over spots as rows of cells, without the wall."""
    return by_spot[: field.spots].reshape(field.height + 2, -1)[1:-1, 1:-1]
