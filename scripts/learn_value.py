"""Makes bot/solver/value.json: plays with the present weights, and fits new ones to what happened.

    python -m scripts.learn_value --rounds 4 --games 400000

Games run as in the low-noise estimate, so none ends on a mine and solved endgames count exactly.
Each guess gives one sample: the position that it led to, and the chance of winning from there.
"""

import json
import time
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from bot.board.rules import BoardSpec, Level, Rule, Strength
from bot.compiled import Array, Record, kernel
from bot.lab.simulation import Table, deal, number_at, play_until_stuck, survive
from bot.lab.win_rates import set_table
from bot.solver.counting import Count, count_layouts
from bot.solver.features import describe
from bot.solver.field import copy_field, reveal
from bot.solver.guesser import EFFORTS, Guesser, Method, guesser_for
from bot.solver.guessing import choose_guess
from bot.solver.sampling import roll
from bot.solver.survey import FEATURE_COUNT, take_survey
from bot.solver.value import HIDDEN, WEIGHTS_FILE, learned_model, rule_of_thumb, value_of

EXPLORATION = 0.3  # the share of guesses made on any candidate, so that rejected ones are valued well too
TRACE = 0.7  # how much of each later surprise is carried back, as in TD(lambda)
GAMES_PER_BOARD = 200
MAX_GUESSES = 500
BATCH = 4096
EPOCHS = 25
LEARNING_RATE = 4e-3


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
def record_game(table: Table, count: Count, guesser: Guesser, diary: Diary) -> None:
    guess, survived, diary.count = guesser.guess, 1.0, 0
    while play_until_stuck(table, count):
        choose_guess(table.field, count, guesser)
        if guess.method == Method.ENDGAME:
            survived *= guess.win_chance
            break
        if guess.method == Method.LOOKAHEAD:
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
def _record_guess(table: Table, count: Count, guesser: Guesser, diary: Diary) -> None:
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
    take_survey(outlook.trial, count, outlook.traps, search.survey)
    describe(outlook.trial, count, outlook.traps, search.survey)
    turn.value = value_of(search.model, search.survey)
    for feature in range(FEATURE_COUNT):
        diary.features[diary.count, feature] = search.survey.features[feature]
    diary.count += 1


def random_board(rng: np.random.Generator) -> BoardSpec:
    """Mostly expert, with enough of the rest that the value holds on them too."""
    kind = rng.choice(4, p=[0.6, 0.15, 0.1, 0.15])
    if kind < 3:
        return (Level.EXPERT, Level.INTERMEDIATE, Level.BEGINNER)[kind].spec
    width, height = int(rng.integers(7, 31)), int(rng.integers(7, 17))
    return BoardSpec(width, height, round(width * height * rng.uniform(0.12, 0.25)))


def self_play(games: int, weights: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    effort, count, diary = EFFORTS[Strength.STRONG], Count.scratch(), Diary.new()
    features, targets = diary.features, diary.targets
    all_features, all_targets = [], []
    learned_model.cache_clear()
    for _ in range(games // GAMES_PER_BOARD):
        rule = Rule.OPENING if rng.random() < 0.3 else Rule.SAFE
        table, guesser = set_table(random_board(rng), rule, effort), guesser_for(rule, effort)
        guesser.search.model = learned_model(weights) if weights.exists() else rule_of_thumb()
        for seed in rng.integers(1 << 62, size=GAMES_PER_BOARD).tolist():
            deal(table, seed)
            record_game(table, count, guesser, diary)
            noted = diary["count"]
            all_features.append(features[:noted].copy())
            all_targets.append(targets[:noted].copy())
    return np.concatenate(all_features), np.concatenate(all_targets)


def fit(features: Array, targets: Array, rng: np.random.Generator) -> dict[str, Array]:
    """Adam on the Poisson loss, whose minimum is the mean, over decorrelated features."""
    mean = features.mean(axis=0, dtype=np.float64).astype(np.float32)
    scale = features[::10].std(axis=0) + np.float32(1e-3)
    spread, axes = np.linalg.eigh(np.cov(((features[::10] - mean) / scale).T))
    whiten = (axes / np.sqrt(spread + 0.01) / scale[:, None]).astype(np.float32)
    inputs = (features - mean) @ whiten
    weights = {
        "offset": np.full(1, np.log(targets.mean()), np.float32),
        "direct": np.zeros(FEATURE_COUNT, np.float32),
        "inward": rng.normal(0, 0.5 * FEATURE_COUNT**-0.5, (FEATURE_COUNT, HIDDEN)).astype(np.float32),
        "bias": np.zeros(HIDDEN, np.float32),
        "outward": np.zeros(HIDDEN, np.float32),
    }
    moments = {name: (np.zeros_like(weight), np.zeros_like(weight)) for name, weight in weights.items()}
    steps = EPOCHS * len(targets) // BATCH
    for step in range(steps):
        batch = rng.integers(len(targets), size=BATCH)
        rate = LEARNING_RATE * min(step / 200, 1) * (1 - step / steps) ** 2
        for name, gradient in gradients(weights, inputs[batch], targets[batch]).items():
            average, square = moments[name]
            average += 0.1 * (gradient - average)
            square += 0.01 * (gradient**2 - square)
            weights[name] -= rate * average / (np.sqrt(square) + 1e-8)
    for name, constant in (("direct", "offset"), ("inward", "bias")):
        weights[name] = whiten @ weights[name]
        weights[constant] -= mean @ weights[name]
    return weights | {"offset": weights["offset"][0]}


def gradients(weights: dict[str, Array], inputs: Array, targets: Array) -> dict[str, Array]:
    sums = inputs @ weights["inward"] + weights["bias"]
    root = np.sqrt(sums * sums + 1)
    hidden = sums + root
    log_value = weights["offset"] + inputs @ weights["direct"] + hidden @ weights["outward"]
    error = (np.exp(np.minimum(log_value, 0.5)) - targets) / len(targets)
    inner = error[:, None] * weights["outward"] * hidden / root
    return {
        "offset": error.sum(keepdims=True),
        "direct": error @ inputs,
        "inward": inputs.T @ inner,
        "bias": inner.sum(axis=0),
        "outward": error @ hidden,
    }


def save(weights: dict[str, Array], path: Path) -> None:
    rounded = {name: np.round(np.float64(weight), 7).tolist() for name, weight in weights.items()}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in rounded.items())
    path.write_text("{\n" + lines.replace("], [", "],\n  [") + "\n}\n", encoding="utf-8")


def main(rounds: int = 4, games: int = 400_000, seed: int = 1, weights: Path = WEIGHTS_FILE) -> None:
    rng = np.random.default_rng(seed)
    for number in range(rounds):
        started = time.process_time()
        features, targets = self_play(games, weights, rng)
        save(fit(features, targets, rng), weights)
        print(
            f"Round {number + 1}: {len(targets):,} samples, {time.process_time() - started:.0f} s", flush=True
        )


if __name__ == "__main__":
    typer.run(main)
