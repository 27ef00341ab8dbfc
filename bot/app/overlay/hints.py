"""Which marks a watch's events call for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from bot.app.overlay.marked_screen import MarkedScreen
from bot.app.overlay.marks import OverlayMark
from bot.app.overlay.process import overlay_window
from bot.board.position import Position
from bot.board.rules import Cell
from bot.desktop.capture import Screen
from bot.live.events import Hinted, HintWithdrawn, PositionSeen, Reporter, SessionEvent
from bot.report.words import percent
from bot.support.geometry import CellMap
from bot.support.language import _


class Overlay:
    """Run the watch on `screen`, and pass each of its events to `hear`, from whichever thread."""

    def __init__(self, screen: MarkedScreen) -> None:
        self.screen = screen
        self._lock = threading.Lock()
        self._hint: Hinted | None = None
        self._seen = PositionSeen(None, CellMap(0, 0, 0, 0, 0))

    def hear(self, event: SessionEvent) -> None:
        with self._lock:
            match event:
                case Hinted():
                    self._hint = event
                case PositionSeen():
                    self._seen = event
                case HintWithdrawn() if self._hint and self._hint.position == self._seen.position:
                    self._hint = None  # for some other reason than a click
                case _:
                    return
            self._show()

    def beside(self, report: Reporter) -> Reporter:
        """A reporter for the watch that serves both `report` and the overlay."""

        def both(event: SessionEvent) -> None:
            self.hear(event)
            report(event)

        return both

    def clear(self) -> None:
        with self._lock:
            self._hint = None
            self._show()

    def _show(self) -> None:
        hint, position, cells = self._hint, self._seen.position, self._seen.cells
        if not (hint and position and cells == hint.cells and _goes_on(hint.position, position)):
            self._hint = None
            self.screen.show({})
            return
        marks, caption = _proven(hint, position), ""
        if hint.advice and hint.advice.guess and np.array_equal(position.opened, hint.position.opened):
            marks[hint.advice.cell] = OverlayMark.GUESS
            caption = _("Best guess: {chance} safe").format(chance=percent(hint.advice.safety))
        side = int(cells.pitch) - 2  # or a change to a neighbour could be taken for the cell's own
        self.screen.show({cells.box_of(cell, side): mark for cell, mark in marks.items()}, caption)


@contextmanager
def open_overlay(screen: Screen) -> Iterator[Overlay]:
    with overlay_window() as draw:
        yield Overlay(MarkedScreen(screen, draw))


def _proven(hint: Hinted, position: Position) -> dict[Cell, OverlayMark]:
    """What was proven stays so as the game goes on, and its marks need not blink at each click."""
    opened, flagged = position.opened, position.flagged
    safe = {cell: OverlayMark.SAFE for cell in hint.analysis.safe if not opened[cell]}
    return safe | {cell: OverlayMark.MINE for cell in hint.analysis.mined if not flagged[cell]}


def _goes_on(earlier: Position, later: Position) -> bool:
    same_size = earlier.tiles.shape == later.tiles.shape
    return same_size and bool((earlier.tiles == later.tiles)[earlier.opened].all())
