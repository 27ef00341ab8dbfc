from functools import partial

import joblib
import numpy as np
import pytest

from bot.solver.guess.value import WEIGHTS_FILE, learned_model
from scripts.learn_value import __main__ as recipe
from scripts.learn_value import outcomes
from scripts.learn_value.rivals import Rivals


@pytest.mark.slow
def test_the_recipe_makes_usable_weights_from_none_on_a_tiny_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "PARTS", 2)
    monkeypatch.setattr(outcomes, "Outcomes", partial(outcomes.Outcomes, steps=100))
    monkeypatch.setattr(Rivals, "steps", 100)
    weights, shipped, models = tmp_path / "value.json", WEIGHTS_FILE.read_bytes(), []
    for learn in (recipe.from_outcomes, recipe.from_search):
        with joblib.parallel_config("sequential"):
            learn(rounds=1, games=200, weights=weights)
        learned_model.cache_clear()
        models.append(learned_model(weights))
    for model in models:
        assert np.isfinite(model.inward).all()
        assert np.abs(model.direct).max() > 0
    assert not np.array_equal(models[0].direct, models[1].direct)
    assert WEIGHTS_FILE.read_bytes() == shipped
