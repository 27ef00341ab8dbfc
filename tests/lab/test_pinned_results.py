"""What seed 7 gives. A change here is a change of strength, and needs measuring."""

import pytest

from bot.board.rules import Level, Rule, Strength
from bot.lab.batches import Running, run_batches
from bot.lab.study import Experiment, Findings, plan
from bot.lab.study_rules import Deduction, StudyMethod
from bot.lab.win_rates import Trial, plan_trials, scores_of

HISTOGRAMS = {
    "single": [0, 3, 5, 15, 19, 18, 26, 23, 19, 28, 23, 19, 20, 20, 19, 8, 8, 11, 5, 5, 3, 1, 1, 1],
    "subtraction": [46, 47, 52, 54, 43, 22, 11, 13, 9, 1, 2],
    "rref": [39, 48, 54, 51, 38, 26, 15, 11, 9, 7, 1, 1],
    "complete": [46, 52, 57, 52, 36, 23, 11, 13, 7, 2, 1],
}  # fmt: skip


@pytest.mark.parametrize(
    ("strength", "games", "wins", "guesses"),
    [("fast", 2000, 821, 7052), ("strong", 1000, 395, 3178), ("max", 200, 87, 627)],
)
def test_a_seeded_bench(strength, games, wins, guesses):
    trial = Trial(Level.EXPERT.spec, Rule.SAFE, (Strength(strength),))
    [total] = run_batches(plan_trials([trial], games, seed=7), Running(jobs=1)).totals.values()
    [score] = scores_of(trial, total)
    assert (score.wins, round(score.mean_guesses * games)) == (wins, guesses)


@pytest.mark.parametrize("deduction", Deduction)
def test_a_seeded_study(deduction):
    experiment = Experiment(Level.EXPERT.spec, StudyMethod(deduction))
    [total] = run_batches(plan([experiment], 300, seed=7), Running(jobs=1)).totals.values()
    assert Findings.of(experiment, total).histogram == HISTOGRAMS[deduction]
