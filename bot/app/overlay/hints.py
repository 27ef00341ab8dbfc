"""Which marks a watch's events call for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from bot.app.overlay.marked_screen import MarkedScreen
from bot.app.overlay.marks import Mark
from bot.app.overlay.process import overlay_window
from bot.board.position import Position
from bot.board.rules import Cell
from bot.capture import Screen
from bot.geometry import Box
from bot.language import _
from bot.live.events import Hinted, HintWithdrawn, PositionSeen, Reporter, SessionEvent
from bot.render.words import percent


class Overlay:
    """Run the watch on `screen`, and pass each of its events to `hear`, from whichever thread."""

    def __init__(self, screen: MarkedScreen) -> None:
        self.screen = screen
        self._lock = threading.Lock()
        self._hint: Hinted | None = None
        self._seen = PositionSeen(None, Box(0, 0, 0, 0))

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
        hint, position, grid = self._hint, self._seen.position, self._seen.box
        if not (hint and position and grid == hint.box and _goes_on(hint.position, position)):
            self._hint = None
            self.screen.show({})
            return
        marks, caption = _proven(hint, position), ""
        if hint.advice and hint.advice.guess and np.array_equal(position.opened, hint.position.opened):
            marks[hint.advice.cell] = Mark.GUESS
            caption = _("Best guess: {chance} safe").format(chance=percent(hint.advice.safety))
        self.screen.show({square_of(cell, grid, position): mark for cell, mark in marks.items()}, caption)


@contextmanager
def open_overlay(screen: Screen) -> Iterator[Overlay]:
    with overlay_window() as draw:
        yield Overlay(MarkedScreen(screen, draw))


def square_of(cell: Cell, grid: Box, position: Position) -> Box:
    """A pixel short of the cell on each side, so that a change to its neighbour is not taken for its own."""
    row, col = cell
    across, down = grid.width / position.width, grid.height / position.height
    side = int(min(across, down)) - 2
    x, y = round((col + 0.5) * across - side / 2), round((row + 0.5) * down - side / 2)
    return Box(grid.x + x, grid.y + y, side, side)


def _proven(hint: Hinted, position: Position) -> dict[Cell, Mark]:
    """What was proven stays so as the game goes on, and its marks need not blink at each click."""
    opened, flagged = position.opened, position.flagged
    safe = {cell: Mark.SAFE for cell in hint.analysis.safe if not opened[cell]}
    return safe | {cell: Mark.MINE for cell in hint.analysis.mined if not flagged[cell]}


def _goes_on(earlier: Position, later: Position) -> bool:
    same_size = earlier.tiles.shape == later.tiles.shape
    return same_size and bool((earlier.tiles == later.tiles)[earlier.opened].all())
