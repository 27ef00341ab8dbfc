"""The mouse habits of the classic game, for any window that shows a board."""

from enum import IntEnum

from bot.board.position import Tile, Tiles
from bot.board.record import Action
from bot.board.rules import Cell, neighbours


class MouseButton(IntEnum):
    LEFT = 1
    MIDDLE = 2
    RIGHT = 3


class MouseButtons:
    """Right flags as it goes down. Left opens as it comes up, and middle or both together chord.

    >>> buttons = MouseButtons()
    >>> buttons.press(MouseButton.LEFT), buttons.press(MouseButton.RIGHT)
    (None, None)
    >>> buttons.release(MouseButton.RIGHT), buttons.release(MouseButton.LEFT)
    (<Action.CHORD: 'chord'>, None)
    """

    def __init__(self) -> None:
        self.held: set[int] = set()
        self.gesture: Action | None = None  # what a release would do

    def press(self, button: int, on_board: bool = True) -> Action | None:
        """What to do at once, to the cell under the pointer."""
        self.held.add(button)
        if not on_board:
            return None
        if button == MouseButton.MIDDLE or self.held >= {MouseButton.LEFT, MouseButton.RIGHT}:
            self.gesture = Action.CHORD
        elif button == MouseButton.LEFT:
            self.gesture = Action.OPEN
        elif button == MouseButton.RIGHT:
            return Action.FLAG
        return None

    def release(self, button: int) -> Action | None:
        self.held.discard(button)
        gesture, self.gesture = self.gesture, None
        return gesture


def pressed_down(tiles: Tiles, cell: Cell | None, gesture: Action | None) -> Tiles:
    """A copy with the tiles under a held button pressed down, which looks just like a 0."""
    shown = tiles.copy()
    if gesture and cell:
        for each in (cell, *(neighbours(cell, *tiles.shape) if gesture is Action.CHORD else ())):
            if shown[each] == Tile.COVERED:
                shown[each] = 0
    return shown
