"""Plays games, and records the rivals for their guesses: what a deeper search finds, and how play goes on."""

from pathlib import Path
from typing import Annotated

import numpy as np

from bot.lab.simulation import HiddenBoard, play_until_stuck, survive
from bot.solver.count.enumeration import Count
from bot.solver.count.sampling import roll
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.guesser import Effort, Guesser, GuessMethod, set_effort
from bot.solver.guess.lookahead import TRUST, look_ahead, step_into
from bot.solver.guess.shortlist import ScoredSpot, best_candidate
from bot.support.compiling.kernels import Array, Record, as_int, kernel
from scripts.learn_value.boards import dealt_games, model_of, write_features
from scripts.learn_value.network import Described
from scripts.learn_value.playouts import Playouts, deal_again, play_out
from scripts.learn_value.rivals import Leaf

EFFORT = Effort(window=0.8, width=20, endgame_layouts=150, endgame_work=30_000, margin=0.07, deeper_width=4)
PLAYOUT_EFFORT = EFFORT._replace(window=0.9, width=5, margin=0)
LEAST_CHANCE = 0.2  # of the lines that a leaf's search follows
RIVALS = (0.93, 0.93, 0.96, 0.96, 0.975, 0.975)  # the share of the best score that each place needs
LAYOUTS = 2  # that the rivals for one guess are played on
EXPLORATION, EXPLORED = 0.15, 0.98  # so many guesses go to a candidate with this share of the best score
EARLY_CELLS, EARLY_SHARE = 2, 0.15  # positions with so few cells known repeat, so few of them are kept
MAX_LEAVES = 500 * len(RIVALS) * 9


class Leaves(Record):
    count: int
    items: Annotated[Array, Leaf, MAX_LEAVES]
    positions: Annotated[Array, Described, MAX_LEAVES]
    rivals: Annotated[Array, ScoredSpot, len(RIVALS)]  # for the guess in hand
    played: Annotated[Array, float, len(RIVALS)]
    playouts: Playouts


def play(games: int, weights: Path, rng: np.random.Generator) -> tuple[Array, Array]:
    count, leaves = Count.scratch(), Leaves.new()
    set_effort(leaves.playouts.guesser, PLAYOUT_EFFORT)
    leaves.playouts.guesser.search.model = model_of(weights)
    positions, items = [], []
    for board, guesser in dealt_games(games, EFFORT, weights, rng):
        record_game(board, count, guesser, leaves)
        positions.append(np.array(leaves["positions"][: leaves.count]))
        items.append(np.array(leaves["items"][: leaves.count]))
    return np.concatenate(positions), np.concatenate(items)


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
            other = shortlist.items[int(roll(board.dice) * shortlist.count)]
            if other.score >= EXPLORED * best and roll(board.dice) < EXPLORATION:
                spot = other.spot
            early = board.width * board.height - board.field.unknown_count <= EARLY_CELLS
            if roll(board.dice) < (EARLY_SHARE if early else 1.25 * alive):
                _record_guess(board, count, guesser, leaves, best)
        alive *= guesser.snapshot.safety[spot]
        survive(board, count, guesser, spot)


@kernel
def _record_guess(board: HiddenBoard, count: Count, guesser: Guesser, leaves: Leaves, best: float) -> None:
    shortlist, first, found = guesser.search.shortlists[0], leaves.count, 0
    for share in RIVALS:
        index = best_candidate(shortlist)
        if index < 0 or shortlist.items[index].score < share * best:
            break
        leaves.rivals[found], leaves.played[found] = shortlist.items[index], 0
        shortlist.items[index].score, found = 0, found + 1
    if found < 2 or first + 9 * found > MAX_LEAVES:
        return
    for _ in range(LAYOUTS):
        deal_again(leaves.playouts, board, count)
        for index in range(found):
            leaves.played[index] += play_out(leaves.playouts, count, leaves.rivals[index]) / LAYOUTS
    guesser.search.least_chance = LEAST_CHANCE
    for index in range(found):
        _record_leaves(count, guesser, leaves, leaves.rivals[index], leaves.played[index])
    leaves.items[first].starts_guess = True


@kernel
def _record_leaves(count: Count, guesser: Guesser, leaves: Leaves, rival: ScoredSpot, played: float) -> None:
    search, snapshot, first = guesser.search, guesser.snapshot, leaves.count
    for mines in range(9):
        chance, value = rival.chances[mines], rival.values[mines]
        if not (chance and step_into(snapshot, rival.spot, mines, count, search.deeper[0])):
            continue
        write_features(count, guesser, leaves.positions[leaves.count])
        choice = look_ahead(search.deeper[0], count, search, as_int(1), chance)
        if choice >= 0:
            value += TRUST * (search.shortlists[1].items[choice].score - value)
        leaf = leaves.items[leaves.count]
        leaf.starts_guess, leaf.starts_rival = False, leaves.count == first
        leaf.whole, leaf.safety = search.summary.left_out == 0, snapshot.safety[rival.spot]
        leaf.chance, leaf.searched, leaf.played = chance / rival.chances.sum(), value, played
        leaves.count += 1
