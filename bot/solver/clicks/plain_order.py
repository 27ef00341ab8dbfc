"""The plain style's order: cells that may be zeros go first, and their neighbours wait to see."""

from typing import Annotated

import numpy as np

from bot.solver.field import MAX_SPOTS, SAFE, Field
from bot.support.compiling.kernels import Array, Record, as_int, count_bits, kernel


class Batch(Record):
    """Clicks that are sent together, with no look at the board between them."""

    count: int
    spots: Annotated[Array, np.int32, MAX_SPOTS]
    taken: Annotated[Array, np.uint8, MAX_SPOTS]  # in the batch, or beside a possible zero in it; else zeros


@kernel
def choose_batch(field: Field, batch: Batch) -> None:
    """Choose among `field.safe`, after dropping from that list the cells that have been opened."""
    kept = batch.count = 0
    for index in range(field.safe_count):
        field.safe[kept] = field.safe[index]
        kept += field.state[field.safe[index]] == SAFE
    field.safe_count = kept
    for unknown in range(9):  # the fewer unknown neighbours, the likelier a 0
        for index in range(kept):
            spot = as_int(field.safe[index])
            beside_a_mine = field.need[spot] < 0
            if count_bits(field.unknown_around[spot]) == unknown and not (beside_a_mine or batch.taken[spot]):
                _take(batch, spot)
                for direction in range(8):
                    near = spot + field.steps[direction]
                    batch.taken[near] = field.state[near] == SAFE
    for index in range(kept):
        spot = as_int(field.safe[index])
        if not batch.taken[spot]:
            _take(batch, spot)
        batch.taken[spot] = False


@kernel
def _take(batch: Batch, spot: int) -> None:
    batch.spots[batch.count], batch.taken[spot] = spot, True
    batch.count += 1
