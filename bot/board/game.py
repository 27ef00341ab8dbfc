"""The rules of play on a known layout: plain, slow and obviously right."""

import numpy as np

from bot.board.layout import Layout
from bot.board.playback import toggle_flag, uncover
from bot.board.position import Position, Tile, Tiles
from bot.board.rules import Cell, Status, neighbours


class Game:
    """One game, with Windows XP's ways: a win flags the mines and a loss shows them.

    >>> game = Game(Layout.from_rows(["*..", "...", "..."]))
    >>> game.open((2, 2))
    >>> print(game.position, game.status)
    F10
    110
    000 won
    """

    def __init__(self, layout: Layout, start: Position | None = None) -> None:
        """It begins with the opened cells and the flags of `start`."""
        self.layout = layout
        self.tiles: Tiles = np.full(layout.mined.shape, Tile.COVERED, np.int8)
        opened = np.zeros_like(layout.mined)
        if start:
            self.tiles[start.flagged] = Tile.FLAG
            opened = start.opened & ~layout.mined
            self.tiles[opened] = layout.numbers[opened]
        self.status = Status.PLAYING if opened.any() else Status.READY
        self._left_to_open = layout.spec.cells - layout.spec.mines - int(opened.sum())

    @property
    def position(self) -> Position:
        return Position(self.tiles, self.layout.spec.mines)

    @property
    def over(self) -> bool:
        return self.status in (Status.WON, Status.LOST)

    def open(self, cell: Cell) -> None:
        if self.over or self.tiles.item(cell) != Tile.COVERED:
            return
        if self.layout.mined[cell]:
            self._lose(cell)
            return
        self._left_to_open -= uncover(self.tiles, [cell], self.layout.numbers, held=1)
        self.status = Status.PLAYING if self._left_to_open else Status.WON
        if self.status is Status.WON:
            self.tiles[self.layout.mined] = Tile.FLAG

    def toggle_flag(self, cell: Cell) -> None:
        if not self.over:
            toggle_flag(self.tiles, cell)

    def chord(self, cell: Cell) -> None:
        """Open the neighbours of a number that has as many flags around it."""
        around = list(neighbours(cell, *self.tiles.shape))
        if sum(self.tiles[near] == Tile.FLAG for near in around) == self.tiles[cell]:
            # Mines go last: a chord that loses still opens its safe cells.
            for near in sorted(around, key=lambda near: bool(self.layout.mined[near])):
                self.open(near)

    def _lose(self, cell: Cell) -> None:
        flagged = self.tiles == Tile.FLAG
        self.tiles[self.layout.mined & ~flagged] = Tile.MINE
        self.tiles[flagged & ~self.layout.mined] = Tile.WRONG_FLAG
        self.tiles[cell] = Tile.EXPLODED
        self.status = Status.LOST
