"""Where the mines are. The solver never imports this."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from bot.board.position import Mask, Tiles, count_around
from bot.board.rules import BoardSpec, Cell, Rule


class Layout:
    """An immutable placing of mines.

    >>> Layout.from_rows(["*..", "..."]).numbers.tolist()
    [[0, 1, 0], [1, 1, 0]]
    """

    def __init__(self, mined: ArrayLike) -> None:
        self.mined: Mask = np.array(mined, np.bool_, order="C")
        self.mined.flags.writeable = False
        height, width = self.mined.shape
        self.spec = BoardSpec(width, height, int(self.mined.sum()))

    @classmethod
    def from_rows(cls, rows: Iterable[str]) -> "Layout":
        return cls([[symbol == "*" for symbol in row] for row in rows])

    @classmethod
    def deal(cls, spec: BoardSpec, rule: Rule, first_click: Cell, rng: np.random.Generator) -> "Layout":
        """A random layout that keeps the rule's promise about `first_click`."""
        row, col = first_click
        shuffled = rng.permutation(spec.cells)
        spared = np.zeros((spec.height, spec.width), np.bool_)
        if rule is Rule.OPENING:
            spared[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2] = True
        if spec.mines > spec.cells - spared.sum():
            spared[:] = False  # too crowded for an opening, so the click is merely safe
        spared[row, col] = rule is not Rule.XP
        mined = np.zeros_like(spared)
        mined.flat[shuffled[~spared.flat[shuffled]][: spec.mines]] = True
        if mined[row, col]:
            mined.flat[np.argmin(mined)] = True
            mined[row, col] = False
        return cls(mined)

    @cached_property
    def numbers(self) -> Tiles:
        """The number that each cell would show."""
        return count_around(self.mined)

    @property
    def rows(self) -> list[str]:
        return ["".join("*" if mine else "." for mine in row) for row in self.mined.tolist()]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and np.array_equal(self.mined, other.mined)

    def __hash__(self) -> int:
        return hash((self.spec, self.mined.tobytes()))

    def __repr__(self) -> str:
        return f"Layout.from_rows({self.rows})"
