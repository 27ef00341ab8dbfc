"""The games that the value is learned on, and the features of their positions."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bot.board.rules import BoardSpec, Level, Rule
from bot.lab.simulation import HiddenBoard, deal, hidden_board
from bot.solver.count.enumeration import Count
from bot.solver.guess.click_features import describe_clicks
from bot.solver.guess.feature_values import describe
from bot.solver.guess.guesser import Effort, Guesser, guesser_for
from bot.solver.guess.position_features import CLICK_FEATURE_COUNT, FEATURE_COUNT, measure_geometry
from bot.solver.guess.value import Model, learned_model, rule_of_thumb
from bot.support.compiling.kernels import kernel
from scripts.learn_value.network import Described

GAMES_PER_BOARD = 50
OPENING_SHARE = 0.35
COMMON_BOARDS = Level.EXPERT.spec, BoardSpec(30, 20, 130), Level.INTERMEDIATE.spec, Level.BEGINNER.spec


def dealt_games(
    games: int, effort: Effort, weights: Path, rng: np.random.Generator
) -> Iterator[tuple[HiddenBoard, Guesser]]:
    """Each game just after its first click, with a guesser that uses `weights` if they exist."""
    model = model_of(weights)
    for _ in range(games // GAMES_PER_BOARD):
        rule = Rule.OPENING if rng.random() < OPENING_SHARE else Rule.SAFE
        board, guesser = hidden_board(random_board(rng), rule, effort), guesser_for(rule, effort)
        guesser.search.model = model
        for seed in rng.integers(1 << 62, size=GAMES_PER_BOARD).tolist():
            deal(board, seed)
            yield board, guesser


def model_of(weights: Path) -> Model:
    learned_model.cache_clear()  # each round writes the file anew
    return learned_model(weights) if weights.exists() else rule_of_thumb()


def random_board(rng: np.random.Generator) -> BoardSpec:
    kind = rng.choice(5, p=[0.55, 0.1, 0.12, 0.05, 0.18])
    if kind < len(COMMON_BOARDS):
        return COMMON_BOARDS[kind]
    width, height = int(rng.integers(7, 31)), int(rng.integers(7, 25))
    densest = 0.31 if width * height < 300 else 0.27  # beyond these, hardly a game is won
    return BoardSpec(width, height, round(width * height * rng.uniform(0.05, densest)))


@kernel
def write_features(count: Count, guesser: Guesser, row: Described) -> None:
    """Describe the guesser's trial field, which `count` has just counted."""
    snapshot, summary = guesser.snapshot, guesser.search.summary
    measure_geometry(snapshot.trial, count, snapshot.tosses, summary)
    describe(snapshot.trial, count, snapshot.tosses, summary)
    describe_clicks(snapshot.trial, count, summary)
    row.click_count = summary.click_count
    for feature in range(FEATURE_COUNT):
        row.features[feature] = summary.features[feature]
    for index in range(summary.click_count):
        for feature in range(CLICK_FEATURE_COUNT):
            row.clicks[index, feature] = summary.clicks[index, feature]
