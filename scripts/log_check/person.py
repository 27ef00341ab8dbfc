"""A scripted stand-in for a person, who flags, chords, guesses needlessly and gives up."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.board.game import Game
from bot.board.position import Mask, Position, Tile, cells_of, count_around
from bot.board.record import Action, Move
from bot.board.rules import Cell
from bot.solver.analysis import analyze
from scripts.log_check.referee import apply


class Habits(NamedTuple):
    """Each is a chance for every move."""

    flag: float = 0.35
    chord: float = 0.8
    needless_guess: float = 0.05
    rash_flag: float = 0.02  # on an unproven cell, which makes the chords around it guesses
    lift_flag: float = 0.02
    give_up: float = 0.002
    second_sight: float = 0.8  # a guess avoids the mines, so that games last


def play(game: Game, habits: Habits, rng: np.random.Generator) -> Iterator[Move]:
    """Plays on after the first click, and yields each move once `game` has had it."""
    while not game.over and rng.random() >= habits.give_up:
        move = choose(game.position, habits, rng, game.layout.mined)
        apply(game, move)
        yield move


def choose(position: Position, habits: Habits, rng: np.random.Generator, shunned: Mask) -> Move:
    """With second sight, a guess avoids the `shunned` cells."""
    risk, tiles = analyze(position).probability, position.tiles
    covered, flagged = tiles == Tile.COVERED, tiles == Tile.FLAG
    unproven = covered & (risk > 0) & (risk < 1)
    gambles = unproven & ~shunned if rng.random() < habits.second_sight else unproven
    chordable = position.opened & (count_around(flagged) == tiles) & (count_around(covered) > 0)
    choices = (
        (habits.needless_guess, gambles, Action.OPEN),
        (habits.rash_flag, unproven & (count_around(position.opened) > 0), Action.FLAG),
        (habits.lift_flag, flagged, Action.FLAG),
        (habits.chord, chordable, Action.CHORD),
        (habits.flag, covered & (risk == 1), Action.FLAG),
        (1, covered & (risk == 0), Action.OPEN),
        (1, flagged & (risk == 0), Action.FLAG),
        (1, gambles, Action.OPEN),
        (1, flagged & (risk < 1), Action.FLAG),
    )
    cells, action = next(
        (cells, action) for chance, cells, action in choices if cells.any() and rng.random() < chance
    )
    return Move(_pick(cells, rng), action)


def _pick(mask: Mask, rng: np.random.Generator) -> Cell:
    cells = cells_of(mask)
    return cells[rng.integers(len(cells))]
