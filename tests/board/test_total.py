"""One rule decides the total for a picture, for play and for watch."""

import pytest

import bot
from bot.board.position import Position
from bot.board.total import MineTotal, TotalSource
from bot.board.total_tracker import TotalTracker

FRESH = Position.covered(16, 16)
UNDER_WAY = Position.from_rows(["1" + "." * 15, *["." * 16] * 15])
FLAGGED = Position.from_rows(["1F" + "." * 14, *["." * 16] * 15])


def said(total):
    return total.count, total.source, total.dropped_counter


@pytest.mark.parametrize(
    ("position", "counter", "expected"),
    [
        (FLAGGED, 39, (40, "counter", None)),
        (FLAGGED, 59, (60, "counter", None)),
        (FRESH, 38, (38, "counter", None)),
        (UNDER_WAY, 39, (40, "assumed", 39)),
        (UNDER_WAY, 37, (37, "assumed", None)),
        (FLAGGED, None, (40, "assumed", None)),
        (FLAGGED, 999, (40, "assumed", 999)),
        (FLAGGED, -99, (40, "assumed", -99)),
        (FRESH, 256, (40, "assumed", 256)),
        (FLAGGED.with_doubts([(5, 5)]), 59, (40, "assumed", None)),
        (FLAGGED.with_open_sides(["top"]), 59, (40, "assumed", None)),
        (Position.covered(7, 7), None, (None, "unknown", None)),
    ],
)
def test_the_total_in_one_picture(position, counter, expected):
    assert said(TotalTracker().see(position, counter)) == expected


def test_a_given_total_beats_the_counter_and_the_usual_one_beats_the_level():
    assert TotalTracker(MineTotal(50, TotalSource.GIVEN)).see(FRESH, 40).count == 50
    assert said(TotalTracker(MineTotal(50, TotalSource.ASSUMED)).see(FRESH, None)) == (50, "assumed", None)


def test_a_lagging_counter_is_read_again_at_the_first_click_and_never_after():
    tracker = TotalTracker()
    counts = [tracker.see(*seen).count for seen in [(FRESH, 5), (UNDER_WAY, 38), (FLAGGED, 38)]]
    assert (counts, tracker.total.source) == ([5, 38, 38], "counter")


def test_a_counter_is_not_read_while_a_flag_is_being_drawn():
    tracker = TotalTracker()
    tracker.see(UNDER_WAY, None)
    assert not tracker.see(FLAGGED, 60).is_seen
    assert said(tracker.see(FLAGGED, 59)) == (60, "counter", None)


def test_totals_that_fit_no_layout_give_way_in_turn():
    tracker = TotalTracker()
    tracker.see(UNDER_WAY, 40)
    assert tracker.see_end(40, TotalSource.LEFT_BY_WIN).source == "counter"
    assert tracker.see_end(41, TotalSource.LEFT_BY_WIN).count == 41
    assert [(tracker.drop(), tracker.total.count) for _ in range(3)] == [
        (True, 40),
        (True, None),
        (False, None),
    ]


def test_an_assumed_total_proves_nothing():
    assert not bot.analyze(Position.from_rows(["1.."], 1, "assumed")).safe
