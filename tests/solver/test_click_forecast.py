"""What the click planner foresees, against the same worked out from its samples one by one."""

import numpy as np
import pytest

from bot import best_move
from bot.board.position import Position, cells_of, count_around
from bot.board.rules import BoardSpec, Strength, neighbours
from bot.solver.analysis import analyze
from bot.solver.clicks.planner import Planner
from bot.solver.clicks.samples import SAMPLES
from bot.solver.field import Field, as_grid
from bot.solver.next_clicks import plan_steps
from tests.solver.test_clicking import ONE_CHORD, dealt


def opened(seed, spec):
    game = dealt(seed, spec)
    game.open(best_move(game.position, "opening"))
    return game.position


def forecast_of(position, strength=Strength.STRONG):
    """The forecast, a way to see its arrays as grids, and its samples as layouts."""
    plan_steps(position, 1, strength)
    field, forecast = Field.scratch(), Planner.scratch().forecast
    words = forecast.prospects.mined[: forecast.prospects.rounds]
    layouts = [as_grid(field, each) >> bit & 1 > 0 for each in words for bit in range(SAMPLES)]
    return forecast, lambda by_spot: as_grid(field, by_spot), np.array(layouts)


@pytest.fixture(params=[(1, 12, 9), (2, 9, 12), (4, 14, 7)])
def position(request):
    seed, width, height = request.param
    position = opened(seed, BoardSpec(width, height, 20))
    assert len(analyze(position).safe) > 1
    return position


def test_samples_fit_the_numbers_and_the_chances(position):
    _, _, layouts = forecast_of(position, Strength.MAX)
    for mined in layouts[::16]:
        assert (count_around(mined) == position.tiles)[position.opened].all()
    covered = ~position.opened
    assert layouts.mean(axis=0)[covered] == pytest.approx(analyze(position).probability[covered], abs=0.06)


def test_zeros_and_lone_cells_are_counted(position):
    forecast, grid, layouts = forecast_of(position)
    safe = ~layouts & ~position.opened
    zeros = safe & [count_around(mined) == 0 for mined in layouts]
    by_zero = np.array([count_around(each) > 0 for each in zeros]) & ~zeros & ~layouts
    for name, truth in ("zero", zeros), ("by_zero", by_zero), ("lone", safe & ~zeros & ~by_zero):
        assert grid(forecast.prospects.cells[name]) == pytest.approx(truth.mean(axis=0))


def test_a_cell_s_own_chord_is_worth_what_its_numbers_allow(position):
    forecast, grid, layouts = forecast_of(position)
    analysis, numbers = analyze(position), np.array([count_around(mined) for mined in layouts])
    zeros = (numbers == 0) & ~layouts & ~position.opened
    by_zero = np.array([count_around(each) > 0 for each in zeros])
    lone = ~(layouts | zeros | by_zero | position.opened)
    for row, col in analysis.safe:
        around = list(neighbours((row, col), *position.tiles.shape))
        rows, cols = np.transpose(around)
        is_news, worth = any(0 < analysis.probability[near] < 1 for near in around), 0
        for number in range(1, 9 * is_news):
            showing = numbers[:, row, col] == number
            mines = layouts[showing][:, rows, cols]
            if showing.mean() >= 0.04 and (mines == mines[0]).all():
                gain = lone[showing][:, rows, cols].sum(axis=1) + by_zero[showing, row, col]
                worth += showing.mean() * max(gain.mean() - number, 0)
        assert grid(forecast.outcomes.cells["own_chord"])[row, col] == pytest.approx(worth)


def test_the_plans_take_the_one_chord_that_pays():
    forecast, grid, _ = forecast_of(Position.from_rows(ONE_CHORD))
    assert cells_of(grid(forecast.plans.cells["chorded"]) > 0.5) == [(1, 2)]


def test_what_was_planned_before_changes_no_step(position):
    for chords in True, False:
        steps = plan_steps(position, 5, chords=chords)
        plan_steps(opened(0, BoardSpec(16, 16, 40)), 5, Strength.MAX)
        assert plan_steps(position, 5, chords=chords) == steps
