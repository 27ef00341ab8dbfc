"""A field with its risks written down, which frees the count for trying what-ifs."""

from typing import Annotated

import numpy as np

from bot.compiled import Array, Record, kernel
from bot.solver.count.enumeration import Count, count_layouts, risk_at
from bot.solver.count.frontier import INTERIOR_BOX
from bot.solver.field import MAX_SPOTS, Field, apply_single_clues, copy_field, settle
from bot.solver.guess.coin_tosses import CoinTosses


class RiskSnapshot(Record):
    log_layouts: float
    exact: bool
    interior_risk: float
    risk: Annotated[Array, float, MAX_SPOTS]
    safety: Annotated[Array, float, MAX_SPOTS]  # 1 - risk, but for what the first-click rule adds
    interior: Annotated[Array, np.uint8, MAX_SPOTS]
    field: Field
    trial: Field  # `field` under some supposition
    traps: CoinTosses


@kernel
def note_risks(field: Field, count: Count, outlook: RiskSnapshot) -> None:
    copy_field(field, outlook.field)
    outlook.log_layouts, outlook.exact = count.log_layouts, count.exact
    outlook.interior_risk = count.risk[INTERIOR_BOX]
    for spot in range(field.spots):
        outlook.risk[spot] = risk_at(count, spot)
        outlook.safety[spot] = 1 - outlook.risk[spot]
        outlook.interior[spot] = count.frontier.box_of[spot] == INTERIOR_BOX


@kernel
def suppose(outlook: RiskSnapshot, count: Count, spot: int, is_mine: bool) -> bool:
    """Count the layouts in which an unknown spot is a mine, or safe. False if there are none."""
    copy_field(outlook.field, outlook.trial)
    settle(outlook.trial, spot, is_mine)
    return apply_single_clues(outlook.trial) and count_layouts(outlook.trial, count)
