"""Drills: find the safe cell, or say that there is none, against the clock."""

from collections import Counter
from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from bot.app import practice_jobs
from bot.app.board_view import BoardView
from bot.app.context import Context
from bot.app.jobs import Job
from bot.app.widgets import Banner, EmptyState, button, card, label, row, side_panel
from bot.board.position import Tile
from bot.board.rules import Cell
from bot.practice.drill import Drill, Origin
from bot.practice.drill_session import DrillSession
from bot.report.analysis.hint_steps import HintStep
from bot.report.drawing.marks import RED, SAFE, Mark, overlaid
from bot.report.game.summary import PATTERNS
from bot.support.errors import SweepbotError
from bot.support.language import _, sentences

_TICK_MS = 100
_WRONG = Mark(frame=RED)
_ORIGINS = {
    Origin.MISTAKE: _("From a needless guess of yours."),
    Origin.SLOW: _("From a place where you were slow."),
    Origin.GENERATED: _("From a generated board."),
}


class DrillsView(QWidget):
    def __init__(self, context: Context, banner: Banner) -> None:
        super().__init__()
        self._context, self._banner = context, banner
        self._player: str | None = context.settings.get("drills_of", "") or None
        self._session: DrillSession | None = None
        self._job: Job | None = None
        self.drill: Drill | None = None  # the one that waits for its answer
        self.results: Counter[bool] = Counter()
        self._asked_at = 0.0

        self.board, self._views, self._empty = BoardView(), QStackedWidget(), EmptyState()
        self._empty.say(
            _("Find the safe cell, or say that there is none"),
            _(
                "Drills come from your needless guesses and slowest patterns, or else from generated boards. "
                "What you get wrong comes back sooner."
            ),
        )
        self._views.addWidget(self._empty)
        self._views.addWidget(self.board.scroller)
        self.board.released.connect(self._click)
        self._note = label(style="faint")
        stage = card(self._views, self._note, grow=self._views)

        self._title, self._time = label(style="title"), label(style="title", wrap=False)
        self.words, self._tally = label(), label(style="faint")
        self.none_button = button(_("No cell is safe"), lambda: self._answer(None), key="N")
        self.next_button = button(_("Start drills"), self._ask, "primary", "Space")
        controls = card(self.none_button, self.next_button, self._tally)
        self._news = card(row(self._title, self._time, grow=self._title), self.words)
        self.setLayout(row(stage, side_panel(controls, self._news, None), grow=stage))
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._show_time)
        self._stop()

    def choose_player(self, player: str | None) -> None:
        if player != self._player:
            self._player = player
            self._stop()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._stop()  # the clock must not run on, and the log may have new games by the next time

    def _stop(self) -> None:
        if self._job:
            self._job.abandon()
        self._job = self._session = self.drill = None
        self._views.setCurrentWidget(self._empty)
        self._note.clear()
        self._news.hide()
        self.next_button.setText(_("Start drills"))
        self._show_controls()

    def _ask(self) -> None:
        if self._job:
            self._job.abandon()  # the last one's proof
        session, player = self._session, self._player
        self.next_button.setEnabled(False)
        self._job = self._context.jobs.start(
            lambda job: practice_jobs.next_drill(job, self._context, session, player),
            self._banner.error,
            self._show_drill,
            self._show_controls,
        )

    def _show_drill(self, asked: tuple[DrillSession, Drill]) -> None:
        self._session, self.drill = asked
        position = self.drill.position
        self.board.show_position(position)
        self._views.setCurrentWidget(self.board.scroller)
        total = _("This is the whole board. It has {mines} mines, {left} of them not flagged.")
        self._note.setText(
            total.format(mines=position.mines, left=position.mines - position.flagged.sum())
            if position.mines is not None
            else _("The board goes on beyond a striped side, and anything may lie there.")
            if position.open_sides
            else ""
        )
        self._title.setText(_("Your move"))
        self.words.setText(_("Click a cell that the numbers prove safe."))
        self._news.show()
        self.next_button.setText(_("Next drill"))
        self._asked_at = perf_counter()
        self._show_time()
        self._show_controls()

    def _click(self, cell: Cell | None, released: Qt.MouseButton) -> None:
        is_left = released is Qt.MouseButton.LeftButton
        if is_left and cell and self.drill and self.drill.position.tiles[cell] == Tile.COVERED:
            self._answer(cell)

    def _answer(self, cell: Cell | None) -> None:
        assert self.drill and self._session
        drill, self.drill, seconds = self.drill, None, self._show_time()
        right = drill.is_right(cell)
        self.results[right] += 1
        self._title.setText(_("Correct") if right else _("Not quite"))
        self.words.clear()
        try:
            self._session.record(drill, right, seconds)
        except SweepbotError as error:
            self._banner.error(error)
        self._show_controls()
        self._job = self._context.jobs.start(
            lambda _job: practice_jobs.explain_drill(drill, cell),
            self._banner.error,
            lambda proof: self._explain(drill, cell, proof),
        )

    def _explain(self, drill: Drill, cell: Cell | None, proof: HintStep) -> None:
        marks, fault = dict.fromkeys(drill.analysis.safe, SAFE) | proof.marks, None
        if cell and not drill.is_right(cell):
            marks[cell] = overlaid(marks.get(cell), _WRONG)
            fault = _("{cell} is a mine.") if cell in drill.analysis.mined else _("{cell} may be a mine.")
        self.board.show_position(drill.position, marks)
        pattern = proof.pattern and _("Pattern: {pattern}.").format(pattern=PATTERNS[proof.pattern])
        told = sentences(fault and fault.format(cell=cell), proof.text)
        self.words.setText(f"{told}\n\n{sentences(pattern, _ORIGINS[drill.origin])}")

    def _show_controls(self) -> None:
        self.none_button.setEnabled(self.drill is not None)
        self.next_button.setEnabled(self.drill is None)
        if self.drill:
            self._ticker.start()
        else:
            self._ticker.stop()
        self._tally.setVisible(self._session is not None)
        if self._session:
            tally = _("{right} of {count} correct. Due again: {due}.")
            self._tally.setText(
                tally.format(right=self.results[True], count=self.results.total(), due=len(self._session.due))
            )

    def _show_time(self) -> float:
        seconds = perf_counter() - self._asked_at
        self._time.setText(_("{seconds:.1f} s").format(seconds=seconds))
        return seconds
