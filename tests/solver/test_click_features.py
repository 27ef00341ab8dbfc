import pytest

from bot.board.position import Position
from bot.solver.count.enumeration import Count, count_layouts
from bot.solver.field import Field, load, spot_at
from bot.solver.guess.click_features import describe_clicks
from bot.solver.guess.coin_tosses import CoinTosses, find_coin_tosses
from bot.solver.guess.feature_values import describe
from bot.solver.guess.position_features import ClickFeature, PositionFeatures, measure_geometry

CORNER_ONE = ["1....", ".....", ".....", "....."]  # one mine in three cells, and four in the other 16


def clicks_of(rows, mines, summary=None):
    """The features of each described cell, the most promising first."""
    field, count, tosses = Field.scratch(), Count.scratch(), CoinTosses.scratch()
    summary = PositionFeatures.new() if summary is None else summary
    load(field, Position.from_rows(rows, mines))
    count_layouts(field, count)
    find_coin_tosses(field, tosses)
    measure_geometry(field, count, tosses, summary)
    describe(field, count, tosses, summary)
    describe_clicks(field, count, summary)
    cells = {spot_at(field, row, col): (row, col) for row in range(len(rows)) for col in range(len(rows[0]))}
    return {
        cells[spot]: dict(zip(ClickFeature, click.tolist(), strict=True))
        for spot, click in zip(summary.click_spots[: summary.click_count], summary.clicks, strict=False)
    }


def test_cells_that_hold_all_of_a_clue_are_tied():
    click = clicks_of(CORNER_ONE, 5)[0, 1]
    assert click[ClickFeature.RISK] == pytest.approx(1 / 3)
    assert [click[each] for each in (ClickFeature.TIED, ClickFeature.FREE, ClickFeature.REACH)] == [2, 0, 2]
    assert click[ClickFeature.LOWEST] == pytest.approx(0.75**2)


def test_cells_that_hold_part_of_a_clue_are_free():
    click = clicks_of(CORNER_ONE, 5)[0, 2]
    assert click[ClickFeature.RISK] == pytest.approx(1 / 4)
    assert [click[each] for each in (ClickFeature.TIED, ClickFeature.FREE, ClickFeature.REACH)] == [0, 2, 3]
    assert click[ClickFeature.OVERLAP] == pytest.approx(2 / 3)


def test_proven_cells_come_before_guesses():
    clicks = clicks_of(["11...", ".....", ".....", "....."], 5)
    assert set(list(clicks)[:2]) == {(0, 2), (1, 2)}
    assert [click[ClickFeature.PROVEN] for click in clicks.values()] == [1, 1, 0, 0, 0, 0]


def test_one_position_leaves_no_trace_on_the_next():
    summary = PositionFeatures.new()
    clicks_of(["12...", ".3...", ".....", "...2."], 7, summary)
    assert clicks_of(CORNER_ONE, 5, summary) == clicks_of(CORNER_ONE, 5)
