"""The article's player: it deduces until stuck, and then guesses a cell that it knows to be safe."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bot.board.measures import connected_groups
from bot.board.position import Mask, count_around
from bot.board.rules import Cell
from bot.lab.clearing import Clearing
from bot.lab.study_rules import GuessRule, Method, Start


def first_click(clearing: Clearing, method: Method, rng: np.random.Generator) -> Cell:
    """Where to start on a covered board."""
    layout = clearing.layout
    if method.start is Start.RANDOM_CELL:
        return _any_of(~layout.mined, rng)
    openings, count = connected_groups((layout.numbers == 0) & ~layout.mined)
    if not count:
        return _guess(clearing, method.guess_rule, rng)
    if method.start is Start.RANDOM_OPENING:
        return _best(openings == rng.integers(count) + 1)
    return _best(openings == np.argmax(_cells_revealed(openings)))


def guesses(clearing: Clearing, rule: GuessRule, rng: np.random.Generator) -> Iterator[Cell]:
    """Finish a started board. Each guess is yielded while `clearing` is still stuck before it."""
    while clearing.left_to_open:
        yield (cell := _guess(clearing, rule, rng))
        clearing.open(cell)


def _guess(clearing: Clearing, rule: GuessRule, rng: np.random.Generator) -> Cell:
    if rule is GuessRule.RANDOM:
        return _any_of(clearing.closed, rng)
    if rule is GuessRule.FIRST:
        return _best(clearing.closed)
    unknown = clearing.unknown
    return _best(np.where(unknown & ~clearing.layout.mined, count_around(~unknown), -1))


def _cells_revealed(openings: NDArray[np.int32]) -> NDArray[np.int64]:
    """By opening: its zeros and the numbers around them. A number may border on several openings."""
    height, width = openings.shape
    walled = np.zeros((height + 2, width + 2), openings.dtype)
    walled[1:-1, 1:-1] = openings
    near = np.array(
        [walled[top : top + height, left : left + width] for top in range(3) for left in range(3)]
    )
    revealed = np.zeros(openings.max() + 1, np.int64)
    while (highest := near.max(axis=0)).any():
        revealed += np.bincount(highest[highest > 0], minlength=len(revealed))
        near[near == highest] = 0
    return revealed


def _best(scores: NDArray[np.generic]) -> Cell:
    """Ties go to the first cell in reading order."""
    return divmod(int(scores.argmax()), int(scores.shape[1]))


def _any_of(cells: Mask, rng: np.random.Generator) -> Cell:
    return divmod(int(rng.choice(np.flatnonzero(cells))), int(cells.shape[1]))
