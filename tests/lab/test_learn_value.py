from functools import partial

import joblib
import numpy as np
import pytest

from bot.solver.guess.position_features import MAX_CLICKS
from bot.solver.guess.value import WEIGHTS_FILE, learned_model
from scripts.learn_value import __main__ as recipe
from scripts.learn_value import comparisons, network, outcomes
from scripts.learn_value.correction import corrected
from scripts.learn_value.rivals import Rivals


@pytest.mark.slow
def test_the_recipe_makes_usable_weights_from_none_on_a_tiny_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "PARTS", 2)
    monkeypatch.setattr(outcomes, "Outcomes", partial(outcomes.Outcomes, steps=30))
    monkeypatch.setattr(Rivals, "steps", 30)
    weights, shipped, models = tmp_path / "value.json", WEIGHTS_FILE.read_bytes(), []
    for learn in (recipe.from_outcomes, recipe.from_search):
        with joblib.parallel_config("sequential"):
            learn(rounds=1, games=100, weights=weights)
        learned_model.cache_clear()
        models.append(learned_model(weights))
    for model in models:
        assert np.isfinite(model.inward).all()
        assert np.abs(model.direct).max() > 0
    assert not np.array_equal(models[0].direct, models[1].direct)
    assert WEIGHTS_FILE.read_bytes() == shipped


def test_the_gradients_match_small_changes_of_each_weight():
    rng = np.random.default_rng(0)
    positions = np.zeros(14, network.Described.new().dtype)
    positions["click_count"] = np.arange(14) % (MAX_CLICKS + 1)
    for name in ("features", "clicks"):
        positions[name] = rng.normal(size=positions[name].shape)
    weights = {name: rng.normal(0, 0.1, each.shape) for name, each in network.first_weights(rng).items()}
    slopes = rng.normal(size=len(positions))
    gradients = network.Pass(weights, positions).gradients(slopes)
    assert gradients.keys() == weights.keys()
    for name, weight in weights.items():
        step = rng.normal(0, 1e-7, weight.shape)
        up, down = (network.Pass(weights | {name: weight + way * step}, positions) for way in (1, -1))
        change = slopes @ (up.log_values - down.log_values) / 2
        assert np.sum(gradients[name] * step) == pytest.approx(change, rel=1e-4), name


@pytest.fixture(scope="module")
def played():
    return Rivals(*comparisons.play(300, WEIGHTS_FILE, np.random.default_rng(5)))


@pytest.mark.slow
def test_games_played_on_from_a_guess_end_as_its_search_foresees(played):
    leaves = played.leaves[played.leaves["whole"]]
    firsts = np.flatnonzero(leaves["starts_rival"])
    foreseen, results = (
        np.add.reduceat(leaves["chance"] * leaves["searched"], firsts),
        leaves["played"][firsts],
    )
    assert np.corrcoef(foreseen, results)[0, 1] > 0.6
    assert results.mean() == pytest.approx(foreseen.mean(), abs=0.04)


@pytest.mark.slow
def test_the_correction_moves_the_value_towards_how_games_went(played):
    weights, levels = network.load(WEIGHTS_FILE), []
    for share in (0.7, 1.3):
        leaves = played.leaves.copy()
        leaves["played"] *= share
        changed = corrected(weights, [Rivals(played.positions, leaves)])
        levels.append(network.Pass(changed, played.positions).log_values.mean())
    assert levels[0] < network.Pass(weights, played.positions).log_values.mean() < levels[1]
