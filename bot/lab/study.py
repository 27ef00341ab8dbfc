"""The article's experiment: how many all-seeing guesses random boards need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt

import numpy as np

from bot.board.layout import Layout
from bot.board.rates import Rate
from bot.board.rules import BoardSpec
from bot.lab.all_seeing import first_click, guesses
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.batches import Plan, WorkTotal
from bot.lab.study_rules import Deduction, StudyMethod

CHUNK_CELLS = 240_000  # 500 expert boards


@dataclass(frozen=True)
class Experiment:
    spec: BoardSpec
    method: StudyMethod
    second_opinion: bool = False  # at each guess, ask whether enumeration would have found a safe cell

    @property
    def name(self) -> str:
        return f"study {self.spec}, {self.method}{', second opinion' * self.second_opinion}"


@dataclass(frozen=True)
class Findings:
    experiment: Experiment
    histogram: list[int]  # the boards that need 0, 1, 2... guesses
    inexact: int  # boards on which a stage met its work limit
    missed_positions: Rate  # of the guesses, those where enumeration had a safe cell (second opinion only)
    missed_boards: Rate  # the boards with any such guess

    @classmethod
    def of(cls, experiment: Experiment, total: WorkTotal) -> "Findings":
        sums = total.sums
        most = max(int(name) for name in sums if name.isdigit())
        histogram = [sums[str(count)] for count in range(most + 1)]
        missed = Rate(sums["missed positions"], sums["guesses"]), Rate(sums["missed boards"], total.games)
        return cls(experiment, histogram, sums["inexact"], *missed)

    @property
    def games(self) -> int:
        return sum(self.histogram)

    @property
    def no_guess(self) -> Rate:
        return Rate(self.histogram[0], self.games)

    @property
    def mean(self) -> float:
        return sum(count * boards for count, boards in enumerate(self.histogram)) / self.games

    @property
    def deviation(self) -> float:
        mean = self.mean
        squares = sum((count - mean) ** 2 * boards for count, boards in enumerate(self.histogram))
        return sqrt(squares / self.games)


def design(specs: Sequence[BoardSpec], method: StudyMethod, compare: bool) -> list[Experiment]:
    """One experiment for each board, or with `compare` one for each strength of deduction too."""
    deductions = list(Deduction) if compare else [method.deduction]
    return [
        Experiment(spec, replace(method, deduction=deduction), compare and deduction is Deduction.RREF)
        for spec in specs
        for deduction in deductions
    ]


def plan(experiments: Sequence[Experiment], games: int, seed: int) -> Plan:
    works = {experiment.name: partial(count_guesses, experiment) for experiment in experiments}
    return Plan(works, games, seed, max(CHUNK_CELLS // experiments[0].spec.cells, 1))


def uniform_layout(spec: BoardSpec, rng: np.random.Generator) -> Layout:
    return Layout(rng.permutation(spec.cells).reshape(spec.height, spec.width) < spec.mines)


def count_guesses(experiment: Experiment, rng: np.random.Generator, games: int) -> Counter[str]:
    method = experiment.method
    game, checker = AllSeeingGame(method.deduction, method.use_total), AllSeeingGame(Deduction.COMPLETE)
    (clicks_rng,) = rng.spawn(1)  # so that every method meets the same boards
    sums: Counter[str] = Counter()
    for _ in range(games):
        game.begin(uniform_layout(experiment.spec, rng))
        game.open(first_click(game, method, clicks_rng))
        missed = [
            experiment.second_opinion and _gets_further(checker, game)
            for _ in guesses(game, method.guess_rule, clicks_rng)
        ]
        sums[str(len(missed))] += 1
        sums["guesses"] += len(missed)
        sums["missed positions"] += sum(missed)
        sums["missed boards"] += any(missed)
        sums["inexact"] += not game.exact
    return sums


def _gets_further(checker: AllSeeingGame, stuck: AllSeeingGame) -> bool:
    checker.copy(stuck).open()
    return checker.left_to_open < stuck.left_to_open
