"""Dead groups on a board whose mines are known.

Swap the mines and the safe cells of a dead group, and you get a second layout: it has as many
mines, and every safe cell outside the group shows the same number. So nothing in the group can be
proven until a guess falls inside it, and looking around each guess of one solve finds them all.

    * .     . *
    1 1     1 1
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from bot.board.layout import Layout
from bot.board.position import Mask
from bot.board.rules import Cell, neighbours


def dead_group_at(layout: Layout, unknown: Mask, guess: Cell, steps: int) -> frozenset[Cell] | None:
    """The smallest dead group of `unknown` cells that holds the safe cell `guess`, if `steps` find it.

    Small groups are tried first. A pair takes a few steps, and a group of a dozen cells about a hundred.
    """
    search = _GroupSearch(layout, unknown, steps)
    while search.was_cramped and search.steps_left > 0:
        search.most_of_a_kind, search.was_cramped = search.most_of_a_kind + 1, False
        if search.grows_from(guess):
            return frozenset(search.group)
    return None


@lru_cache(maxsize=4096)
def _around(cell: Cell, shape: tuple[int, int]) -> list[Cell]:
    return list(neighbours(cell, *shape))


class _GroupSearch:
    """Grows a group by mending, each time, the upset number that has the fewest ways to be mended."""

    def __init__(self, layout: Layout, unknown: Mask, steps: int) -> None:
        self._mined, self._is_mine = layout.mined, layout.mined.item
        self._free = unknown.copy()  # may still join
        self._change: Counter[Cell] = Counter()  # in the number of each safe cell, after the swap
        self.group: list[Cell] = []
        self.steps_left = steps
        self.most_of_a_kind = 0  # mines, or safe cells
        self.was_cramped = True  # whether a larger group might have been found

    def grows_from(self, cell: Cell) -> bool:
        """Whether adding `cell` leads to a dead group. If not, everything is as it was."""
        self.steps_left -= 1
        if list(map(self._is_mine, self.group)).count(self._is_mine(cell)) == self.most_of_a_kind:
            self.was_cramped = True
            return False
        self.group.append(cell)
        self._swap(cell, joining=True)
        options = min(self._ways_to_mend(), key=len, default=None)
        if options is None or self._grows_from_any(options):
            return True
        self._swap(self.group.pop(), joining=False)
        return False

    def _grows_from_any(self, options: list[Cell]) -> bool:
        for option in options:
            if self.steps_left > 0 and self.grows_from(option):
                return True
            self._free[option] = False  # every group with it has now been tried
        for option in options:
            self._free[option] = True
        return False

    def _swap(self, cell: Cell, joining: bool) -> None:
        self._free[cell] = not joining
        change = 1 if joining != self._is_mine(cell) else -1
        for near in _around(cell, self._mined.shape):
            if not self._is_mine(near):
                self._change[near] += change

    def _ways_to_mend(self) -> Iterator[list[Cell]]:
        """For each thing that would give the swap away, the cells of which one must join."""
        upset = [(cell, change) for cell, change in self._change.items() if change and cell not in self.group]
        for cell, change in upset:
            around = filter(self._free.item, _around(cell, self._mined.shape))
            menders = [near for near in around if self._is_mine(near) == (change > 0)]
            yield (menders if len(menders) >= abs(change) else []) + [cell] * self._free.item(cell)
        if not upset and (gained := len(self.group) - 2 * sum(map(self._is_mine, self.group))):
            # Only the mine total is off, and a piece anywhere may make up for it.
            anywhere = np.flatnonzero(self._free & (self._mined == (gained > 0)))[: max(self.steps_left, 0)]
            yield [divmod(index, self._mined.shape[1]) for index in anywhere.tolist()]
