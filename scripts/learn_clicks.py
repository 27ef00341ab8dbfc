"""Teaches the click planner by self-play, and writes its weights.

python -m scripts.learn_clicks [--boards N] [--seed S] [--no-chords] [--go-on]

Each expert board that can be won is played several times, with steps drawn by their scores. A step gains
weight if its play pressed less often than the others in the cells around it. Cells far off say only noise.
"""

import argparse
import json
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import count, cycle
from typing import Annotated, Any, NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter

from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.rules import Level, Rule, Strength
from bot.lab.click_games import Presses, begin, guess, prove_all, take_step
from bot.lab.simulation import HiddenBoard, deal, hidden_board, play_game
from bot.solver.clicks.planner import HIDDEN_UNITS, Planner, choose_step
from bot.solver.clicks.policies import SAMPLING_ROUNDS, weights_file
from bot.solver.clicks.step_features import STEP_FEATURES, StepFeature
from bot.solver.count.enumeration import Count
from bot.solver.field import as_grid
from bot.solver.guess.guesser import EFFORTS, Guesser, set_effort
from bot.support.compiling.kernels import Array, Record, as_int, kernel

Weights = dict[str, Array]

PLAYS, BOARDS_A_BATCH = 6, 3
_BOARDS_AHEAD = 6
REACH = 3.0  # cells; the spread of a step's credit
RATES = {"direct": 0.03, "inward": 0.004, "outward": 0.005}
_LEAST_SPREAD = 0.01
_MOST_CANDIDATES = 40_000  # in one game
_NEGLIGIBLE = 0.002  # a chance
_START = {StepFeature.FLAGS: -2.8, StepFeature.LONE: 4, StepFeature.OPENING: 5, StepFeature.FOLLOW_UP: 1.2}


class Trace(Record):
    """The steps that one play could have taken."""

    count: int
    features: Annotated[Array, np.float32, _MOST_CANDIDATES, STEP_FEATURES]
    slopes: Annotated[Array, np.float32, _MOST_CANDIDATES]  # of the taken step's log chance, by this score
    taken: Annotated[Array, np.int32, _MOST_CANDIDATES]  # the spot that was taken at that turn


@kernel
def play_drawing(
    board: HiddenBoard, counted: Count, guesser: Guesser, presses: Presses, planner: Planner, trace: Trace
) -> None:
    begin(board, presses)
    planner.forecast.prospects.flagged[: board.field.spots] = trace.count = 0
    while presses.covered:
        prove_all(board, counted)
        spot = choose_step(board.field, counted, planner)
        if planner.step_count > 1:
            spot = _draw(planner, trace)
        if spot:
            take_step(board, presses, planner, spot)
        elif not guess(board, counted, guesser, presses):
            return


@kernel
def _draw(planner: Planner, trace: Trace) -> int:
    scores = planner.scores[: planner.step_count]
    chances = np.exp(scores - scores.max())
    chances /= chances.sum()
    drawn = min(np.searchsorted(np.cumsum(chances), np.random.random()), len(chances) - 1)
    for step, chance in enumerate(chances):
        if (chance > _NEGLIGIBLE or step == drawn) and trace.count < _MOST_CANDIDATES:
            trace.features[trace.count] = planner.features[step]
            trace.slopes[trace.count], trace.taken[trace.count] = (
                (step == drawn) - chance,
                planner.spots[drawn],
            )
            trace.count += 1
    return as_int(planner.spots[drawn])


@kernel
def _seed_draws(seed: int) -> None:
    np.random.seed(seed)


class Lesson(NamedTuple):
    features: Array  # of the steps that could have been taken
    pulls: Array  # how much each one's score should rise
    ioe: float


class SelfPlay:
    def __init__(self, chords: bool, seed: int) -> None:
        effort = EFFORTS[Strength.FAST]
        self._board, self._guesser = hidden_board(Level.EXPERT.spec, Rule.SAFE, effort), Guesser.new()
        set_effort(self._guesser, effort)
        self._planner, self._presses, self._trace = Planner.new(), Presses.new(), Trace.new()
        self._planner.chords, self._planner.forecast.prospects.rounds = chords, SAMPLING_ROUNDS[Strength.STRONG]
        self._seeds = filter(self._is_won, count(seed << 32))

    def lesson(self, weights: Weights) -> Lesson:
        """From the next board that can be won."""
        for name, values in weights.items():
            getattr(self._planner.policy, name)[:] = values
        seed = next(self._seeds)
        _seed_draws(seed % (2**31 - 1))
        pressed, features, slopes, taken = zip(*(self._play(seed) for _ in range(PLAYS)), strict=True)
        presses = np.array(pressed, np.float32)
        saved = gaussian_filter(presses.mean(axis=0) - presses, (0, REACH, REACH), mode="constant")
        pulls = [slopes[play] * saved[play].ravel()[taken[play]] for play in range(PLAYS)]
        bbbv = measure(Layout(as_grid(self._board.field, self._board.mined))).bbbv
        return Lesson(np.concatenate(features), np.concatenate(pulls), bbbv * PLAYS / presses.sum())

    def _is_won(self, seed: int) -> bool:
        deal(self._board, seed)
        return play_game(self._board, Count.scratch(), self._guesser)

    def _play(self, seed: int) -> list[Array]:
        board, trace = self._board, self._trace
        deal(board, seed)
        play_drawing(board, Count.scratch(), self._guesser, self._presses, self._planner, trace)
        pressed = self._presses.on[: board.field.spots].reshape(board.height + 2, -1)
        return [
            pressed.copy(),
            *(part[: trace.count].copy() for part in (trace.features, trace.slopes, trace.taken)),
        ]


