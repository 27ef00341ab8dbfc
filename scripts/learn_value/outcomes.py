"""Learning from how games go on.

Games run as in the low-noise estimate, so none ends on a mine and solved endgames count exactly.
Each guess gives one sample: the position that it led to, and the chance of winning from there.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np

from bot.lab.simulation import HiddenBoard, number_at, play_until_stuck, survive
from bot.solver.count.enumeration import Count, count_layouts
from bot.solver.count.sampling import roll
from bot.solver.field import copy_field, reveal
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.guesser import Effort, Guesser, GuessMethod
from bot.solver.guess.value import value_of
from bot.support.compiling.kernels import Array, Record, kernel
from scripts.learn_value.boards import dealt_games, write_features
from scripts.learn_value.network import Described

EFFORT = Effort(window=0.87, width=16, endgame_layouts=1000, endgame_work=300_000)
EXPLORATION = 0.3  # the share of guesses made on any candidate, so that rejected ones are valued well too
TRACE = 0.7  # how much of each later surprise is carried back, as in TD(lambda)
MAX_GUESSES = 500
BATCH = 4096


@dataclass
class Outcomes:
    positions: Array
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


class GameSamples(Record):
    count: int
    turns: Annotated[Array, Turn, MAX_GUESSES]
    positions: Annotated[Array, Described, MAX_GUESSES]
    targets: Annotated[Array, np.float32, MAX_GUESSES]


@kernel
def record_game(board: HiddenBoard, count: Count, guesser: Guesser, samples: GameSamples) -> None:
    guess, survived, samples.count = guesser.guess, 1.0, 0
    while play_until_stuck(board, count):
        choose_guess(board.field, count, guesser)
        if guess.method == GuessMethod.ENDGAME:
            survived *= guess.win_chance
            break
        if guess.method == GuessMethod.LOOKAHEAD:
            samples.turns[samples.count].survived, survived = survived, 1.0
            _record_guess(board, count, guesser, samples)
        else:
            survived *= guess.safety
            survive(board, count, guesser, guess.spot)
    for index in range(samples.count - 1, -1, -1):
        turn, samples.targets[index] = samples.turns[index], survived
        if guesser.search.model.learned:
            survived = turn.survived * (turn.best_score + TRACE * turn.safety * (survived - turn.value))
        else:  # the rule of thumb's scores are not chances
            survived *= turn.survived * turn.safety


@kernel
def _record_guess(board: HiddenBoard, count: Count, guesser: Guesser, samples: GameSamples) -> None:
    search = guesser.search
    snapshot, shortlist, turn = guesser.snapshot, search.shortlists[0], samples.turns[samples.count]
    spot, turn.best_score = guesser.guess.spot, 0.0
    for candidate in shortlist.items[: shortlist.count]:
        turn.best_score = max(turn.best_score, candidate.score)
    other = shortlist.items[int(roll(board.dice) * shortlist.count)]
    if guesser.search.model.learned and other.score and roll(board.dice) < EXPLORATION:
        spot = other.spot
    turn.safety = snapshot.safety[spot]
    survive(board, count, guesser, spot)
    copy_field(board.field, snapshot.trial)
    reveal(snapshot.trial, spot, number_at(board, spot))
    count_layouts(snapshot.trial, count)
    search.summary.left_out = 0  # the outcomes are those of the whole board
    write_features(count, guesser, samples.positions[samples.count])
    turn.value = value_of(search.model, search.summary)
    samples.count += 1


def play(games: int, weights: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    count, samples = Count.scratch(), GameSamples.new()
    positions, targets = [], []
    for board, guesser in dealt_games(games, EFFORT, weights, rng):
        record_game(board, count, guesser, samples)
        positions.append(np.array(samples["positions"][: samples.count]))
        targets.append(samples.targets[: samples.count].copy())
    return np.concatenate(positions), np.concatenate(targets)
