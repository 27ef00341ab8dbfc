import numpy as np
import pytest

from bot.board.position import Position
from bot.solver.guess.guesser import Guesser
from bot.solver.guess.position_features import MAX_CLICKS, Feature, PositionFeatures
from bot.solver.guess.value import WEIGHTS_FILE, learned_model, value_of
from bot.solver.moves import advise
from scripts.learn_value import network


def test_the_kernel_computes_the_model_that_was_fitted():
    weights, rng, values = network.load(WEIGHTS_FILE), np.random.default_rng(0), set()
    for mines in range(60, 120, 3):
        advise(Position.from_rows(["1".ljust(30, ".")] + ["." * 30] * 15, mines))
        summary, described = Guesser.scratch().search.summary, np.zeros(1, network.Described.new().dtype)
        summary.clicks[:] += rng.uniform(0, 0.2, summary.clicks.shape)
        summary.click_count = mines % (MAX_CLICKS + 1)
        described[0] = summary.features, summary.clicks, summary.click_count
        [expected] = np.exp(network.Pass(weights, described).log_values)
        assert value_of(learned_model(), summary) == pytest.approx(min(expected, 1), rel=1e-3)
        values.add(min(expected, 1))
    assert len(values) > 10


def test_a_decided_position_is_worth_a_win():
    summary = PositionFeatures.new()
    summary.features[:], summary.features[Feature.UNDECIDED] = 1, 0
    assert value_of(learned_model(), summary) == 1


def test_the_scores_of_first_guesses_are_chances_that_rise_as_the_mines_thin_out():
    rows = ["1".ljust(30, ".")] + ["." * 30] * 15
    scores = [advise(Position.from_rows(rows, mines)).candidates[0].score for mines in (115, 99, 80, 55)]
    assert scores == sorted(scores)
    assert 0.3 < scores[1] < 0.45
    assert 0.75 < scores[3] < 0.92


@pytest.mark.parametrize(("width", "height"), [(30, 20), (50, 50)])
def test_a_large_board_is_valued_as_if_it_were_of_expert_size(width, height):
    rows = ["1".ljust(width, ".")] + ["." * width] * (height - 1)
    advice = advise(Position.from_rows(rows, width * height // 5))
    assert 0.3 < advice.candidates[0].score < 0.45  # the rule of thumb gives over 0.55
    assert 470 < Guesser.scratch().search.summary.features[Feature.UNDECIDED] < 480
