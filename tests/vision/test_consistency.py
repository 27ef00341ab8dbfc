import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bot.board.position import SYMBOLS, Position
from bot.board.rules import BoardSpec
from bot.vision.check.consistency import contradictions, decide
from bot.vision.match.templates import Verdicts
from tests.vision.painting import position


def costs_of(rows, **unclear):
    """Clear readings of the rows, but for cell (0, 0), which has the given costs."""
    costs = np.where(Position.from_rows(rows).tiles[:, :, None] == np.arange(len(SYMBOLS)), 0.5, 20)
    costs[0, 0] = 20
    for name, cost in unclear.items():
        costs[0, 0, int(name.removeprefix("as"))] = cost
    return costs.astype(np.float32)


@given(st.integers(0, 10_000), st.booleans())
def test_real_positions_have_no_contradictions(seed, lose):
    assert not contradictions(position(seed, BoardSpec(8, 6, 10), clicks=6, lose=lose, flags=3).tiles).any()


def decided(costs):
    return decide(costs, Verdicts.from_costs(costs))


def test_the_rules_choose_between_close_readings():
    tiles, unsure = decided(costs_of(["3.", ".."], as8=1.0, as3=1.4))
    assert (tiles[0, 0], unsure.any()) == (3, False)


def test_close_readings_that_both_fit_stay_doubtful():
    tiles, unsure = decided(costs_of(["3.", ".."], as2=1.0, as3=1.4))
    assert (tiles[0, 0], unsure[0, 0]) == (2, True)


def test_the_rules_never_settle_a_cell_that_matches_nothing():
    tiles, unsure = decided(costs_of(["11", "1."], as1=9.0, as2=8.0))
    assert (tiles[0, 0], unsure[0, 0]) == (1, True)
