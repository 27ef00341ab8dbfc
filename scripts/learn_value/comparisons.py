"""Learning from a deeper search, by comparing the rivals for one guess.

Every position that a rival can lead to is a *leaf*, and its target is what searching it finds. Rivals
share most of the board, and so most of the value's error. Taking their mean error away leaves what
changes the choice, with far less noise.
"""

from pathlib import Path
from typing import Annotated

import numpy as np

from bot.board.rules import Strength
from bot.compiled import Array, Record, as_int, kernel
from bot.lab.simulation import HiddenBoard, play_until_stuck, survive
from bot.solver.count.enumeration import Count
from bot.solver.count.sampling import roll
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.guesser import EFFORTS, Guesser, GuessMethod
from bot.solver.guess.lookahead import look_ahead, step_into
from bot.solver.guess.position_features import FEATURE_COUNT, Feature
from bot.solver.guess.shortlist import ScoredSpot, best_candidate
from scripts.learn_value.boards import dealt_games, write_features

EFFORT = EFFORTS[Strength.STRONG]._replace(window=0.8, width=20, endgame_layouts=300, deeper_width=5)
LEAST_CHANCE = 0.1  # of the lines that a leaf's search follows
RIVAL, MOST_RIVALS = 0.93, 7  # a rival has this share of the best score
EXPLORATION, EXPLORED = 0.2, 0.97  # so many guesses go to a candidate with this share of the best score
EARLY_CELLS, EARLY_SHARE = 3, 0.05  # positions with so few cells known repeat, so few of them are kept
LEAF_WEIGHT, LEVEL_WEIGHT = 0.15, 0.1  # in the loss, of each leaf's own error and of the rivals' mean one
BATCH = 96  # guesses
MAX_LEAVES = 500 * MOST_RIVALS * 9


class Leaf(Record):
    starts_guess: bool
    starts_rival: bool
    chance: np.float32  # given its rival
    target: np.float32


class Leaves(Record):
    count: int
    items: Annotated[Array, Leaf, MAX_LEAVES]
    features: Annotated[Array, np.float32, MAX_LEAVES, FEATURE_COUNT]


class Comparisons:
    steps = 50_000

    def __init__(self, features: Array, leaves: Array) -> None:
        self.features, self._leaves = features, leaves
        self._bounds = np.append(np.flatnonzero(leaves["starts_guess"]), len(leaves))
        self._undecided = features[:, Feature.UNDECIDED] > 0  # the rest are won, and need no value

    def draw(self, rng: np.random.Generator) -> Array:
        guesses = rng.integers(len(self._bounds) - 1, size=BATCH)
        return np.concatenate([np.arange(*self._bounds[guess : guess + 2]) for guess in guesses])

    def slopes(self, rows: Array, values: Array) -> Array:
        """Of a squared error in three parts: between rivals, between leaves, and in the level of all."""
        leaves = self._leaves[rows]
        guess, rival = np.cumsum(leaves["starts_guess"]) - 1, np.cumsum(leaves["starts_rival"]) - 1
        share = leaves["chance"] / np.bincount(guess, leaves["starts_rival"])[guess]
        error = (values - leaves["target"]) * self._undecided[rows]
        of_rival = np.bincount(rival, leaves["chance"] * error)[rival]
        level = np.bincount(guess, share * error)[guess]
        slope = of_rival - level + LEAF_WEIGHT * (error - level) + LEVEL_WEIGHT * level
        return (share * slope * values * self._undecided[rows]).astype(np.float32)


def play(games: int, weights: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    count, leaves = Count.scratch(), Leaves.new()
    features, items = [], []
    for board, guesser in dealt_games(games, EFFORT, weights, rng):
        record_game(board, count, guesser, leaves)
        features.append(leaves.features[: leaves.count].copy())
        items.append(np.array(leaves["items"][: leaves.count]))
    return np.concatenate(features), np.concatenate(items)


@kernel
def record_game(board: HiddenBoard, count: Count, guesser: Guesser, leaves: Leaves) -> None:
    """No game ends on a mine, so a guess is kept about as often as plain play would live to meet it."""
    search, alive, leaves.count = guesser.search, 1.0, 0
    while play_until_stuck(board, count):
        search.least_chance = np.inf
        choose_guess(board.field, count, guesser)
        spot, shortlist = guesser.guess.spot, search.shortlists[0]
        if guesser.guess.method == GuessMethod.ENDGAME:
            return
        if guesser.guess.method == GuessMethod.LOOKAHEAD and search.learned:
            best = shortlist.items[best_candidate(shortlist)].score
            early = board.width * board.height - board.field.unknown_count <= EARLY_CELLS
            if roll(board.dice) < (EARLY_SHARE if early else 1.5 * alive):
                _record_rivals(count, guesser, leaves, RIVAL * best)
            other = shortlist.items[int(roll(board.dice) * shortlist.count)]
            if other.score >= EXPLORED * best and roll(board.dice) < EXPLORATION:
                spot = other.spot
        alive *= guesser.snapshot.safety[spot]
        survive(board, count, guesser, spot)


@kernel
def _record_rivals(count: Count, guesser: Guesser, leaves: Leaves, bar: float) -> None:
    shortlist, first, rivals = guesser.search.shortlists[0], leaves.count, 0
    guesser.search.least_chance = LEAST_CHANCE
    for candidate in shortlist.items[: shortlist.count]:
        better = 0
        for other in shortlist.items[: shortlist.count]:
            better += other.score > candidate.score
        if candidate.score >= bar and better < MOST_RIVALS and leaves.count + 9 < MAX_LEAVES:
            _record_leaves(count, guesser, leaves, candidate)
            rivals += 1
    leaves.items[first].starts_guess = True
    if rivals < 2:
        leaves.count = first


@kernel
def _record_leaves(count: Count, guesser: Guesser, leaves: Leaves, rival: ScoredSpot) -> None:
    search, snapshot, first = guesser.search, guesser.snapshot, leaves.count
    for mines in range(9):
        chance = rival.chances[mines]
        if not (chance and step_into(snapshot, rival.spot, mines, count, search.deeper[0])):
            continue
        write_features(count, guesser, leaves.features[leaves.count])
        choice = look_ahead(search.deeper[0], count, search, as_int(1), chance)
        leaf = leaves.items[leaves.count]
        leaf.starts_guess, leaf.starts_rival = False, leaves.count == first
        leaf.chance = chance / rival.chances.sum()
        leaf.target = search.shortlists[1].items[choice].score if choice >= 0 else rival.values[mines]
        leaves.count += 1
