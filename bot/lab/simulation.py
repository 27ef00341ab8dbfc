"""Plays whole games in compiled code, with the same deduction and the same guesses as live play."""

from typing import Annotated

import numpy as np

from bot.board.rules import BoardSpec, Rule
from bot.lab.moving_mines import Mover, move_mine
from bot.solver.count.enumeration import Count, count_layouts, settle_certain
from bot.solver.count.sampling import Dice, roll
from bot.solver.deduce.order import deduce
from bot.solver.deduce.rref import Matrix
from bot.solver.deduce.single_clues import apply_single_clues
from bot.solver.field import MAX_SPOTS, WALL, Field, clear, reveal, settle, spot_at
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.first_click import first_click
from bot.solver.guess.guesser import ChosenGuess, Effort, Guesser, GuessMethod
from bot.solver.guess.risk_snapshot import note_risks
from bot.support.compiling.kernels import Array, Record, as_bool, as_int, kernel

_REMEMBERED = 1 << 14


class Remembered(Record):
    """A guess already chosen. The first positions of a game come up again and again."""

    key: int
    guess: ChosenGuess


class HiddenBoard(Record):
    """The game's side: it alone holds the hidden mines, and the solver is never handed it."""

    width: int
    height: int
    mines: int
    first_row: int
    first_col: int
    opening_rule: bool
    xp_rule: bool
    dice: Dice
    guesses: int  # in all games so far
    mined: Annotated[Array, np.uint8, MAX_SPOTS]
    field: Field
    matrix: Matrix
    mover: Mover
    remembered: Annotated[Array, Remembered, _REMEMBERED]


def hidden_board(spec: BoardSpec, rule: Rule, effort: Effort) -> HiddenBoard:
    board = HiddenBoard.new()
    board.width, board.height, board.mines = spec.width, spec.height, spec.mines
    board.first_row, board.first_col = first_click(spec.width, spec.height, spec.mines, rule, effort)
    board.opening_rule, board.xp_rule = rule is Rule.OPENING, rule is Rule.XP
    return board


@kernel
def deal(board: HiddenBoard, seed: int) -> None:
    """Lay the mines and make the first click."""
    field, board.dice.state = board.field, seed
    clear(field, board.width, board.height, board.mines)
    first, cells = spot_at(field, board.first_row, board.first_col), field.unknown_count
    spared = 1
    for step in field.steps:
        spared += field.state[first + step] != WALL
    reach = 1 if board.opening_rule and cells - spared >= board.mines else -1 if board.xp_rule else 0
    board.mined[: field.spots] = placed = 0
    while placed < board.mines:
        row, col = divmod(int(roll(board.dice) * cells), board.width)
        spot = spot_at(field, row, col)
        if max(abs(row - board.first_row), abs(col - board.first_col)) > reach and not board.mined[spot]:
            board.mined[spot], placed = True, placed + 1
    if board.mined[first]:
        spot = 0
        while board.mined[spot] or field.state[spot] == WALL:
            spot += 1
        board.mined[spot], board.mined[first] = True, False
    settle(field, first, as_bool(False))


@kernel
def number_at(board: HiddenBoard, spot: int) -> int:
    number = 0
    for step in board.field.steps:
        number += as_int(board.mined[spot + step])
    return number


@kernel
def play_until_stuck(board: HiddenBoard, count: Count) -> bool:
    """Open every cell that can be proven safe. True if a guess is needed, false if the game is won."""
    field = board.field
    while True:
        apply_single_clues(field)
        if field.safe_count:
            while field.safe_count:
                field.safe_count -= 1
                spot = as_int(field.safe[field.safe_count])
                reveal(field, spot, number_at(board, spot))
            continue
        if field.mines_left in (0, field.unknown_count):
            return False
        unknown = field.unknown_count
        count_layouts(field, count)
        if count.exact:  # it proves all that RREF would
            settle_certain(field, count)
        else:
            deduce(field, board.matrix, count, as_bool(True))
        if field.unknown_count == unknown:
            return True


@kernel
def next_guess(board: HiddenBoard, count: Count, guesser: Guesser) -> ChosenGuess:
    memory = board.remembered[board.field.key & (_REMEMBERED - 1)]
    guess: ChosenGuess = memory.guess
    chosen = guesser.guess
    if memory.key != board.field.key:
        choose_guess(board.field, count, guesser)
        memory.key, guess.spot, guess.method = board.field.key, chosen.spot, chosen.method
        guess.safety, guess.win_chance = chosen.safety, chosen.win_chance
    board.guesses += 1
    return guess


@kernel
def play_game(board: HiddenBoard, count: Count, guesser: Guesser) -> bool:
    """Play the dealt game plainly to its end. True if it is won."""
    while play_until_stuck(board, count):
        spot = next_guess(board, count, guesser).spot
        if board.mined[spot]:
            return False
        settle(board.field, spot, as_bool(False))
    return True


@kernel
def survive(board: HiddenBoard, count: Count, guesser: Guesser, spot: int) -> None:
    """Click a spot. If it holds a mine, first move that, to any layout where it does not."""
    if board.mined[spot]:
        count_layouts(board.field, count)
        note_risks(board.field, count, guesser.snapshot)
        move_mine(guesser.snapshot, count, board.dice, board.mover, board.mined, spot)
    settle(board.field, spot, as_bool(False))


@kernel
def estimate_game(board: HiddenBoard, count: Count, guesser: Guesser) -> float:
    """A figure with the same mean as `play_game` and far less noise: the product of the safeties."""
    chance = 1.0
    while play_until_stuck(board, count):
        guess = next_guess(board, count, guesser)
        if guess.method == GuessMethod.ENDGAME:
            return float(chance * guess.win_chance)
        chance *= guess.safety
        survive(board, count, guesser, guess.spot)
    return chance