def first_weights() -> Weights:
    return {
        "direct": np.array([_START.get(feature, 0) for feature in range(STEP_FEATURES)]),
        "inward": np.zeros((STEP_FEATURES, HIDDEN_UNITS)),
        "bias": np.zeros(HIDDEN_UNITS),
        "outward": np.zeros(HIDDEN_UNITS),
    }


def whitening(features: Array) -> Array:
    """A basis in which the features, with a 1 for the bias, are uncorrelated. Many are nearly alike."""
    inputs = np.c_[features, np.ones(len(features))]
    spreads, axes = np.linalg.eigh(inputs.T @ inputs / len(inputs))
    return np.asarray(axes / np.sqrt(spreads + _LEAST_SPREAD), np.float32)


def gradient(weights: Weights, features: Array, pulls: Array, basis: Array) -> Weights:
    """That of the first layer, bias and all, is in the whitened basis."""
    hidden = np.maximum(features @ weights["inward"] + weights["bias"], 0)
    back = pulls[:, None] * weights["outward"] * (hidden > 0)
    return {
        "direct": (pulls @ features) @ basis[:-1],
        "inward": basis.T @ np.vstack([features.T @ back, back.sum(axis=0)]),
        "outward": pulls @ hidden,
    }


def batches_by(weights: Weights, chords: bool, seed: int) -> Iterator[Lesson]:
    """Threads play a few boards ahead, each with a copy of the weights as they are when it is asked."""
    players = [SelfPlay(chords, seed * _BOARDS_AHEAD + player) for player in range(_BOARDS_AHEAD)]
    lessons = []
    with ThreadPoolExecutor(_BOARDS_AHEAD) as threads:
        playing = deque(threads.submit(player.lesson, deepcopy(weights)) for player in players)
        for player in cycle(players):
            lessons.append(playing.popleft().result())
            playing.append(threads.submit(player.lesson, deepcopy(weights)))
            if len(lessons) == BOARDS_A_BATCH:
                features, pulls, ioe = zip(*lessons, strict=True)
                yield Lesson(np.concatenate(features), np.concatenate(pulls), float(np.mean(ioe)))
                lessons = []


def learn(weights: Weights, chords: bool, batches: int, seed: int) -> Iterator[Weights]:
    """Adam, at a rate that falls to nothing. Gives the weights now and then, and at the end."""
    weights = {name: np.array(values, np.float32) for name, values in weights.items()}
    rng, games = np.random.default_rng(seed), batches_by(weights, chords, seed)
    basis = whitening(np.concatenate([next(games).features for _ in range(5)]))
    unused = weights["outward"] == 0
    weights["inward"][:, unused] = basis[:-1] @ rng.normal(0, 0.1, (len(basis), unused.sum()))
    weights["outward"][unused] = rng.normal(0, 0.1, unused.sum())
    means: dict[str, Any] = dict.fromkeys(RATES, 0.0)
    squares, recent = dict(means), []
    for number in range(1, batches + 1):
        features, pulls, ioe = next(games)
        moves = {}
        for name, slope in gradient(weights, features, pulls, basis).items():
            means[name] += 0.1 * (slope - means[name])
            squares[name] += max(0.005, 1 / number) * (slope**2 - squares[name])
            moves[name] = RATES[name] * (1 - number / batches) * means[name] / (np.sqrt(squares[name]) + 1e-6)
        weights["direct"] += basis[:-1] @ moves["direct"]
        weights["inward"] += basis[:-1] @ moves["inward"]
        weights["bias"] += basis[-1] @ moves["inward"]
        weights["outward"] += moves["outward"]
        recent.append(ioe)
        if number % 100 == 0 or number == batches:
            print(f"{number * BOARDS_A_BATCH} boards: IOE {np.mean(recent[-100:]):.3f}", flush=True)
            yield weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-chords", dest="chords", action="store_false")
    parser.add_argument("--go-on", action="store_true", help="start from the weights in use")
    options = parser.parse_args()
    file = weights_file(options.chords)
    start = json.loads(file.read_bytes()) if options.go_on else first_weights()
    for weights in learn(start, options.chords, options.boards // BOARDS_A_BATCH, options.seed):
        lines = (f'"{name}": {values.astype(float).round(3).tolist()}' for name, values in weights.items())
        file.write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
