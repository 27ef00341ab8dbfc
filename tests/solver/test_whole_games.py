"""Positions of full size from our own games, which no brute force reaches, against second opinions."""

from itertools import combinations

import numpy as np
import pytest

import bot
from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, Tile
from bot.board.rules import Level, Rule
from bot.solver.count.frontier_layouts import FrontierLayouts
from bot.solver.explain.steps import ProofStage, explain
from tests import needs


def stuck(seed):
    """An expert game at its first guess, or a third of the way through."""
    game = Game(Layout.deal(Level.EXPERT.spec, Rule.OPENING, (8, 15), np.random.default_rng(seed)))
    game.open((8, 15))
    while (safe := bot.analyze(game.position).safe) and game.position.opened.sum() < 150:
        for cell in sorted(safe):
            game.open(cell)
    return game.position


@pytest.mark.parametrize("seed", range(8))
def test_the_chances_are_those_of_ms_toollib(seed):
    position = stuck(seed)
    rows = np.where(position.opened, position.tiles, 10).tolist()
    theirs = np.array(needs.module("ms_toollib").cal_probability_onboard(rows, position.mines)[0])
    covered = ~position.opened
    np.testing.assert_allclose(bot.mine_probabilities(position)[covered], theirs[covered], atol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_every_certain_cell_is_explained(seed):
    analysis = bot.analyze(position := stuck(seed))
    steps = explain(position, analysis)
    assert ProofStage.UNTRACED not in {step.stage for step in steps}
    assert {cell for step in steps for cell in step.safe} == analysis.safe
    assert {cell for step in steps for cell in step.mined} == analysis.mined


@pytest.mark.parametrize("seed", range(4))
def test_the_layouts_with_a_cell_opened_are_its_share_of_all(seed):
    position = stuck(seed)
    layouts, chances = FrontierLayouts(position), bot.mine_probabilities(position)
    cell = next(cell for cell in layouts.cells if 0 < chances[cell] < 1)
    tiles, with_it_safe = position.tiles.copy(), 0
    for tiles[cell] in range(Tile.COVERED):
        try:
            bot.analyze(opened := Position(tiles, position.mines))
        except bot.SweepbotError:
            continue
        with_it_safe += FrontierLayouts(opened).board_count
    assert with_it_safe / layouts.board_count == pytest.approx(1 - chances[cell])


@pytest.mark.slow
def test_four_by_four_with_four_mines_is_won_as_often_as_is_possible():
    """961 of 1,365 is the published optimum."""
    moves, first = {}, bot.best_move(Position.covered(4, 4, 4))
    others = [index for index in range(16) if divmod(index, 4) != first]
    wins = 0
    for mines in combinations(others, 4):
        game = Game(Layout(np.isin(np.arange(16), mines).reshape(4, 4)))
        while not game.over:
            if (position := game.position) not in moves:
                moves[position] = bot.best_move(position)
            game.open(moves[position])
        wins += game.status == "won"
    assert wins == 961
