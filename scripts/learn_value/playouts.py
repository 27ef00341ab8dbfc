"""Plays a game on from a guess to its end, to see what that guess is worth.

The rivals for a guess get the same layout and the same dice, so they share most of their luck.
"""

from typing import Annotated

import numpy as np

from bot.lab.simulation import HiddenBoard, number_at, play_until_stuck, survive
from bot.solver.count.enumeration import Count, count_layouts
from bot.solver.count.sampling import draw_layout
from bot.solver.field import MAX_SPOTS, Field, copy_field
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.guesser import Guesser, GuessMethod
from bot.solver.guess.shortlist import ScoredSpot, best_candidate
from bot.support.compiling.kernels import Array, Record, kernel

LUCK_TAKEN = 0.8  # any share leaves the mean as it is; this one leaves the least noise
_REMEMBERED = 1 << 14


class Step(Record):
    """A guess already chosen. Rivals often come to the same position."""

    key: int
    spot: int
    ends: bool  # the endgame is solved, and `chance` is that of winning it
    chance: float
    luck: Annotated[Array, float, 9]  # how much more than usual each number leaves the position worth


class Playouts(Record):
    board: HiddenBoard
    guesser: Guesser
    start: Field
    mined: Annotated[Array, np.uint8, MAX_SPOTS]
    seed: int
    first: Step
    steps: Annotated[Array, Step, _REMEMBERED]


@kernel
def deal_again(playouts: Playouts, board: HiddenBoard, count: Count) -> None:
    """Draw a layout of the board's position, for all the rivals."""
    copy_field(board.field, playouts.start)
    count_layouts(playouts.start, count)
    draw_layout(playouts.start, count, board.dice, playouts.mined)
    playouts.seed = board.dice.state + 1


@kernel
def play_out(playouts: Playouts, count: Count, rival: ScoredSpot) -> float:
    """An estimate of the chance of winning, given that the rival is safe."""
    board, step, alive, luck = playouts.board, playouts.first, 1.0, 0.0
    copy_field(playouts.start, board.field)
    for spot in range(board.field.spots):
        board.mined[spot] = playouts.mined[spot]
    board.dice.state, step.spot = playouts.seed, rival.spot
    _note_luck(step, rival)
    while not step.ends:
        survive(board, count, playouts.guesser, step.spot)
        luck += alive * step.luck[board.field.need[step.spot] + number_at(board, step.spot)]
        if not play_until_stuck(board, count):
            break
        step = _next_step(playouts, count)
        alive *= step.chance
    return alive - LUCK_TAKEN * luck


@kernel
def _next_step(playouts: Playouts, count: Count) -> Step:
    field, guesser = playouts.board.field, playouts.guesser
    step: Step = playouts.steps[field.key & (_REMEMBERED - 1)]
    if step.key != field.key:
        choose_guess(field, count, guesser)
        guess, shortlist = guesser.guess, guesser.search.shortlists[0]
        step.key, step.spot, step.ends = field.key, guess.spot, guess.method == GuessMethod.ENDGAME
        step.chance, step.luck[:] = guess.win_chance if step.ends else guess.safety, 0
        if guess.method == GuessMethod.LOOKAHEAD:
            _note_luck(step, shortlist.items[best_candidate(shortlist)])
    return step


@kernel
def _note_luck(step: Step, candidate: ScoredSpot) -> None:
    worth = total = 0.0
    for mines in range(9):  # whole-array arithmetic takes seconds to compile
        worth += candidate.chances[mines] * candidate.values[mines]
        total += candidate.chances[mines]
    for mines in range(9):
        step.luck[mines] = (candidate.values[mines] - worth / total) * (candidate.chances[mines] > 0)
