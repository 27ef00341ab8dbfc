"""Measures a style's clicks, and its IOE: a won board's 3BV over the clicks used."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.rules import BoardSpec, Rule, Style
from bot.lab.click_games import Presses, play_efficiently, play_plainly
from bot.lab.simulation import deal, hidden_board
from bot.solver.clicks.policies import planner_for
from bot.solver.count.enumeration import Count
from bot.solver.field import as_grid
from bot.solver.guess.guesser import Effort, guesser_for


class PressedGames(NamedTuple):
    wins: NDArray[np.float64]  # by game
    guesses: int  # in all of them
    clicks: NDArray[np.float64]  # by won game
    ioe: NDArray[np.float64]


def play_by_presses(
    spec: BoardSpec, rule: Rule, effort: Effort, seeds: Sequence[int], style: Style
) -> PressedGames:
    board, presses = hidden_board(spec, rule, effort), Presses.scratch()
    game = board, Count.scratch(), guesser_for(rule, effort), presses
    wins, clicks, bbbv = np.zeros(len(seeds)), [], []
    for number, seed in enumerate(seeds):
        deal(board, seed)
        if play_plainly(*game) if style is Style.PLAIN else play_efficiently(*game, planner_for(chords=True)):
            wins[number] = 1
            clicks.append(as_grid(board.field, presses.on).sum())
            bbbv.append(measure(Layout(as_grid(board.field, board.mined) > 0)).bbbv)
    return PressedGames(wins, int(board.guesses), np.array(clicks, np.float64), np.divide(bbbv, clicks))
