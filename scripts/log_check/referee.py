"""Counts a game's guesses from its mines and clicks, with none of sweepbot's solver, review or vision.

A cell is provably safe when no layout fits with a mine there. That is put to scipy's integer programming.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import lil_array

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Mask, Tile, cells_of, count_around
from bot.board.record import Action, Move
from bot.board.rules import Cell, Status, neighbours
from bot.games.review.reviewed_game import ReviewedGame

OPTIMAL, INFEASIBLE = 0, 2  # scipy's statuses


class Verdict(NamedTuple):
    result: str
    guesses: int
    guesses_without_total: int
    needless_guesses: int


def verdict_of(game: ReviewedGame) -> Verdict:
    """What sweepbot made of a game, to compare with."""
    return Verdict(
        game.record.result.value, len(game.guesses), game.guesses_without_total, game.needless_guesses
    )


def judge(layout: Layout, moves: Iterable[Move]) -> Verdict:
    game, moves, without_total = Game(layout), list(moves), 0
    for move in moves:
        without_total += _may_hold_mine(game, _cells_opened(game, move), use_total=False)
        apply(game, move)
    kinds = list(guess_kinds(layout, moves).values())
    return Verdict(
        game.status.value if game.over else "aborted", len(kinds), without_total, kinds.count("needless")
    )


def guess_kinds(layout: Layout, moves: Iterable[Move]) -> dict[int, str]:
    """By the index of each move that is a guess."""
    game, kinds = Game(layout), {}
    for index, move in enumerate(moves):
        cells = cells_of(_cells_opened(game, move))
        if unproven := [cell for cell in cells if _may_hold_mine(game, _only(game, cell), use_total=True)]:
            played_on = _played_on(game, unproven)
            if any(played_on.position.opened[cell] or _is_proven_mine(played_on, cell) for cell in unproven):
                kinds[index] = "needless"
            else:
                kinds[index] = (
                    "early" if (played_on.tiles != game.tiles)[played_on.position.opened].any() else "forced"
                )
        apply(game, move)
    return kinds


def apply(game: Game, move: Move) -> None:
    {Action.OPEN: game.open, Action.FLAG: game.toggle_flag, Action.CHORD: game.chord}[move.action](move.cell)


def _cells_opened(game: Game, move: Move) -> Mask:
    chosen = np.zeros(game.tiles.shape, np.bool_)
    around = list(neighbours(move.cell, *game.tiles.shape))
    if move.action is Action.OPEN:
        chosen[move.cell] = True
    if move.action is Action.CHORD and game.tiles[move.cell] == sum(
        game.tiles[c] == Tile.FLAG for c in around
    ):
        for cell in around:
            chosen[cell] = True
    covered: Mask = game.tiles == Tile.COVERED
    return chosen & covered


def _may_hold_mine(game: Game, cells: Mask, use_total: bool) -> bool:
    cells = cells & ~_plainly_safe(game)
    return (
        game.status is Status.PLAYING
        and bool(cells.any())
        and _layout_with(game, cells, use_total) is not None
    )


def _played_on(game: Game, cells: list[Cell]) -> Game:
    """Until no cell is provably safe, or one of `cells` is open."""
    game = deepcopy(game)
    game.tiles[game.tiles == Tile.FLAG] = Tile.COVERED
    while not (game.over or any(game.position.opened[cell] for cell in cells)) and (
        safe := _safe_cells(game)
    ):
        for cell in safe:
            game.open(cell)
    return game


def _safe_cells(game: Game) -> list[Cell]:
    """Strikes off the mines of one layout after another, until only cells that none can reach are left."""
    if plain := cells_of(_plainly_safe(game)):
        return plain
    unrefuted = ~game.position.opened & ~game.layout.mined
    while unrefuted.any() and (mined := _layout_with(game, unrefuted, use_total=True)) is not None:
        unrefuted &= ~mined
    return cells_of(unrefuted)


def _is_proven_mine(game: Game, cell: Cell) -> bool:
    return _layout_with(game, _only(game, cell), use_total=True, mine=False) is None


def _only(game: Game, cell: Cell) -> Mask:
    mask = np.zeros(game.tiles.shape, np.bool_)
    mask[cell] = True
    return mask


def _plainly_safe(game: Game) -> Mask:
    """A short cut for most clicks: the neighbours of numbers that full numbers have satisfied."""
    opened = game.position.opened
    full = opened & (count_around(~opened) == game.tiles)
    satisfied = opened & (count_around(mines := ~opened & (count_around(full) > 0)) == game.tiles)
    safe: Mask = ~opened & ~mines & (count_around(satisfied) > 0)
    return safe


def _layout_with(game: Game, wanted: Mask, use_total: bool, mine: bool = True) -> Mask | None:
    """A layout that fits the numbers and has some `mine` on the wanted cells, or none, if there is one."""
    covered = ~game.position.opened
    column: dict[Cell, int] = {cell: index for index, cell in enumerate(cells_of(covered))}
    clues = cells_of(~covered & (count_around(covered) > 0))
    touches = lil_array((len(clues), len(column)))
    for row, clue in enumerate(clues):
        touches[row, [column[near] for near in neighbours(clue, *covered.shape) if near in column]] = 1
    numbers = [game.tiles[clue] for clue in clues]
    ones, chosen = np.ones(len(column)), wanted[covered].astype(float)
    rules = [
        LinearConstraint(touches, numbers, numbers),
        LinearConstraint(chosen, *((1, np.inf) if mine else (0, 0))),
    ]
    if use_total:
        rules.append(LinearConstraint(ones, game.layout.spec.mines, game.layout.spec.mines))
    answer = milp(-chosen, constraints=rules, integrality=ones, bounds=Bounds(0, 1))
    if answer.status not in (OPTIMAL, INFEASIBLE):
        raise RuntimeError(answer.message)
    if answer.status == INFEASIBLE:
        return None
    mined = np.zeros_like(covered)
    mined[covered] = answer.x > 0.5
    return mined
