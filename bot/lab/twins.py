"""Dead groups on a board whose mines are known.

Swap the mines and the safe cells of a dead group, and you get a twin of the board: it has as many
mines, and every safe cell outside the group shows the same number. So nothing in the group can be
proven until a guess falls inside it, and looking around each guess of one solve finds them all.

    * .     . *
    1 1     1 1
"""

from collections import Counter
from collections.abc import Iterator

from bot.board.layout import Layout
from bot.board.position import Mask, cells_of
from bot.board.rules import Cell, neighbours

MAX_STEPS = 2000  # for one guess. Small groups are tried first, and real ones take about a hundred.


def dead_group_at(layout: Layout, unknown: Mask, guess: Cell) -> frozenset[Cell] | None:
    """The smallest dead group of `unknown` cells that holds the safe cell `guess`."""
    search = _Search(layout, unknown)
    for pairs in range(1, layout.spec.mines + 1):
        search.most_of_a_kind, search.was_cramped = pairs, False
        if search.grows_from(guess):
            return frozenset(search.group)
        if not search.was_cramped or search.steps > MAX_STEPS:
            break
    return None


class _Search:
    """Grows a group by mending, each time, the upset number that has the fewest ways to be mended."""

    def __init__(self, layout: Layout, unknown: Mask) -> None:
        self._mined = layout.mined
        self._free = unknown.copy()  # may still join
        self._change: Counter[Cell] = Counter()  # in the number of each safe cell, after the swap
        self.group: list[Cell] = []
        self.steps = 0
        self.most_of_a_kind = 0  # mines, or safe cells
        self.was_cramped = False

    def grows_from(self, cell: Cell) -> bool:
        """Whether adding `cell` leads to a dead group. If not, everything is as it was."""
        self.steps += 1
        if sum(self._mined[member] == self._mined[cell] for member in self.group) == self.most_of_a_kind:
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
            if self.steps <= MAX_STEPS and self.grows_from(option):
                return True
            self._free[option] = False  # every group with it has now been tried
        for option in options:
            self._free[option] = True
        return False

    def _swap(self, cell: Cell, joining: bool) -> None:
        self._free[cell] = not joining
        for near in neighbours(cell, *self._mined.shape):
            if not self._mined[near]:
                self._change[near] += 1 if joining != self._mined[cell] else -1

    def _ways_to_mend(self) -> Iterator[list[Cell]]:
        """For each thing that would give the swap away, the cells of which one must join."""
        upset = [(cell, change) for cell, change in self._change.items() if change and cell not in self.group]
        for cell, change in upset:
            around = [near for near in neighbours(cell, *self._mined.shape) if self._free[near]]
            menders = [near for near in around if self._mined[near] == (change > 0)]
            yield (menders if len(menders) >= abs(change) else []) + [cell] * int(self._free[cell])
        gained = sum(-1 if self._mined[cell] else 1 for cell in self.group)
        if gained and not upset:  # only the mine total is off, and a piece anywhere may make up for it
            yield cells_of(self._free & (self._mined == (gained > 0)))
