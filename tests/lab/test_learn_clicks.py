import numpy as np
import pytest

from bot.board.rules import BoardSpec
from bot.solver.clicks.step_features import STEP_FEATURES
from scripts.learn_clicks import descent, lessons


def test_a_play_s_presses_are_all_charged_to_cells(monkeypatch):
    monkeypatch.setattr(lessons, "SPEC", BoardSpec(7, 7, 9))
    monkeypatch.setattr(lessons, "play_drawing", lessons.play_drawing.py_func)  # it is slow to compile
    monkeypatch.setattr(lessons, "_nearness", lessons._nearness.__wrapped__)
    player = lessons.SelfPlay(chords=True, seed=1)
    lesson = player.lesson(descent.first_weights())
    assert np.bincount(lesson.choices, lesson.chances)[lesson.choices] == pytest.approx(1, abs=1e-4)
    assert lesson.pulls.any()
    assert player._trace.cost.sum() == pytest.approx(player._presses.on.sum() - 1)  # but for the first


@pytest.mark.parametrize(
    ("spot", "covered_until", "pull"),
    [(34, 5, 0.25), (61, 5, 0.25), (34, 4, 0), (500, 5, 0)],
    ids=["by the drawn step", "by its rival", "open already", "far from both"],
)
def test_a_saving_counts_for_the_drawn_step_if_either_could_have_caused_it(spot, covered_until, pull):
    saved = np.eye(18 * 32)[spot]
    rows = {"chances": [0.75, 0.25], "spots": [33, 62], "turns": [5, 5], "taken": [0, 0]}
    play = lessons.Play(None, saved * covered_until, None, **{name: np.array(rows[name]) for name in rows})
    assert lessons.pulls_of(play, saved) == pytest.approx([pull, -pull])


def test_the_gradient_matches_small_changes_of_each_weight():
    rng = np.random.default_rng(0)
    weights = {name: rng.normal(0, 0.1, each.shape) for name, each in descent.first_weights().items()}
    features, pulls = rng.normal(size=(6, STEP_FEATURES)), rng.normal(size=6)
    lesson = lessons.Lesson(features, np.full(6, 0.5), np.array([0, 0, 3, 3, 4, 4]), pulls, ioe=1)
    slopes = descent.gradient(weights, lesson, np.eye(STEP_FEATURES + 1))
    slopes |= {"direct": slopes["direct"][:-1], "inward": slopes["inward"][:-1], "bias": slopes["inward"][-1]}

    def gain(direct, inward, bias, outward):
        return pulls @ (features @ direct + np.maximum(features @ inward + bias, 0) @ outward)

    for name, weight in weights.items():
        step = rng.normal(0, 1e-7, weight.shape)
        change = gain(**weights | {name: weight + step}) - gain(**weights)
        assert np.sum(slopes[name] * step) == pytest.approx(change, rel=1e-3), name
