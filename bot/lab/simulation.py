"""Plays whole games in compiled code, with the same deduction and the same guesses as live play."""

from typing import Annotated

import numpy as np

from bot.compiled import Array, Record, as_bool, as_int, kernel
from bot.solver.count.enumeration import Count, count_layouts, settle_certain, unmute
from bot.solver.count.sampling import Dice, draw_layout, roll
from bot.solver.field import MAX_SPOTS, WALL, Field, apply_single_clues, clear, reveal, settle, spot_at
from bot.solver.guess.choice import choose_guess
from bot.solver.guess.guesser import ChosenGuess, Guesser, GuessMethod
from bot.solver.guess.risk_snapshot import note_risks, suppose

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
    remembered: Annotated[Array, Remembered, _REMEMBERED]


@kernel
def deal(table: HiddenBoard, seed: int) -> None:
    """Lay the mines and make the first click."""
    field, table.dice.state = table.field, seed
    clear(field, table.width, table.height, table.mines)
    first, cells = spot_at(field, table.first_row, table.first_col), field.unknown_count
    spared = 1
    for step in field.steps:
        spared += field.state[first + step] != WALL
    reach = 1 if table.opening_rule and cells - spared >= table.mines else -1 if table.xp_rule else 0
    table.mined[: field.spots] = placed = 0
    while placed < table.mines:
        row, col = divmod(int(roll(table.dice) * cells), table.width)
        spot = spot_at(field, row, col)
        if max(abs(row - table.first_row), abs(col - table.first_col)) > reach and not table.mined[spot]:
            table.mined[spot], placed = True, placed + 1
    if table.mined[first]:
        spot = 0
        while table.mined[spot] or field.state[spot] == WALL:
            spot += 1
        table.mined[spot], table.mined[first] = True, False
    settle(field, first, as_bool(False))


@kernel
def number_at(table: HiddenBoard, spot: int) -> int:
    number = 0
    for step in table.field.steps:
        number += as_int(table.mined[spot + step])
    return number


@kernel
def play_until_stuck(table: HiddenBoard, count: Count) -> bool:
    """Open every cell that can be proven safe. True if a guess is needed, false if the game is won."""
    field = table.field
    while True:
        apply_single_clues(field)
        if field.safe_count:
            while field.safe_count:
                field.safe_count -= 1
                spot = as_int(field.safe[field.safe_count])
                reveal(field, spot, number_at(table, spot))
            continue
        if field.mines_left in (0, field.unknown_count):
            return False
        count_layouts(field, count)
        if not count.exact:
            unmute(field)
        if not settle_certain(field, count):
            return True


@kernel
def _next_guess(table: HiddenBoard, count: Count, guesser: Guesser) -> ChosenGuess:
    memory = table.remembered[table.field.key & (_REMEMBERED - 1)]
    guess: ChosenGuess = memory.guess
    chosen = guesser.guess
    if memory.key != table.field.key:
        choose_guess(table.field, count, guesser)
        memory.key, guess.spot, guess.method = table.field.key, chosen.spot, chosen.method
        guess.safety, guess.win_chance = chosen.safety, chosen.win_chance
    table.guesses += 1
    return guess


@kernel
def play_game(table: HiddenBoard, count: Count, guesser: Guesser) -> bool:
    """Play the dealt game plainly to its end. True if it is won."""
    while play_until_stuck(table, count):
        spot = _next_guess(table, count, guesser).spot
        if table.mined[spot]:
            return False
        settle(table.field, spot, as_bool(False))
    return True


@kernel
def survive(table: HiddenBoard, count: Count, guesser: Guesser, spot: int) -> None:
    """Click a spot. If it holds a mine, first lay the mines anew among the layouts where it does not."""
    if table.mined[spot]:
        note_risks(table.field, count, guesser.outlook)
        suppose(guesser.outlook, count, spot, as_bool(False))
        draw_layout(guesser.outlook.trial, count, table.dice, table.mined)
    settle(table.field, spot, as_bool(False))


@kernel
def estimate_game(table: HiddenBoard, count: Count, guesser: Guesser) -> float:
    """A figure with the same mean as `play_game` and far less noise: the product of the safeties."""
    chance = 1.0
    while play_until_stuck(table, count):
        guess = _next_guess(table, count, guesser)
        if guess.method == GuessMethod.ENDGAME:
            return float(chance * guess.win_chance)
        chance *= guess.safety
        survive(table, count, guesser, guess.spot)
    return chance
