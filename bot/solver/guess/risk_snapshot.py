"""A field with its risks written down, which frees the count for trying what-ifs."""

from typing import Annotated

import numpy as np

from bot.solver.count.enumeration import Count, count_layouts, risk_at
from bot.solver.count.frontier import INTERIOR
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.field import MAX_SPOTS, Field, copy_field, settle
from bot.solver.guess.coin_tosses import CoinTosses
from bot.support.compiling.kernels import Array, Record, kernel


class RiskSnapshot(Record):
    log_layouts: float
    exact: bool
    interior_risk: float
    risk: Annotated[Array, float, MAX_SPOTS]
    safety: Annotated[Array, float, MAX_SPOTS]  # 1 - risk, but for what the first-click rule adds
    interior: Annotated[Array, np.uint8, MAX_SPOTS]
    field: Field
    trial: Field  # `field` under some supposition
    tosses: CoinTosses


@kernel
def note_risks(field: Field, count: Count, snapshot: RiskSnapshot) -> None:
    copy_field(field, snapshot.field)
    snapshot.log_layouts, snapshot.exact = count.log_layouts, count.exact
    snapshot.interior_risk = count.risk[INTERIOR]
    for spot in range(field.spots):
        snapshot.risk[spot] = risk_at(count, spot)
        snapshot.safety[spot] = 1 - snapshot.risk[spot]
        snapshot.interior[spot] = count.frontier.group_of[spot] == INTERIOR


@kernel
def suppose(snapshot: RiskSnapshot, count: Count, spot: int, is_mine: bool) -> bool:
    """Count the layouts in which an unknown spot is a mine, or safe. False if there are none."""
    copy_field(snapshot.field, snapshot.trial)
    settle(snapshot.trial, spot, is_mine)
    return apply_single_clues(snapshot.trial) and count_layouts(snapshot.trial, count)
