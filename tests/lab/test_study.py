from math import sqrt

import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.rules import BoardSpec, Level
from bot.lab.all_seeing import first_click, guesses
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.batches import Running, run_batches
from bot.lab.study import Experiment, Findings, design, plan, uniform_layout
from bot.lab.study_rules import Deduction, GuessRule, Start, StudyMethod
from tests.lab import slow_study


def findings(experiments, games):
    totals = run_batches(plan(experiments, games, seed=5), Running(jobs=1)).totals
    return [Findings.of(experiment, totals[experiment.name]) for experiment in experiments]


@pytest.mark.parametrize(
    ("deduction", "use_total", "spec"),
    [
        ("single", False, BoardSpec(8, 6, 11)),
        ("subtraction", False, BoardSpec(8, 6, 11)),
        ("complete", False, BoardSpec(4, 3, 4)),
        ("complete", True, BoardSpec(4, 3, 3)),
    ],
)
def test_the_start_and_every_guess_are_those_of_the_description(deduction, use_total, spec):
    rng, method = np.random.default_rng(2), StudyMethod(Deduction(deduction), use_total)
    game = AllSeeingGame(method.deduction, use_total)
    for _ in range(40):
        game.begin(layout := uniform_layout(spec, rng))
        game.open(start := first_click(game, method, rng))
        assert start == slow_study.start(layout)
        assert list(guesses(game, method.guess_rule, rng)) == slow_study.guesses(layout, deduction, use_total)


def test_expert_boards_give_the_reference_figures():
    reference = [(0.0015, 9.78, 4.40), (0.1192, 2.84, 2.20), (0.1115, 2.97, 2.27), (0.1293, 2.74, 2.16)]
    reference.append((0.1904, 2.36, 2.09))
    specs, games = [Level.EXPERT.spec], 1000
    results = findings(
        design(specs, StudyMethod(), True) + design(specs, StudyMethod(use_total=True), False), games
    )
    for result, (rate, mean, deviation) in zip(results, reference, strict=True):
        assert result.no_guess.value == pytest.approx(rate, abs=3 * sqrt(rate * (1 - rate) / games))
        assert result.mean == pytest.approx(mean, abs=3 * deviation / sqrt(games))
        assert result.deviation == pytest.approx(deviation, rel=0.1)
        assert (result.games, result.inexact) == (games, 0)
    _, subtraction, rref, complete, _ = results
    assert complete.mean < subtraction.mean < rref.mean
    # A board that only enumeration clears without a guess is one where RREF was stuck too early.
    assert (
        0 < complete.no_guess.hits - rref.no_guess.hits < rref.missed_boards.hits < rref.missed_positions.hits
    )


def test_other_starts_and_guess_rules_need_more_guesses():
    methods = [StudyMethod(), StudyMethod(start=Start.RANDOM_OPENING), StudyMethod(start=Start.RANDOM_CELL)]
    methods += [StudyMethod(guess_rule=GuessRule.RANDOM), StudyMethod(guess_rule=GuessRule.FIRST)]
    article, *others = findings([Experiment(Level.INTERMEDIATE.spec, method) for method in methods], 300)
    assert all(other.mean > article.mean for other in others[:3])
    assert len({tuple(each.histogram) for each in [article, *others]}) == len(methods)


@pytest.mark.parametrize("deduction", Deduction)
def test_the_total_frees_a_walled_in_cell(deduction):
    layout = Layout.from_rows([".*...", "**...", ".....", "....."])
    for use_total in (False, True):
        game = AllSeeingGame(deduction, use_total).begin(layout)
        game.open((3, 4))
        assert game.left_to_open == (0 if use_total else 1)


@pytest.mark.parametrize("spec", [BoardSpec(1, 1, 0), BoardSpec(9, 1, 0), BoardSpec(3, 3, 8)], ids=str)
def test_trivial_boards_need_no_guess(spec):
    assert findings([Experiment(spec, StudyMethod())], 3)[0].histogram == [3]
