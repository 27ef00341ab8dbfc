from itertools import islice

import pytest

import bot
from bot.board.rules import BoardSpec
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.generator import BoardRequest, boards
from bot.lab.study_rules import Deduction
from scripts.generator_check import LEAST_P, evenness
from scripts.plain_solver import clears


def is_cleared(board, stage, use_total=False):
    game = AllSeeingGame(stage, use_total).begin(board.layout)
    game.open(board.start)
    return not game.left_to_open


def test_the_independent_solver_stops_at_a_guess():
    assert not clears(["*.", "..", ".."], (2, 0))
    assert clears(["*.*", "...", "..."], (2, 0))


@pytest.mark.parametrize(
    ("mines", "method"), [(99, "even"), (120, "even"), (170, "repaired"), (240, "repaired")]
)
def test_an_independent_solver_clears_every_board(mines, method):
    for board in islice(boards(BoardRequest(BoardSpec(30, 16, mines), (8, 15)), seed=2), 8):
        assert (board.method, "".join(board.rows).count("*")) == (method, mines)
        assert clears(board.rows, (8, 15))


@pytest.mark.parametrize(
    ("width", "height", "mines"), [(1, 9, 2), (9, 2, 4), (2, 2, 0), (3, 3, 5), (8, 8, 40)]
)
def test_odd_boards_are_cleared_too(width, height, mines):
    for seed in range(10):
        board = bot.generate(width, height, mines, seed=seed)
        assert board.layout.spec == BoardSpec(width, height, mines) and clears(
            board.rows, (height - 1, width - 1)
        )


def test_even_boards_pass_a_chi_squared_test_against_the_full_list():
    p_value, qualifying = evenness(BoardSpec(4, 4, 3), (0, 0), draws_each=20, seed=3)
    assert p_value > LEAST_P and 50 < qualifying < 220


@pytest.mark.parametrize("mines", [16, 40])
@pytest.mark.parametrize("stage", Deduction)
def test_a_board_needs_the_stage_that_was_asked_for(stage, mines):
    board = bot.generate(10, 10, mines, seed=1, needs=stage)
    assert board.needs is stage is next(each for each in Deduction if is_cleared(board, each))


def test_the_total_is_used_only_on_request():
    made = [bot.generate(9, 9, 20, seed=seed, use_total=True) for seed in range(30)]
    assert all(is_cleared(board, Deduction.COMPLETE, use_total=True) for board in made)
    assert not all(clears(board.rows, board.start) for board in made)


def test_a_seed_gives_the_same_board_whatever_came_before():
    first = bot.generate(30, 16, 170, seed=5).rows
    assert bot.generate(30, 16, 170, seed=6).rows != first == bot.generate(30, 16, 170, seed=5).rows


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ((9, 9, 78), {}, "at most 77"),
        ((9, 9, 10, (9, 0)), {}, "not on the board"),
        ((9, 9, 10, "a"), {}, "whole numbers"),
        ((9, 9, 1.5), {}, "whole numbers"),
        ((9, 9, 10), {"needs": "rref", "deduce": "single"}, "cannot need rref"),
        ((4, 4, 0), {"needs": "rref"}, "that needs rref was found"),
        ((9, 2, 5), {}, "that needs no guess was found"),
    ],
)
def test_what_cannot_be_met_is_a_clear_error(arguments, options, words):
    with pytest.raises(bot.SweepbotError, match=words):
        bot.generate(*arguments, **options)
