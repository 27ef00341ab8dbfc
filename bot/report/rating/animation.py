"""The frames of an animation: an all-seeing solve, and then the path with the fewest clicks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Position, Tile
from bot.board.record import Action
from bot.board.rules import Cell
from bot.report.drawing.animation import GifFrame
from bot.report.drawing.board_picture import captioned, paint
from bot.report.drawing.marks import BLUE, LIT, MOVE, ORANGE, PURPLE, SAFE, Mark, Symbol, overlaid
from bot.solver.analysis import analyze
from bot.support.language import _

MOST_FRAMES_OF_A_KIND = 60  # a longer solve shows only some of its deductions, or of its guesses
DEDUCTION_SECONDS, GUESS_SECONDS, END_SECONDS = 0.35, 2.0, 4.0
KEY = _("Blue S: start. Tick: proven safe. Orange ?: guess. Purple 50: a true 50/50.")
PRESS_SECONDS = 0.6
PATH_KEY = _("With the mines known. Tick: open. Blue frame: flag. Yellow ring: chord.")
_PRESS_MARKS = {Action.OPEN: SAFE, Action.FLAG: overlaid(Mark(symbol=Symbol.FLAG), MOVE), Action.CHORD: LIT}


class _SolveStep(NamedTuple):
    position: Position  # before the step, with the proven mines flagged
    cells: list[Cell]
    deduced: bool


def solve_frames(
    layout: Layout, start: Cell, guesses: Sequence[Cell], dead_groups: Mapping[Cell, frozenset[Cell]]
) -> Iterator[GifFrame]:
    """Each frame marks what is about to be opened. A guessed cell keeps its coloured frame to the end."""
    game = Game(layout)
    marks = {start: Mark(frame=BLUE)}
    yield _frame(
        game.position,
        {start: Mark(plate=BLUE, text="S")},
        GUESS_SECONDS,
        _("Start at {cell}. That is no guess.").format(cell=start),
    )
    game.open(start)
    steps = list(_steps(game, guesses))
    shown = _spread([index for index, step in enumerate(steps) if step.deduced])
    shown |= _spread([index for index, step in enumerate(steps) if not step.deduced])
    for index, step in enumerate(steps):
        if step.deduced and index in shown:
            about_to_open = dict.fromkeys(step.cells, SAFE)
            yield _frame(
                step.position,
                marks | about_to_open,
                DEDUCTION_SECONDS,
                _("Cells proven safe: {count}.").format(count=len(step.cells)),
            )
        elif not step.deduced:
            (guess,) = step.cells
            group = dead_groups.get(guess, frozenset())
            marks[guess] = Mark(frame=PURPLE, dashed=True) if group else Mark(frame=ORANGE)
            if index in shown:
                yield _guess_frame(step, guesses.index(guess) + 1, group, marks)
    summary = _("Cleared. Guesses: {guesses}. True 50/50s among them: {dead}.").format(
        guesses=len(guesses), dead=len(dead_groups)
    )
    yield _frame(game.position, marks, END_SECONDS, summary)


def path_frames(layout: Layout, presses: Sequence[tuple[Action, Cell]]) -> Iterator[GifFrame]:
    """Each frame marks the presses that come next: a click, or a chord with its flags."""
    game = Game(layout)
    stops = [done for done, (action, _cell) in enumerate(presses, 1) if action is not Action.FLAG]
    for start, stop in pairwise([0, *sorted(_spread(stops[::-1]))]):
        marks = {cell: _PRESS_MARKS[action] for action, cell in presses[start:stop]}
        title = _("Fewest clicks: {done} of {count}.").format(done=stop, count=len(presses))
        yield GifFrame(captioned(paint(game.position, marks), title, PATH_KEY), PRESS_SECONDS)
        for action, cell in presses[start:stop]:
            {Action.OPEN: game.open, Action.FLAG: game.toggle_flag, Action.CHORD: game.chord}[action](cell)
    title = _("Cleared. Clicks: {count}.").format(count=len(presses))
    yield GifFrame(captioned(paint(game.position, {}), title, PATH_KEY), END_SECONDS)


def _guess_frame(step: _SolveStep, number: int, group: frozenset[Cell], marks: dict[Cell, Mark]) -> GifFrame:
    (guess,) = step.cells
    mark = Mark(plate=PURPLE, text="50") if group else Mark(plate=ORANGE, text="?")
    about_to_open = dict.fromkeys(group, mark) | {guess: overlaid(mark, marks[guess])}
    title = (
        _("Stuck. Guess {number} at {cell} is a true 50/50.")
        if group
        else _("Stuck. Guess {number} at {cell}.")
    )
    return _frame(
        step.position, marks | about_to_open, GUESS_SECONDS, title.format(number=number, cell=guess)
    )


def _steps(game: Game, guesses: Sequence[Cell]) -> Iterator[_SolveStep]:
    unmade = iter(guesses)
    while not game.over:
        analysis = analyze(game.position.with_mines(None))
        safe = sorted(analysis.safe)
        if not (cells := safe or list(islice(unmade, 1))):
            return
        yield _SolveStep(
            Position(np.where(analysis.probability == 1, Tile.FLAG, game.tiles)), cells, bool(safe)
        )
        for cell in cells:
            game.open(cell)


def _spread(indexes: list[int]) -> set[int]:
    return set(indexes[:: max(ceil(len(indexes) / MOST_FRAMES_OF_A_KIND), 1)])


def _frame(position: Position, marks: Mapping[Cell, Mark], seconds: float, title: str) -> GifFrame:
    return GifFrame(captioned(paint(position, marks), title, KEY), seconds)
