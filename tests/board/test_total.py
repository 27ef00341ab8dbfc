"""One rule decides the total for a picture, for play and for watch."""

import json

import pytest

import bot
from bot.board.position import Position
from bot.board.total import MineTotal, TotalSource
from bot.board.total_tracker import TotalTracker
from tests import needs

FRESH = Position.covered(16, 16)
UNDER_WAY = Position.from_rows(["1" + "." * 15, *["." * 16] * 15])
FLAGGED = Position.from_rows(["1F" + "." * 14, *["." * 16] * 15])


def with_flags(count):
    cells = ("1" + "." * 31 + "F" * count).ljust(256, ".")
    return Position.from_rows([cells[start : start + 16] for start in range(0, 256, 16)])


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
        (UNDER_WAY, 41, (41, "assumed", None)),  # no misread flag explains it
        (FLAGGED, 40, (40, "assumed", 41)),  # a dot may pass for a flag
        (FLAGGED, 41, (42, "assumed", None)),
        (with_flags(41), 0, (40, "assumed", 41)),  # the counter may have stopped
        (with_flags(40), 0, (40, "assumed", None)),
        (with_flags(70), 0, (70, "assumed", None)),
        (with_flags(41), -1, (40, "counter", None)),
        (Position.from_rows(["1F.", "11."]), 0, (1, "counter", None)),  # its one flag is proven
        (with_flags(21), 21, (40, "assumed", 42)),  # it may count the flags
        (with_flags(30), 30, (40, "assumed", 60)),
        (with_flags(30), 31, (61, "assumed", None)),
        (with_flags(20), 20, (40, "counter", None)),
        (FLAGGED, 9, (40, "assumed", 10)),  # the 3 of 39 may be hidden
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


@pytest.mark.parametrize(
    ("counter", "expected"), [(37, (40, "counter")), (40, (40, "assumed")), (57, (60, "assumed"))]
)
def test_a_counter_of_unknown_meaning_needs_the_usual_total(counter, expected):
    assert said(TotalTracker().see(with_flags(3), counter, counts_left=False))[:2] == expected


def test_a_flag_shows_which_way_the_counter_goes():
    falling, rising = TotalTracker(), TotalTracker()
    for flags in 29, 30, 30:
        falling.see(with_flags(flags), 60 - flags, counts_left=False)
        rising.see(with_flags(flags), flags)
    assert (said(falling.total)[:2], said(rising.total)[:2]) == ((60, "counter"), (40, "assumed"))


@pytest.mark.parametrize("name", ["red-dot", "counter-stops-at-0", "counter-counts-up"])
def test_a_total_without_evidence_calls_no_mine_safe(name):
    file = needs.shared(f"faults/{name}.png")
    mines = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))["true_mines"]
    position = bot.read_screenshot(file).position
    assert position.mines == 40
    assert bot.analyze(position).safe.isdisjoint(map(tuple, mines))
