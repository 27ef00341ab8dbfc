"""What a text in any notation holds."""

from typing import NamedTuple, Self

import numpy as np

from bot.board.position import Mask, Position, Tile


class SharedBoard(NamedTuple):
    """Some notations also say where the hidden mines are. Those stay out of `position`."""

    position: Position  # what the player sees
    revealed: Position  # with every mine shown that the text gives away
    note: str | None = None  # how it was read, where that is not obvious

    @classmethod
    def showing(cls, position: Position) -> Self:
        return cls(position, position)

    @classmethod
    def of_mines(cls, mined: Mask) -> Self:
        """A board with no game on it, like a text layout."""
        return cls.showing(Position(np.where(mined, Tile.MINE, Tile.COVERED), int(mined.sum())))
