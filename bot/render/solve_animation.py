"""An all-seeing solve as the frames of an animation, with deductions and guesses told apart."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, Tile
from bot.board.rules import Cell
from bot.render.animation import Frame
from bot.render.board_picture import BLUE, GREEN, ORANGE, PURPLE, Mark, captioned, paint
from bot.solver.analysis import analyze

MOST_FRAMES_OF_A_KIND = 60  # a longer solve shows only some of its deductions, or of its guesses
DEDUCTION_SECONDS, GUESS_SECONDS, END_SECONDS = 0.35, 2.0, 4.0
KEY = "Blue start, green deduced, orange guess, purple dead guess."


class _Step(NamedTuple):
    position: Position  # before the step, with the proven mines flagged
    cells: list[Cell]
    deduced: bool


def solve_frames(
    layout: Layout, start: Cell, guesses: Sequence[Cell], dead_groups: Mapping[Cell, frozenset[Cell]]
) -> Iterator[Frame]:
    """Each frame marks what is about to be opened. A guessed cell keeps its coloured frame to the end."""
    game = Game(layout)
    marks = {start: Mark(frame=BLUE)}
    yield _frame(
        game.position, {start: Mark(BLUE, BLUE)}, GUESS_SECONDS, f"Start at {start}. It is not counted."
    )
    game.open(start)
    steps = list(_steps(game, guesses))
    shown = _spread([index for index, step in enumerate(steps) if step.deduced])
    shown |= _spread([index for index, step in enumerate(steps) if not step.deduced])
    for index, (position, cells, deduced) in enumerate(steps):
        if deduced:
            now, seconds, title = (
                dict.fromkeys(cells, Mark(GREEN)),
                DEDUCTION_SECONDS,
                f"Deduced: {len(cells)} safe.",
            )
        else:
            (guess,) = cells
            group = dead_groups.get(guess, frozenset())
            colour = PURPLE if group else ORANGE
            marks[guess] = Mark(frame=colour)
            now, seconds = (
                dict.fromkeys(group, Mark(PURPLE)) | {guess: Mark(colour, colour, "?")},
                GUESS_SECONDS,
            )
            title = f"Stuck. Guess {guesses.index(guess) + 1} at {guess}{', a dead guess' * bool(group)}."
        if index in shown:
            yield _frame(position, marks | now, seconds, title)
    yield _frame(
        game.position, marks, END_SECONDS, f"Cleared. Guesses: {len(guesses)}, dead: {len(dead_groups)}."
    )


def _steps(game: Game, guesses: Sequence[Cell]) -> Iterator[_Step]:
    unmade = iter(guesses)
    while not game.over:
        analysis = analyze(game.position.with_mines(None))
        safe = sorted(analysis.safe)
        if not (cells := safe or list(islice(unmade, 1))):
            return
        yield _Step(Position(np.where(analysis.probability == 1, Tile.FLAG, game.tiles)), cells, bool(safe))
        for cell in cells:
            game.open(cell)


def _spread(indexes: list[int]) -> set[int]:
    return set(indexes[:: max(ceil(len(indexes) / MOST_FRAMES_OF_A_KIND), 1)])


def _frame(position: Position, marks: Mapping[Cell, Mark], seconds: float, title: str) -> Frame:
    return Frame(captioned(paint(position, marks), title, KEY), seconds)
