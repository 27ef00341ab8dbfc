"""Turns several plays of one board into how much each step's score should rise.

A drawn step is weighed against each step that it was drawn over, by what the cells near *either* went on
to cost, less their cost in the other plays. Cells far off say only noise. Cells near the drawn step alone
would be a biased measure: each step would be judged on a different part of the board.
"""

from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.position import count_around
from bot.board.rules import Level, Rule, Strength
from bot.lab.click_games import Presses
from bot.lab.simulation import deal, hidden_board, play_game
from bot.solver.clicks.planner import Planner
from bot.solver.clicks.policies import SAMPLING_ROUNDS
from bot.solver.count.enumeration import Count
from bot.solver.field import as_grid
from bot.solver.guess.guesser import EFFORTS, guesser_for
from bot.support.compiling.kernels import Array
from scripts.learn_clicks.plays import Trace, play_drawing

Weights = dict[str, Array]

PLAYS = 6
_FULL_CREDIT, _NO_CREDIT = 4, 10  # distances, in cells
_WORTH_OF_LUCK = 0.6  # presses for each 3BV. Luck has a mean of 0, so taking it out only lessens the noise
SPEC = Level.EXPERT.spec


class Lesson(NamedTuple):
    """A row for each step that could have been drawn."""

    features: Array
    chances: Array
    choices: Array  # the rows of one choice lie together, and share the number of the one that was drawn
    pulls: Array  # the presses saved for each unit that its score rises
    ioe: float


class Play(NamedTuple):
    """Parts of a `Trace`."""

    cost: Array
    covered_until: Array
    features: Array
    chances: Array
    spots: Array
    turns: Array
    taken: Array


@cache
def _nearness() -> Array:
    """For each two spots."""
    rows, cols = np.indices((SPEC.height + 2, SPEC.width + 2)).reshape(2, -1)
    distance = np.hypot(rows[:, None] - rows, cols[:, None] - cols)
    return np.asarray(np.clip((_NO_CREDIT - distance) / (_NO_CREDIT - _FULL_CREDIT), 0, 1), np.float32)


def pulls_of(play: Play, saved: Array) -> Array:
    """`saved` is by spot, against the other plays."""
    near = np.maximum(_nearness()[play.spots], _nearness()[play.spots[play.taken]])
    lead = play.chances * ((near * (play.covered_until >= play.turns[:, None])) @ saved)
    return np.asarray(np.bincount(play.taken, lead, len(lead)) - lead, np.float32)


class SelfPlay:
    def __init__(self, chords: bool, seed: int) -> None:
        effort = EFFORTS[Strength.FAST]
        self._board, self._guesser = hidden_board(SPEC, Rule.SAFE, effort), guesser_for(Rule.SAFE, effort)
        self._planner, self._presses, self._trace = Planner.new(), Presses.new(), Trace.new()
        self._planner.chords, self._planner.forecast.prospects.rounds = (
            chords,
            SAMPLING_ROUNDS[Strength.STRONG],
        )
        self._seeds, self._trace.dice.state = filter(self._is_won, count(seed << 32)), seed

    def lesson(self, weights: Weights) -> Lesson:
        """From the next board that can be won."""
        for name, values in weights.items():
            getattr(self._planner.policy, name)[:] = values
        seed, field, trace = next(self._seeds), self._board.field, self._trace
        layout = Layout(as_grid(field, self._board.mined) > 0)
        zeros = (layout.numbers == 0) & ~layout.mined
        as_grid(field, trace.zero)[:] = zeros
        as_grid(field, trace.lone)[:] = ~layout.mined & ~zeros & (count_around(zeros) == 0)
        plays, presses = [], 0
        while len(plays) < PLAYS:
            deal(self._board, seed)
            if not play_drawing(
                self._board, Count.scratch(), self._guesser, self._presses, self._planner, trace
            ):
                return self.lesson(weights)
            plays.append(self._last_play())
            presses += int(self._presses.on[: field.spots].sum())
        usual = np.mean([play.cost for play in plays], axis=0)
        firsts = np.cumsum([0, *(len(play.taken) for play in plays[:-1])])
        return Lesson(
            np.concatenate([play.features for play in plays]),
            np.concatenate([play.chances for play in plays]),
            np.concatenate([play.taken + first for play, first in zip(plays, firsts, strict=True)]),
            np.concatenate([pulls_of(play, (usual - play.cost) * PLAYS / (PLAYS - 1)) for play in plays]),
            measure(layout).bbbv * PLAYS / presses,
        )

    def _is_won(self, seed: int) -> bool:
        deal(self._board, seed)
        return play_game(self._board, Count.scratch(), self._guesser)

    def _last_play(self) -> Play:
        trace, spots = self._trace, self._board.field.spots
        by_row = trace.features, trace.chances, trace.spots, trace.turns, trace.taken
        return Play(
            trace.cost[:spots] + _WORTH_OF_LUCK * trace.luck[:spots],
            trace.covered_until[:spots].copy(),
            *(part[: trace.rows].copy() for part in by_row),
        )
