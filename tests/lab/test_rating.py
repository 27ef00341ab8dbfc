from itertools import combinations

import numpy as np
import pytest

from bot.board.layout import Layout
from bot.board.position import cells_of
from bot.board.rules import BoardSpec, Level
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.dead_groups import dead_group_at
from bot.lab.rating import rate_layout
from bot.lab.study import uniform_layout
from bot.lab.study_rules import Deduction
from tests.lab import slow_study

AMPLE_SECONDS = 600


def layouts(spec, count, seed=3):
    rng = np.random.default_rng(seed)
    return [uniform_layout(spec, rng) for _ in range(count)]


def clears(game, rating, cells):
    game.begin(rating.layout).open(rating.start, *cells)
    return not game.left_to_open


def test_the_minimum_agrees_with_brute_force():
    ratings = [rate_layout(layout, AMPLE_SECONDS) for layout in layouts(BoardSpec(4, 3, 4), 40)]
    for rating in ratings:
        assert rating.minimum.exact
        assert len(rating.minimum.guesses) == slow_study.minimum(rating.layout) >= len(rating.dead_groups)
    assert sum(len(rating.minimum.guesses) < len(rating.guesses) for rating in ratings) > 5


def test_on_larger_boards_the_minimum_clears_and_no_smaller_set_does():
    game = AllSeeingGame(Deduction.COMPLETE)
    for layout in layouts(BoardSpec(6, 6, 10), 20):
        rating = rate_layout(layout, AMPLE_SECONDS)
        assert rating.minimum.exact
        assert clears(game, rating, rating.minimum.guesses)
        if fewest := rating.minimum.at_least:
            clears(game, rating, [])
            smaller_sets = combinations(cells_of(game.closed), fewest - 1)
            assert not any(clears(game, rating, cells) for cells in smaller_sets)


def test_without_time_it_gives_true_bounds():
    ratings = [
        (rate_layout(each, 0), rate_layout(each, AMPLE_SECONDS)) for each in layouts(Level.EXPERT.spec, 6)
    ]
    for hurried, exact in ratings:
        assert exact.minimum.exact
        assert hurried.minimum.at_least <= exact.minimum.at_least <= len(hurried.minimum.guesses)
    assert not all(hurried.minimum.exact for hurried, _ in ratings)


@pytest.mark.parametrize(
    ("rows", "groups"),
    [
        (["*.", "..", ".."], [{(0, 0), (0, 1)}]),
        (["*..", "...", "..."], []),
        ([".*...", "**...", ".....", "....."], []),  # the corner takes a guess, but the total would tell
        (["*.*..", ".*...", "*.*..", ".....", "....."], [{(0, 0), (0, 1), (1, 0), (1, 1)}]),
    ],
)
def test_dead_groups_of_known_boards(rows, groups):
    assert list(rate_layout(Layout.from_rows(rows), AMPLE_SECONDS).dead_groups.values()) == groups


def test_the_dead_group_is_the_smallest_difference_to_any_twin():
    spec, found = BoardSpec(4, 3, 4), 0
    every = [Layout(np.isin(np.arange(12), mines).reshape(3, 4)) for mines in combinations(range(12), 4)]
    for layout in layouts(spec, 15):
        alternatives = [
            other for other in every if (other.numbers == layout.numbers)[~(other.mined | layout.mined)].all()
        ]
        differences = [frozenset(cells_of(alternative.mined != layout.mined)) for alternative in alternatives]
        for guess in cells_of(~layout.mined):
            holding = [cells for cells in differences if guess in cells]
            group = dead_group_at(layout, np.ones((3, 4), bool), guess, steps=10**6)
            assert group in holding if holding else group is None
            assert len(group or ()) == min(map(len, holding), default=0)
            found += bool(group)
    assert found > 20
