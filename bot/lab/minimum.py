"""A board's minimum guess count: the fewest all-seeing guesses that clear it after the start.

Opening a cell never makes deduction prove less. So the order of the guesses does not matter, and
the search is for a set. Call some safe cells a *fort* if, with every other safe cell open, none of
them can be proven safe. A set of guesses clears the board exactly when it has a cell in every fort.

There are far too many forts to list, but a few decide the answer:

1. Find the fewest cells that meet all the forts found so far. No fewer guesses can do.
2. Open them. If that clears the board, they are the answer.
3. If not, what stays closed is a new fort. Shrink it, add it to the list, and go on.

Guessing into each new fort until the board is clear gives an upper bound along the way.
"""

import math
import time
from typing import NamedTuple

import numpy as np

from bot.board.position import cells_of
from bot.board.rules import Cell
from bot.lab.all_seeing_game import AllSeeingGame
from bot.lab.study_rules import Deduction

_ROUNDING = 1e-6
_LAST_BOUND_SECONDS = 0.5  # to draw a bound from the forts found when time ran out


class Minimum(NamedTuple):
    at_least: int
    guesses: list[Cell]  # the fewest found that clear the board

    @property
    def exact(self) -> bool:
        return self.at_least == len(self.guesses)


def minimum_guesses(started: AllSeeingGame, known_way: list[Cell], seconds: float) -> Minimum:
    """Improve on `known_way`, guesses that clear the `started` board, until exact or out of time."""
    search = _MinimumSearch(started, seconds)
    at_least, best, chosen = int(bool(known_way) and started.exact), known_way, list[Cell]()
    searching = True
    while searching and at_least < len(best):
        way = search.complete(chosen)
        searching = way is not None and search.seconds_left > 0
        if way is not None and len(way) < len(best):
            best = way
        if search.forts and at_least < len(best):
            bound, chosen = _fewest_that_meet(search.forts, max(search.seconds_left, _LAST_BOUND_SECONDS))
            at_least = max(at_least, bound)
    return Minimum(at_least, best)


class _MinimumSearch:
    def __init__(self, started: AllSeeingGame, seconds: float) -> None:
        self.forts: list[list[Cell]] = []
        self._started = started
        self._board, self._grown, self._trial = (AllSeeingGame(Deduction.COMPLETE) for _ in range(3))
        self._rng = np.random.default_rng(0)
        self._deadline = time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def complete(self, chosen: list[Cell]) -> list[Cell] | None:
        """Add to `chosen` a guess for each fort that they leave. None if the search cannot go on."""
        way, board = list(chosen), self._board.copy(self._started)
        board.open(*chosen)
        while board.left_to_open:
            # Past deduction's work limit, being stuck does not prove that there is a fort.
            if self.seconds_left <= 0 or not board.exact:
                return None
            self.forts.append(fort := self._small_fort(board))
            way.append(self._opens_most(board, fort))
            board.open(way[-1])
        return way

    def _small_fort(self, board: AllSeeingGame) -> list[Cell]:
        """Open as much as can be opened without clearing the board. The rest is a fort."""
        grown, keys = self._grown.copy(board), np.zeros_like(board.closed)
        runs = [self._swept_across(cells_of(board.closed))]
        while runs and self.seconds_left > 0:
            closed = grown.closed
            run = [cell for cell in runs.pop() if closed[cell]]
            # A key is a cell that clears the board, so whatever opens a key does too.
            if self._trial.copy(grown).gets_stuck(run, short_of=keys):
                grown.copy(self._trial)
            elif len(run) > 1:
                runs += run[: len(run) // 2], run[len(run) // 2 :]
            elif run:
                keys[run[0]] = True
        return cells_of(grown.closed)

    def _swept_across(self, cells: list[Cell]) -> list[Cell]:
        """In order along a random direction: runs are then compact, and each fort differs from the last."""
        down, right = self._rng.normal(size=2).tolist()
        return sorted(cells, key=lambda cell: down * cell[0] + right * cell[1])

    def _opens_most(self, board: AllSeeingGame, fort: list[Cell]) -> Cell:
        def left_after(cell: Cell) -> int:
            if self.seconds_left > 0:
                self._trial.copy(board).open(cell)
                return self._trial.left_to_open
            return board.left_to_open

        return min(fort, key=left_after)


def _fewest_that_meet(forts: list[list[Cell]], seconds: float) -> tuple[int, list[Cell]]:
    """A lower bound, and the best set found in time: a small integer programme."""
    from scipy.optimize import LinearConstraint, milp  # slow to import, and a third of boards never get here
    from scipy.sparse import coo_array

    cells = sorted({cell for fort in forts for cell in fort})
    column_of = {cell: column for column, cell in enumerate(cells)}
    members = [(row, column_of[cell]) for row, fort in enumerate(forts) for cell in fort]
    meets = coo_array((np.ones(len(members)), np.array(members, np.int32).T))
    ones, options = np.ones(len(cells)), {"time_limit": seconds, "mip_rel_gap": 0}
    result = milp(
        ones, constraints=LinearConstraint(meets, lb=1), integrality=ones, bounds=(0, 1), options=options
    )
    if result.x is None:
        return 0, []
    chosen = [cell for cell, taken in zip(cells, result.x.round(), strict=True) if taken]
    return math.ceil(max(result.mip_dual_bound, 0) - _ROUNDING), chosen
