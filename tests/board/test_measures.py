import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.measures import Measures, measure
from bot.board.rules import Level, Rule
from tests import needs


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["..", ".."], Measures(bbbv=1, openings=1, islands=0)),
        (["...", ".*.", "..."], Measures(bbbv=8, openings=0, islands=1)),
        ([".*."], Measures(bbbv=2, openings=0, islands=2)),
        (["...*", "....", "....", "*..."], Measures(bbbv=1, openings=1, islands=0)),  # zeros meet at a corner
    ],
)
def test_small_boards(rows, expected):
    assert measure(Layout.from_rows(rows)) == expected


def test_3bv_and_openings_agree_with_ms_toollib():
    peer = needs.module("ms_toollib")
    rng = np.random.default_rng(5)
    for level in list(Level) * 334:
        layout = Layout.deal(level.spec, Rule.SAFE, (0, 0), rng)
        board = np.where(layout.mined, -1, layout.numbers).tolist()
        assert measure(layout)[:2] == (peer.cal_bbbv(board), peer.cal_op(board))
