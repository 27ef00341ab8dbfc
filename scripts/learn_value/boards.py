"""The games that the value is learned on, and the features of their positions."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bot.board.rules import BoardSpec, Level, Rule
from bot.compiled import Array, kernel
from bot.lab.simulation import HiddenBoard, deal, hidden_board
from bot.solver.count.enumeration import Count
from bot.solver.guess.describing import describe
from bot.solver.guess.guesser import Effort, Guesser, guesser_for
from bot.solver.guess.position_features import FEATURE_COUNT, measure_geometry
from bot.solver.guess.value import learned_model, rule_of_thumb

GAMES_PER_BOARD = 50
OPENING_SHARE = 0.3


def dealt_games(
    games: int, effort: Effort, weights: Path, rng: np.random.Generator
) -> Iterator[tuple[HiddenBoard, Guesser]]:
    """Each game just after its first click, with a guesser that uses `weights` if they exist."""
    learned_model.cache_clear()
    for _ in range(games // GAMES_PER_BOARD):
        rule = Rule.OPENING if rng.random() < OPENING_SHARE else Rule.SAFE
        board, guesser = hidden_board(random_board(rng), rule, effort), guesser_for(rule, effort)
        guesser.search.model = learned_model(weights) if weights.exists() else rule_of_thumb()
        for seed in rng.integers(1 << 62, size=GAMES_PER_BOARD).tolist():
            deal(board, seed)
            yield board, guesser


def random_board(rng: np.random.Generator) -> BoardSpec:
    """The value misleads on boards unlike these, which `bot.solver.guess.choice` keeps it from."""
    kind = rng.choice(4, p=[0.45, 0.1, 0.1, 0.35])
    if kind < 3:
        return (Level.EXPERT, Level.INTERMEDIATE, Level.BEGINNER)[kind].spec
    width, height = int(rng.integers(7, 31)), int(rng.integers(7, 25))
    return BoardSpec(width, height, round(width * height * rng.uniform(0.05, 0.25)))


@kernel
def write_features(count: Count, guesser: Guesser, row: Array) -> None:
    """Describe the guesser's trial field, which `count` has just counted."""
    snapshot, summary = guesser.snapshot, guesser.search.summary
    summary.left_out = 0  # the outcomes are those of the whole board
    measure_geometry(snapshot.trial, count, snapshot.tosses, summary)
    describe(snapshot.trial, count, snapshot.tosses, summary)
    for feature in range(FEATURE_COUNT):
        row[feature] = summary.features[feature]
