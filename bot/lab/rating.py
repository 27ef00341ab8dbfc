"""How hard a board is, once its mines are known."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.board.layout import Layout
from bot.board.measures import Measures, measure, zini
from bot.board.rules import Cell
from bot.lab.all_seeing import first_click, guesses
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.dead_groups import dead_group_at
from bot.lab.fewest_clicks.path import BestPath, best_path
from bot.lab.minimum import Minimum, minimum_guesses
from bot.lab.study_rules import StudyMethod

ARTICLE = StudyMethod()

# The search for a dead group around each guess. A huge, dense board has thousands of guesses.
_FULL_STEPS, _QUICK_STEPS = 2000, 100
_FULLY_SEARCHED_GUESSES = 30


@dataclass(frozen=True)
class Rating:
    layout: Layout
    measures: Measures
    start: Cell
    guesses: list[Cell]  # by the article's method, in order
    dead_groups: dict[Cell, frozenset[Cell]]  # by the guess that fell into each
    minimum: Minimum
    zini: int | None = None

    @cached_property
    def best(self) -> BestPath:
        return best_path(self.layout)


def rate_layout(layout: Layout, seconds: float) -> Rating:
    """`seconds` limits the search for the minimum."""
    rng = np.random.default_rng(0)  # the article's method draws nothing from it
    game = AllSeeingGame(ARTICLE.deduction).begin(layout)
    game.open(start := first_click(game, ARTICLE, rng))
    started = AllSeeingGame(ARTICLE.deduction).copy(game)
    made, dead_groups, unclaimed = [], {}, np.ones_like(layout.mined)
    for guess in guesses(game, ARTICLE.guess_rule, rng):
        made.append(guess)
        steps = _FULL_STEPS if len(made) <= _FULLY_SEARCHED_GUESSES else _QUICK_STEPS
        # Groups that share no safe cell cost a guess each, however the board is played.
        if unclaimed[guess] and (group := dead_group_at(layout, game.unknown & unclaimed, guess, steps)):
            dead_groups[guess] = group
            for cell in group:
                unclaimed[cell] = layout.mined[cell]
    minimum = minimum_guesses(started, made, seconds)
    return Rating(layout, measure(layout), start, made, dead_groups, minimum, zini(layout))
