"""Learning from how games go on.

Games run as in the low-noise estimate, so none ends on a mine and solved endgames count exactly.
Each guess gives one sample: the position that it led to, and the chance of winning from there.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np

from bot.board.rules import Strength
from bot.compiled import Array, Record, kernel
from bot.lab.simulation import HiddenBoard, number_at, play_until_stuck, survive
from bot.solver.count.enumeration import Count, count_layouts
from bot.solver.count.sampling import roll
from bot.solver.field import copy_field, reveal
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.describing import describe
from bot.solver.guess.guesser import EFFORTS, Guesser, GuessMethod
from bot.solver.guess.position_features import FEATURE_COUNT, measure_geometry
from bot.solver.guess.value import value_of
from scripts.learn_value.boards import dealt_games

EXPLORATION = 0.3  # the share of guesses made on any candidate, so that rejected ones are valued well too
TRACE = 0.7  # how much of each later surprise is carried back, as in TD(lambda)
MAX_GUESSES = 500
BATCH = 4096


@dataclass
class Outcomes:
    features: Array
    targets: Array
    steps: int = 10_000

    def draw(self, rng: np.random.Generator) -> Array:
        return rng.integers(len(self.targets), size=BATCH)

    def slopes(self, rows: Array, values: Array) -> Array:
        """Of the Poisson loss, whose minimum is the mean."""
        return (values - self.targets[rows]) / BATCH


class Turn(Record):
    survived: float  # the safeties of the guesses since the last turn that needed no value
    best_score: float
    safety: float
    value: float


class Diary(Record):
    count: int
    turns: Annotated[Array, Turn, MAX_GUESSES]
    features: Annotated[Array, np.float32, MAX_GUESSES, FEATURE_COUNT]
    targets: Annotated[Array, np.float32, MAX_GUESSES]


@kernel
def record_game(table: HiddenBoard, count: Count, guesser: Guesser, diary: Diary) -> None:
    guess, survived, diary.count = guesser.guess, 1.0, 0
    while play_until_stuck(table, count):
        choose_guess(table.field, count, guesser)
        if guess.method == GuessMethod.ENDGAME:
            survived *= guess.win_chance
            break
        if guess.method == GuessMethod.LOOKAHEAD:
            diary.turns[diary.count].survived, survived = survived, 1.0
            _record_guess(table, count, guesser, diary)
        else:
            survived *= guess.safety
            survive(table, count, guesser, guess.spot)
    for index in range(diary.count - 1, -1, -1):
        turn, diary.targets[index] = diary.turns[index], survived
        if guesser.search.model.learned:
            survived = turn.survived * (turn.best_score + TRACE * turn.safety * (survived - turn.value))
        else:  # the rule of thumb's scores are not chances
            survived *= turn.survived * turn.safety


@kernel
def _record_guess(table: HiddenBoard, count: Count, guesser: Guesser, diary: Diary) -> None:
    search = guesser.search
    outlook, shortlist, turn = guesser.outlook, search.shortlists[0], diary.turns[diary.count]
    spot, turn.best_score = guesser.guess.spot, 0.0
    for candidate in shortlist.items[: shortlist.count]:
        turn.best_score = max(turn.best_score, candidate.score)
    other = shortlist.items[int(roll(table.dice) * shortlist.count)]
    if guesser.search.model.learned and other.score and roll(table.dice) < EXPLORATION:
        spot = other.spot
    turn.safety = outlook.safety[spot]
    survive(table, count, guesser, spot)
    copy_field(table.field, outlook.trial)
    reveal(outlook.trial, spot, number_at(table, spot))
    count_layouts(outlook.trial, count)
    measure_geometry(outlook.trial, count, outlook.traps, search.survey)
    describe(outlook.trial, count, outlook.traps, search.survey)
    turn.value = value_of(search.model, search.survey)
    for feature in range(FEATURE_COUNT):
        diary.features[diary.count, feature] = search.survey.features[feature]
    diary.count += 1


def play(games: int, weights: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    count, diary = Count.scratch(), Diary.new()
    features, targets = [], []
    for table, guesser in dealt_games(games, EFFORTS[Strength.STRONG], weights, rng):
        record_game(table, count, guesser, diary)
        features.append(diary.features[: diary.count].copy())
        targets.append(diary.targets[: diary.count].copy())
    return np.concatenate(features), np.concatenate(targets)
