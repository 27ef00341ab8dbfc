import numpy as np
import pytest

import bot
from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.rules import BoardSpec, Level, Rule, Status, Strength
from bot.lab.simulation import deal, hidden_board, play_game
from bot.lab.win_rates import play_games
from bot.solver.analysis import safe_cells
from bot.solver.count.enumeration import Count
from bot.solver.field import OPEN, as_grid
from bot.solver.guess.guesser import EFFORTS, guesser_for


def dealt(board, seed):
    deal(board, seed)
    return Layout(as_grid(board.field, board.mined))


def play_as_live(layout, rule, strength):
    """The result, the guesses, and the cells that were open at the last guess."""
    game, guesses, seen = Game(layout), -1, None
    while not game.over:
        position = game.position
        safe = safe_cells(position)
        if not safe:
            guesses, seen = guesses + 1, position.opened
        for cell in safe or [bot.best_move(position, rule, strength)]:
            game.open(cell)
    return game.status is Status.WON, guesses, seen


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize("rule", Rule)
def test_simulation_makes_the_same_guesses_as_live_play(rule, strength):
    board, all_guesses = hidden_board(Level.EXPERT.spec, rule, EFFORTS[strength]), 0
    for seed in range(25):
        won, guesses, seen = play_as_live(dealt(board, seed), rule, strength)
        all_guesses += guesses
        assert play_game(board, Count.scratch(), guesser_for(rule, EFFORTS[strength])) == won
        assert board.guesses == all_guesses
        assert won or np.array_equal(as_grid(board.field, board.field.state) == OPEN, seen)
    assert all_guesses > 25


@pytest.mark.parametrize("rule", Rule)
def test_deals_match_the_plain_version(rule):
    spec, rng = BoardSpec(6, 5, 12), np.random.default_rng(0)
    board = hidden_board(spec, rule, EFFORTS[Strength.FAST])
    first = int(board.first_row), int(board.first_col)
    compiled = [dealt(board, seed) for seed in range(3000)]
    plain = [Layout.deal(spec, rule, first, rng) for _ in range(3000)]
    assert {layout.spec for layout in compiled} == {spec}
    shares = [np.mean([layout.mined for layout in layouts], axis=0) for layouts in (compiled, plain)]
    assert shares[0] == pytest.approx(shares[1], abs=0.05)
    assert np.array_equal(shares[0] == 0, shares[1] == 0)


@pytest.mark.parametrize("strength", [Strength.FAST, Strength.STRONG])
def test_the_estimate_has_the_mean_of_plain_play_and_less_noise(strength):
    spec, effort, games = BoardSpec(8, 8, 14), EFFORTS[strength], 6000
    plain, _ = play_games(spec, Rule.SAFE, effort, range(games))
    estimated, _ = play_games(spec, Rule.SAFE, effort, range(games), estimate=True)
    assert abs(plain.mean() - estimated.mean()) < 3 * (plain - estimated).std() / games**0.5
    assert estimated.var() < plain.var() / 2


@pytest.mark.parametrize(
    "spec", [BoardSpec(1, 1, 0), BoardSpec(9, 1, 3), BoardSpec(5, 5, 24), BoardSpec(9, 9, 70)]
)
@pytest.mark.parametrize("rule", Rule)
def test_odd_boards_play_through(spec, rule):
    wins, _ = play_games(spec, rule, EFFORTS[Strength.MAX], range(20))
    assert wins.all() == (spec.mines in (0, spec.cells - 1))


@pytest.mark.parametrize(
    ("spec", "learned"),
    [
        (BoardSpec(9, 9, 25), True),
        (BoardSpec(30, 3, 16), True),
        (BoardSpec(20, 20, 40), True),
        (BoardSpec(20, 20, 39), False),
    ],
)
def test_the_learned_value_serves_all_but_the_thinnest_boards(spec, learned):
    strong = EFFORTS[Strength.STRONG]
    with_it, without = (
        play_games(spec, Rule.SAFE, strong._replace(learned_value=use), range(200), estimate=True)[0]
        for use in (True, False)
    )
    assert np.array_equal(with_it, without) != learned
