"""Measures a style's clicks, and its IOE: a won board's 3BV over the clicks used."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.layout import Layout
from bot.board.measures import measure
from bot.board.record import Action
from bot.board.rules import BoardSpec, Cell, Rule, Strength, Style
from bot.lab.click_games import Presses, begin, play_efficiently, play_plainly, prove_all, take_step
from bot.lab.simulation import HiddenBoard, deal, hidden_board, next_guess
from bot.solver.clicks.planner import choose_step
from bot.solver.clicks.policies import planner_for
from bot.solver.count.enumeration import Count
from bot.solver.field import MINE, OPEN, UNKNOWN, as_grid, cell_at, clear, settle, spot_at
from bot.solver.guess.guesser import EFFORTS, guesser_for


class PressedGames(NamedTuple):
    wins: NDArray[np.float64]  # by game
    guesses: int  # in all of them
    clicks: NDArray[np.float64]  # by won game
    ioe: NDArray[np.float64]


def play_by_presses(
    spec: BoardSpec, rule: Rule, strength: Strength, seeds: Sequence[int], style: Style
) -> PressedGames:
    effort, planner = EFFORTS[strength], planner_for(True, strength)
    board, presses = hidden_board(spec, rule, effort), Presses.scratch()
    game = board, Count.scratch(), guesser_for(rule, effort), presses
    wins, clicks, bbbv = np.zeros(len(seeds)), [], []
    for number, seed in enumerate(seeds):
        deal(board, seed)
        if play_plainly(*game) if style is Style.PLAIN else play_efficiently(*game, planner):
            wins[number] = 1
            clicks.append(as_grid(board.field, presses.on).sum())
            bbbv.append(measure(Layout(as_grid(board.field, board.mined) > 0)).bbbv)
    return PressedGames(wins, int(board.guesses), np.array(clicks, np.float64), np.divide(bbbv, clicks))


class EfficientPath(NamedTuple):
    presses: list[tuple[Action, Cell]]  # they win
    spared: list[Cell]  # mines that it would have guessed. It was told so instead, for no click


def efficient_path(layout: Layout, start: Cell, strength: Strength = Strength.STRONG) -> EfficientPath:
    """How the efficient style, which sees no mine, plays a board from a first click on a safe cell."""
    spec, effort = layout.spec, EFFORTS[strength]
    board, count, presses = HiddenBoard.new(), Count.scratch(), Presses.scratch()
    field, guesser, planner = board.field, guesser_for(Rule.SAFE, effort), planner_for(True, strength)
    board.width, board.height, board.mines = spec.width, spec.height, spec.mines
    clear(field, spec.width, spec.height, spec.mines)
    as_grid(field, board.mined)[:] = layout.mined
    settle(field, spot_at(field, *start), False)
    begin(board, presses)
    planner.barred[: field.spots] = planner.forecast.prospects.flagged[: field.spots] = 0
    path = EfficientPath([(Action.OPEN, start)], [])
    while presses.covered:
        prove_all(board, count)
        spot = choose_step(field, count, planner) or int(next_guess(board, count, guesser).spot)
        if field.state[spot] == UNKNOWN:
            settle(field, spot, bool(board.mined[spot]))
        if field.state[spot] == MINE:
            path.spared.append(cell_at(field, spot))
            field.key ^= spot  # it covers only opened numbers, and guesses are remembered by it
            continue
        is_chord = field.state[spot] == OPEN
        for near in (spot + field.steps).tolist() if is_chord else []:
            if field.state[near] == MINE and not planner.forecast.prospects.flagged[near]:
                path.presses.append((Action.FLAG, cell_at(field, near)))
        path.presses.append((Action.CHORD if is_chord else Action.OPEN, cell_at(field, spot)))
        take_step(board, presses, planner, spot)
    return path
