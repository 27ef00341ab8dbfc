"""Coin tosses in the making: the pairs and 2x2 blocks of unknown cells that could end as one.

Their cells can lie two opposite ways. The *witnesses* are the cells that would show a different
number for the two ways. If every witness is a mine, nothing will ever tell them apart:

    w w w      w . . w
    . A .      . A B .
    . B .      . B A .
    w w w      w . . w
"""

from typing import Annotated

import numpy as np

from bot.solver.field import MAX_SPOTS, MINE, UNKNOWN, WALL, Field
from bot.support.compiling.kernels import Array, Record, kernel

MAX_WITNESSES = 4  # a toss with more unknown witnesses is too unlikely to matter

# (row, col) from the shape's top left. Members alternate between the two ways.
_MEMBER_COUNTS = (2, 2, 4)
_WITNESS_COUNTS = (6, 6, 4)
_SHAPES = np.array([
    [(0, 0), (0, 1), (-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    [(0, 0), (0, 1), (1, 1), (1, 0), (-1, -1), (-1, 2), (2, -1), (2, 2)],
])  # fmt: skip
_ALL_AROUND = 0xFF


class CoinToss(Record):
    member_count: int
    spot_count: int
    spots: Annotated[Array, np.int32, 8]  # the members, then the unknown witnesses


class CoinTosses(Record):
    count: int
    items: Annotated[Array, CoinToss, len(_SHAPES) * MAX_SPOTS]


@kernel
def find_coin_tosses(field: Field, tosses: CoinTosses) -> None:
    tosses.count, stride = 0, field.width + 2
    for spot in range(field.spots):
        if field.state[spot] != UNKNOWN:
            continue
        if field.unknown_around[spot] & field.unknown_around[spot + stride + 1] == _ALL_AROUND:
            continue  # out in the open
        for shape in range(len(_SHAPES)):
            tosses.count += _fit_shape(field, spot, shape, tosses.items[tosses.count])


@kernel
def _fit_shape(field: Field, corner: int, shape: int, toss: CoinToss) -> bool:
    members, kept = _MEMBER_COUNTS[shape], 0
    for index in range(members + _WITNESS_COUNTS[shape]):
        spot = corner + _SHAPES[shape, index, 0] * (field.width + 2) + _SHAPES[shape, index, 1]
        state = field.state[spot]
        if state == UNKNOWN:
            toss.spots[kept] = spot
            kept += 1
        elif index < members or (state != MINE and state != WALL):
            return False
    toss.member_count, toss.spot_count = members, kept
    return kept - members <= MAX_WITNESSES and (members == 2 or kept - members < MAX_WITNESSES)
