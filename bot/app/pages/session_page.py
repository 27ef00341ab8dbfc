"""What Play and Watch have in common: a board, a line on what is going on, and one session at a time."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QGridLayout, QPushButton, QStackedWidget, QWidget

from bot.app.board_view import BoardView
from bot.app.context import Context
from bot.app.jobs import Job
from bot.app.widgets import Banner, EmptyState, button, card, column, label
from bot.board.position import Position
from bot.board.rates import Rate
from bot.board.record import Result
from bot.live.events import SessionEvent, Waiting
from bot.live.locator import BoardLostError, trouble_words
from bot.report.drawing.marks import DOUBTFUL
from bot.report.events import sentence
from bot.support.errors import SweepbotError
from bot.support.language import _

Outcome = TypeVar("Outcome")


class SessionPage(QWidget):
    """Subclasses lay out `banner`, `stage`, `start_button` and `tally`, and define `start`."""

    def __init__(self, context: Context, start_words: str, *offers: QPushButton) -> None:
        super().__init__()
        self.context, self._start_words = context, start_words
        self.job: Job | None = None
        self.banner, self.board, self.empty, self.tally = Banner(), BoardView(), EmptyState(*offers), Tally()
        self.status = label(style="faint")
        self._views = QStackedWidget()
        self._views.addWidget(self.empty)
        self._views.addWidget(self.board.scroller)
        self.stage = card(self._views, self.status, grow=self._views)
        self.start_button = button(start_words, self._start_or_stop, "primary", "F5")

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        if self.job:
            self.job.cancel()

    def on_running(self, running: bool) -> None:
        """Called as a session begins and ends."""
        self.start_button.setText(_("Stop") if running else self._start_words)

    def run(
        self, work: Callable[[Job], Outcome], done: Callable[[Outcome], object] = lambda _nothing: None
    ) -> None:
        if self.context.screen_in_use:
            self.banner.error(
                _("sweepbot cannot play and watch at once. Press Stop on the other page first.")
            )
            return
        self.banner.hide()
        self.context.screen_in_use = True
        self.job = self.context.jobs.start(work, self._show_error, done, self._ended)
        self.on_running(True)

    def show_position(self, position: Position) -> None:
        self.board.show_position(position, dict.fromkeys(position.doubtful, DOUBTFUL))
        self._views.setCurrentWidget(self.board.scroller)

    def show_empty(self, title: str, advice: str) -> None:
        self.empty.say(title, advice)
        self._views.setCurrentWidget(self.empty)

    def _start_or_stop(self) -> None:
        if self.job:
            self.stop()
        else:
            self.start()

    def _show_error(self, error: SweepbotError) -> None:
        self.banner.error(error.reason if isinstance(error, BoardLostError) else error)

    def _ended(self) -> None:
        self.job, self.context.screen_in_use = None, False
        self.context.placement.come_back()
        self.on_running(False)


def words_for(event: SessionEvent) -> str:
    if isinstance(event, Waiting):  # the window has no time limit to tell of
        return trouble_words(event.trouble, terminal=False)
    return sentence(event, terminal=False) or ""


class Tally(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.results: Counter[Result] = Counter()
        self._counts, self._rate = {result: label(style="title") for result in Result}, label(style="faint")
        names = {Result.WON: _("Won"), Result.LOST: _("Lost"), Result.ABORTED: _("Unfinished")}
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for place, result in enumerate(Result):
            grid.addWidget(self._counts[result], 0, place)
            grid.addWidget(label(names[result], "faint", wrap=False), 1, place)
            grid.setColumnStretch(place, 1)
        self.setLayout(column(grid, self._rate))
        self.clear()

    def clear(self) -> None:
        self.results.clear()
        self._show()

    def add(self, result: Result) -> None:
        self.results[result] += 1
        self._show()

    def _show(self) -> None:
        for result, count in self._counts.items():
            count.setText(str(self.results[result]))
        won, ended = self.results[Result.WON], self.results[Result.WON] + self.results[Result.LOST]
        self._rate.setVisible(ended > 0)
        self._rate.setText(_("Win rate: {rate}").format(rate=Rate(won, ended)) if ended else "")
