"""How a game ended, when a page has put a panel on its board before the last click could be read.

Under the sheet around the panel, dimmed or blurred, each cell's colour still tells whether it has changed.
"""

from typing import NamedTuple

import cv2
import numpy as np

from bot.board.position import Mask, Position, Tile
from bot.board.record import Result
from bot.board.rules import Cell
from bot.live.pop_ups import sheet_over
from bot.play.verdict import Verdict
from bot.solver.analysis import mine_probabilities
from bot.support.geometry import Box
from bot.vision.check.consistency import contradictions
from bot.vision.grid.lattice import Floats, beyond

_CHANGED = 35  # levels
_SMALLEST_PANEL = np.ones((2, 3), np.uint8)  # cells
_FEWEST_MINES = 3
_IN_A_LINE = 0.4  # more of its cells than mines would change


class Glimpse(NamedTuple):
    """An entry for each cell."""

    colours: Floats  # without the sheet
    in_view: Mask
    changed: Mask  # and in view

    @classmethod
    def of(cls, before: Floats, now: Floats, hidden: Mask) -> "Glimpse":
        """More cells than the `hidden` ones may turn out to be."""
        beside = ~hidden | hidden.all()
        gain, lift = sheet_over(before[beside], now[beside])
        colours = (now - lift) / gain
        changed = hidden | (np.abs(colours - before).max(axis=2) > _CHANGED)
        solid = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_OPEN, _SMALLEST_PANEL, borderValue=0)
        in_view = ~hidden
        panel = Box(*cv2.boundingRect(solid))
        in_view[panel.slices] = False
        for line in beyond(panel, 1):  # which its edge or its shadow may reach
            if changed[line.slices].sum() > _IN_A_LINE * line.area:
                in_view[line.slices] = False
        return cls(colours, in_view, changed & in_view)


class PanelEndings:
    """Of one game. It remembers what becomes of the mines when that game is won, and when it is lost."""

    def __init__(self) -> None:
        self._signs: dict[Result, Floats] = {}

    def note(self, result: Result, known: Position, glimpse: Glimpse) -> None:
        if (sign := _colour_of_mines(known, glimpse)) is not None:
            self._signs[result] = sign

    def verdict(self, known: Position, guess: Cell, may_win: bool, glimpse: Glimpse) -> Verdict | None:
        """None unless mines have come into view, or the guess was the last one and the sign is plain."""
        colours, in_view, changed = glimpse
        if (changed & known.opened).sum() > 1:  # one may have been lit by the pointer
            return None
        mines = changed & ~known.opened
        mines[guess] = False
        tiles = np.where(mines, np.int8(Tile.MINE), known.tiles)
        tiles[guess] = Tile.EXPLODED
        # An opening is of one piece. Where a win is out of the question, two cells apart are enough.
        pieces = cv2.connectedComponents(mines.view(np.uint8))[0] - 1
        is_scattered = pieces > 1 and (mines.sum() >= _FEWEST_MINES or not may_win)
        loss = None
        if is_scattered and not contradictions(tiles).any():
            loss = Verdict(Result.LOST, True, Position(tiles, known.total))
        if not may_win:
            return loss
        win = Verdict(Result.WON, True, known)
        if changed[guess]:
            is_mine, is_number = (
                _is_among(colours[guess], colours[each & in_view]) for each in (mines, known.opened)
            )
            if is_mine != is_number:
                return loss if is_mine else win
        if (sign := _colour_of_mines(known, glimpse)) is None:
            return None
        fits = {result: _is_among(sign, each[None]) for result, each in self._signs.items()}
        if fits.get(Result.WON) is False and fits.get(Result.LOST) is not False:
            return loss
        return win if fits.get(Result.LOST) is False and fits.get(Result.WON) is not False else None


def _colour_of_mines(known: Position, glimpse: Glimpse) -> Floats | None:
    proven = (mine_probabilities(known.with_mines(None)) == 1) & ~known.flagged & glimpse.in_view
    return np.median(glimpse.colours[proven], axis=0) if proven.sum() > 1 else None


def _is_among(colour: Floats, others: Floats) -> bool:
    return bool((np.abs(others - colour).max(axis=1) < _CHANGED / 2).any())
