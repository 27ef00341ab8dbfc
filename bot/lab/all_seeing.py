"""The article's player: it deduces until stuck, and then guesses a cell that it knows to be safe."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bot.board.measures import connected_groups
from bot.board.position import Mask
from bot.board.rules import Cell
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.study_rules import GuessRule, Start, StudyMethod
from bot.support.compiling.kernels import kernel

Counts = NDArray[np.int64]


def first_click(game: AllSeeingGame, method: StudyMethod, rng: np.random.Generator) -> Cell:
    """Where to start on a covered board."""
    layout = game.layout
    if method.start is Start.RANDOM_CELL:
        return _any_of(~layout.mined, rng)
    openings, count = connected_groups((layout.numbers == 0) & ~layout.mined)
    if not count:
        return _guess(game, method.guess_rule, rng)
    if method.start is Start.RANDOM_OPENING:
        return _first_of(openings == rng.integers(count) + 1)
    revealed, last_counted = np.zeros((2, count + 1), np.int64)
    _count_revealed(openings, revealed, last_counted)
    return _first_of(openings == revealed.argmax())


def guesses(game: AllSeeingGame, rule: GuessRule, rng: np.random.Generator) -> Iterator[Cell]:
    """Finish a started board. Each guess is yielded while `game` is still stuck before it."""
    while game.left_to_open:
        yield (cell := _guess(game, rule, rng))
        game.open(cell)


def _guess(game: AllSeeingGame, rule: GuessRule, rng: np.random.Generator) -> Cell:
    if rule is GuessRule.MOST_KNOWN:
        return game.most_known
    return _any_of(game.closed, rng) if rule is GuessRule.RANDOM else _first_of(game.closed)


@kernel
def _count_revealed(openings: NDArray[np.int32], revealed: Counts, last_counted: Counts) -> None:
    """By opening: its zeros and the numbers around them. A number may border on several openings."""
    height, width = openings.shape
    for cell in range(1, height * width + 1):
        row, col = divmod(cell - 1, width)
        for near_row in range(max(row - 1, 0), min(row + 2, height)):
            for near_col in range(max(col - 1, 0), min(col + 2, width)):
                opening = openings[near_row, near_col]
                revealed[opening] += opening != 0 and last_counted[opening] != cell
                last_counted[opening] = cell


def _first_of(cells: Mask) -> Cell:
    """In reading order."""
    return divmod(int(cells.argmax()), int(cells.shape[1]))


def _any_of(cells: Mask, rng: np.random.Generator) -> Cell:
    return divmod(int(rng.choice(np.flatnonzero(cells))), int(cells.shape[1]))
