"""Live hints, worked out beside the polling and taken back as soon as they may not hold."""

import threading
from collections.abc import Callable
from contextlib import suppress

from bot.board.position import Position
from bot.live.events import Hinted, HintWithdrawn, PositionSeen, Reporter
from bot.solver.analysis import analyze
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.solver.moves import advise
from bot.support.geometry import CellMap

Job = Callable[[], None]


class Hints:
    """`later` runs a job on another thread. A hint is reported only while its position is the one in view."""

    def __init__(self, report: Reporter, later: Callable[[Job], None]) -> None:
        self._report, self._later = report, later
        self._turn = threading.Lock()  # or a hint could be reported just after it was withdrawn
        self._wanted: PositionSeen | None = None
        self.showing = False

    def follow(self, seen: PositionSeen | None) -> None:
        """What to give hints for from now on, if anything."""
        if seen == self._wanted:
            return
        with self._turn:
            self._wanted, was_showing, self.showing = seen, self.showing, False
            if was_showing:
                self._report(HintWithdrawn())
        if seen:
            self._later(lambda: self._answer(seen))

    def _answer(self, seen: PositionSeen) -> None:
        if seen is not self._wanted or seen.position is None:
            return
        with suppress(ImpossiblePositionError):  # caught half drawn; the next frame will do
            hint = _hint_for(seen.position, seen.cells)
            with self._turn:
                if seen is self._wanted:
                    self.showing = True
                    self._report(hint)


def _hint_for(position: Position, cells: CellMap) -> Hinted:
    analysis = analyze(position)
    must_guess = position.opened.any() and not analysis.safe
    return Hinted(position, analysis, cells, advise(position, compare=False) if must_guess else None)
