"""Plays a board with steps drawn by their scores, and notes each choice and what each cell cost."""

from typing import Annotated

import numpy as np

from bot.lab.click_games import Presses, begin, guess, prove_all, take_step
from bot.lab.simulation import HiddenBoard
from bot.solver.clicks.planner import Planner, choose_step
from bot.solver.clicks.step_features import STEP_FEATURES
from bot.solver.count.enumeration import Count
from bot.solver.count.sampling import Dice, roll
from bot.solver.field import MAX_SPOTS, MINE, OPEN, SAFE
from bot.solver.guess.guesser import Guesser
from bot.support.compiling.kernels import Array, Record, as_int, kernel

_MOST_ROWS = 40_000  # in one game
_NEGLIGIBLE = 0.01  # a step that is less likely than this share of the best is never drawn


class Trace(Record):
    dice: Dice
    # The board's truth, by spot:
    lone: Annotated[Array, np.uint8, MAX_SPOTS]
    zero: Annotated[Array, np.uint8, MAX_SPOTS]
    # The play, by spot:
    cost: Annotated[Array, np.float32, MAX_SPOTS]  # a step's presses are shared among the cells that it opens
    luck: Annotated[Array, np.float32, MAX_SPOTS]  # the 3BV cleared, less what the planner expected
    covered_until: Annotated[Array, np.int32, MAX_SPOTS]  # a turn
    # A row for each step that could have been drawn:
    rows: int
    features: Annotated[Array, np.float32, _MOST_ROWS, STEP_FEATURES]
    chances: Annotated[Array, np.float32, _MOST_ROWS]
    spots: Annotated[Array, np.int32, _MOST_ROWS]
    turns: Annotated[Array, np.int32, _MOST_ROWS]
    taken: Annotated[Array, np.int32, _MOST_ROWS]  # the row that was drawn at that turn


@kernel
def play_drawing(
    board: HiddenBoard, count: Count, guesser: Guesser, presses: Presses, planner: Planner, trace: Trace
) -> bool:
    """False if it is lost."""
    field, turn, trace.rows = board.field, 0, 0
    begin(board, presses)
    for spot in range(field.spots):
        planner.forecast.prospects.flagged[spot] = trace.covered_until[spot] = 0
        trace.cost[spot] = trace.luck[spot] = 0
    while presses.covered:
        turn += 1
        for spot in range(field.spots):
            trace.covered_until[spot] += field.state[spot] != OPEN
        prove_all(board, count)
        spot = choose_step(field, count, planner)
        if planner.step_count > 1:
            spot = _draw(planner, trace, turn)
        if spot:
            _charge(board, planner, trace, spot)
            take_step(board, presses, planner, spot)
            continue
        if not guess(board, count, guesser, presses):
            return False
        for spot in range(field.spots):
            trace.cost[spot] += (
                presses.on[spot] * (trace.covered_until[spot] == turn) * (field.state[spot] == OPEN)
            )
    return True


@kernel
def _draw(planner: Planner, trace: Trace, turn: int) -> int:
    best, first, total = planner.scores[0], trace.rows, 0.0
    for step in range(planner.step_count):
        best = max(best, planner.scores[step])
    for step in range(planner.step_count):
        odds, row = np.exp(planner.scores[step] - best), trace.rows
        if odds > _NEGLIGIBLE:
            for feature in range(STEP_FEATURES):
                trace.features[row, feature] = planner.features[step, feature]
            trace.chances[row], trace.spots[row], trace.turns[row] = odds, planner.spots[step], turn
            trace.rows, total = row + 1, total + odds
    left, taken = roll(trace.dice), first
    for row in range(first, trace.rows):
        trace.chances[row] /= total
        taken, left = row if left > 0 else taken, left - trace.chances[row]
    for row in range(first, trace.rows):
        trace.taken[row] = taken
    if trace.rows == first + 1:
        trace.rows = first  # there was no choice to learn from
    return as_int(trace.spots[taken])


@kernel
def _charge(board: HiddenBoard, planner: Planner, trace: Trace, spot: int) -> None:
    field, prospects = board.field, planner.forecast.prospects
    is_chord, presses, cells = field.state[spot] == OPEN, 1, 0
    opening = False
    for direction in range(8 if is_chord else 1):
        near = spot + field.steps[direction] * is_chord
        presses += field.state[near] == MINE and not prospects.flagged[near]
        cells += field.state[near] == SAFE
        opening |= field.state[near] == SAFE and trace.zero[near] > 0
    expected = prospects.cells[spot].by_zero if is_chord else prospects.cells[spot].zero
    for direction in range(8 if is_chord else 1):
        near = spot + field.steps[direction] * is_chord
        if field.state[near] == SAFE:
            trace.cost[near] = presses / cells
            if planner.step_count > 1:  # or else nothing was sampled
                trace.luck[near] = (
                    trace.lone[near] - prospects.cells[near].lone + (opening - expected) / cells
                )
