import pytest

from bot.board.total import MineTotal


@pytest.mark.parametrize(
    ("size", "facts", "expected"),
    [
        ((9, 9), {"given": 12, "counter": 10}, (12, "given", None)),
        ((9, 9), {"counter": 9, "flags": 3}, (12, "counter", None)),
        ((9, 9), {"counter": 12, "doubts": True}, (10, "assumed", None)),
        ((7, 9), {"counter": 12, "doubts": True}, (None, "unknown", None)),
        ((7, 9), {"usual": 11}, (11, "assumed", None)),
        ((7, 9), {"counter": 63}, (None, "unknown", 63)),
        ((100, 100), {"counter": 999, "flags": 5}, (None, "unknown", 999)),
    ],
)
def test_the_best_source_decides(size, facts, expected):
    total = MineTotal.decide(*size, **facts)
    assert (total.count, total.source, total.dropped_counter) == expected
    assert total.is_seen == (total.source in ("given", "counter"))
