"""Analyse: one position, its answer, and correcting it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from bot.analysis.subject import Subject, from_picture
from bot.analysis.undo import UndoStack
from bot.app import screen_jobs
from bot.app.board_view import BoardView, to_image
from bot.app.context import Context
from bot.app.files import ask_for_files, ask_where_to_save
from bot.app.jobs import Job
from bot.app.pages.corrections import Corrections
from bot.app.pages.guess_choices import BestGuesses, NumberChoices, with_guess_letters
from bot.app.pages.new_board import new_board_button
from bot.app.pages.picture_key import PictureKey
from bot.app.widgets import (
    Banner,
    EmptyState,
    ProgressStrip,
    button,
    card,
    column,
    label,
    menu_button,
    row,
    side_panel,
)
from bot.board.rules import Cell
from bot.formats.jsminesweeper import to_link
from bot.formats.text import position_text
from bot.report.analysis.report import AnalysisReport
from bot.report.drawing.marks import DOUBTFUL, LIT
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.solver.explain.numbers_under import HiddenNumber
from bot.solver.open_sides import is_in_view
from bot.support.errors import SweepbotError
from bot.support.images import Pixels, encode_image, image_format
from bot.support.language import _, counting_note

_PATIENCE_MS = 400  # quicker work needs no progress bar


class AnalysePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._job: Job | None = None
        self.history = UndoStack()
        self.report: AnalysisReport | None = None
        self._complete = False  # whether the report has its move

        self.banner, self._progress, self.board = Banner(), ProgressStrip(), BoardView(selectable=True)
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._slow.timeout.connect(lambda: self._progress.show_progress(_("Working…")))
        self._progress.cancelled.connect(self._drop_job)
        self.corrections = Corrections()
        self.corrections.edited.connect(self._edit)
        self.corrections.total_edited.connect(partial(self._edit, kind="total"))
        self.guesses, self.numbers = BestGuesses(), NumberChoices()
        self.guesses.chosen.connect(self._choose_guess)
        self.numbers.tried.connect(self._try)
        self.board.cell_chosen.connect(self._choose_cell)
        self.board.typed.connect(self.corrections.type_tile)
        self.move_words, self._notes = label(style="heading"), label(style="faint")
        self.move_words.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the board stays put
        self.move_words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict, self.reasons = label(style="heading"), label()
        for words in self.move_words, self._notes, self.verdict, self.reasons:
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._key = PictureKey([])

        tools = self._make_tools()
        empty = EmptyState()
        empty.say(
            _("Which cells are safe?"),
            _("Paste or drop a screenshot, a position as text, a link or a replay. Or grab the screen."),
        )
        self._views = QStackedWidget()
        self._views.addWidget(empty)
        self._views.addWidget(self.board.scroller)
        self._side = side_panel(
            self.corrections,
            card(self.verdict, self.numbers, self.reasons),
            card(label(_("What the answer rests on"), "heading"), self._notes),
            None,
        )
        stage = card(self.move_words, self._views, self._key, self.guesses, grow=self._views)
        body = row(stage, self._side, grow=stage)
        self.setLayout(column(tools, self.banner, body, self._progress, grow=body))
        for widget in self._side, self._key, self.move_words:
            widget.hide()
        self._set_report(None)

    def _make_tools(self) -> QLayout:
        self.open_button = button(_("Open…"), self._open, key="Ctrl+O")
        self.paste_button = button(_("Paste"), self.paste)
        self.grab_button = button(_("Grab the screen"), self._grab, key="Ctrl+G")
        self.new_button = new_board_button(self, lambda position: self._take(Subject(position)))
        self.undo_button = button(_("Undo"), lambda: self._travel(self.history.undo), key="Ctrl+Z")
        self.redo_button = button(_("Redo"), lambda: self._travel(self.history.redo), key="Ctrl+Y")
        QShortcut(QKeySequence("Ctrl+Shift+Z"), self.redo_button).activated.connect(self.redo_button.click)
        copies: dict[str, Callable[[], object]] = {
            _("As a picture"): self._copy,
            _("As text"): self._copy_text,
            _("As a link"): self._copy_link,
        }
        self.copy_button = menu_button(_("Copy"), copies)
        QShortcut(QKeySequence("Ctrl+Shift+C"), self.copy_button).activated.connect(self._copy)
        self.save_button = button(_("Save picture…"), self._save, key="Ctrl+S")
        inputs = self.open_button, self.paste_button, self.grab_button, self.new_button
        return row(
            *inputs, None, self.undo_button, self.redo_button, None, self.copy_button, self.save_button
        )

    @property
    def subject(self) -> Subject | None:
        return self.history.current

    def take_over(self, old: Self) -> None:
        self.history, self.board.selected = old.history, old.board.selected
        if self.subject:
            self._show_subject()

    def paste(self) -> None:
        self._context.data_wanted.emit(QGuiApplication.clipboard().mimeData())

    def load(self, read: Callable[[Job], Subject]) -> None:
        """What is shown stays, if the new one cannot be read."""
        self.banner.hide()
        self._start(lambda job: job.tell(self._take, read(job)), self.banner.error)

    def _open(self) -> None:
        if files := ask_for_files(
            self, self._context.settings, _("Open a screenshot, a position or a replay")
        ):
            self._context.files_wanted.emit(files)

    def _grab(self) -> None:
        self.load(lambda job: from_picture(screen_jobs.whole_screen(job, self._context)))

    def _take(self, subject: Subject) -> None:
        self.board.selected = min(subject.position.doubtful, default=None)
        self.guesses.hide()
        self.board.show_position(subject.position)
        self._edit(subject)
        self.board.setFocus()

    def _edit(self, subject: Subject, kind: str | None = None) -> None:
        self.history.add(subject, kind)
        self._show_subject()

    def _try(self, number: int) -> None:
        if self.subject and self.board.selected:
            self._edit(self.subject.trying(self.board.selected, number))

    def _travel(self, step: Callable[[], None]) -> None:
        step()
        assert self.subject
        if self.board.selected and not is_in_view(self.subject.position, self.board.selected):
            self.board.selected = None
        self.board.show_position(self.subject.position)
        self._show_subject()

    def _show_subject(self) -> None:
        self._views.setCurrentWidget(self.board.scroller)
        for widget in self._side, self._key, self.move_words:
            widget.show()
        self.banner.hide()
        self.guesses.setEnabled(False)
        self._set_report(None)
        self._ask()

    def _choose_guess(self, cell: Cell) -> None:
        self.board.selected = cell
        self._choose_cell()

    def _choose_cell(self) -> None:
        self._ask(self.report if self._complete else None)

    def _ask(self, known: AnalysisReport | None = None) -> None:
        subject, cell = self.subject, self.board.selected
        assert subject
        self.corrections.show_subject(subject, cell)
        self.numbers.setEnabled(False)  # they are still those of another cell

        def answer(job: Job) -> None:
            """The cheap part comes first: an edit must not wait for a proof or a guess."""
            self._context.solver.wait(job)
            found = known or AnalysisReport.of(subject, move=False)
            job.tell(self._show, found.with_why(None), bool(known))
            job.pause()
            found = known or AnalysisReport.of(subject).with_guesses()
            job.pause()
            job.tell(self._show, found.with_why(cell), True)

        self._start(answer, partial(self._show_fault, subject))

    def _show(self, report: AnalysisReport, complete: bool) -> None:
        self._set_report(report)
        found, loss, self._complete = report.examination, report.loss, complete
        self.board.show_position(
            report.subject.position, with_guess_letters(report.marks(), report.guesses or [])
        )
        self._key.show_meanings(report.key())
        self.move_words.setText(report.headline() if complete or loss else _("Looking for the best move…"))
        self._notes.setText("\n".join(map(str, [*report.notes(), counting_note()])))
        if complete:
            solved = found.advice is not None and found.advice.win_chance is not None
            self.guesses.show_guesses(report.guesses or [], solved)
            self.guesses.setEnabled(True)
        if report.why and report.shown_loss:
            self._say(
                _("Before the fatal click: {verdict}").format(verdict=report.why.verdict), report.why.reasons
            )
        elif report.why:
            self._say(report.why.verdict, report.why.reasons, report.numbers or [])
        elif self.board.selected:
            pass  # its reasons follow
        elif loss and loss.reasons:
            self._say(_("Why?"), loss.reasons)
        else:
            self._say(_("Why?"), [_("Click a cell to see why it is safe, a mine or a risk.")])

    def _say(self, verdict: str, reasons: Sequence[str], numbers: Sequence[HiddenNumber] = ()) -> None:
        self.verdict.setText(verdict)
        self.reasons.setText("\n".join(reasons))
        self.numbers.show_numbers(numbers)
        self.numbers.setEnabled(True)

    def _show_fault(self, subject: Subject, error: SweepbotError) -> None:
        clues = error.clues if isinstance(error, ImpossiblePositionError) else []
        marks = dict.fromkeys(subject.position.doubtful, DOUBTFUL) | dict.fromkeys(clues, LIT)
        self.board.show_position(subject.position, marks)
        self.move_words.setText(str(error))
        self._say(_("No answer"), [_("Check the numbers that are ringed, and the mine total.")])
        self.guesses.show_guesses([])
        self._notes.clear()

    def _set_report(self, report: AnalysisReport | None) -> None:
        self.report, self._complete = report, False
        self.copy_button.setEnabled(report is not None)
        self.save_button.setEnabled(report is not None)
        self.undo_button.setEnabled(len(self.history.past) > 1)
        self.redo_button.setEnabled(bool(self.history.undone))

    def _start(self, work: Callable[[Job], None], failed: Callable[[SweepbotError], object]) -> None:
        self._drop_job()
        self._slow.start()
        self._job = self._context.jobs.start(work, failed=failed, ended=self._drop_job)

    def _drop_job(self) -> None:
        if self._job:
            self._job.abandon()
        self._slow.stop()
        self._progress.hide()

    def _picture(self) -> Pixels:
        assert self.report
        return self.report.picture()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setImage(to_image(self._picture()))
        self.banner.note(_("The picture is on the clipboard."))

    def _copy_text(self) -> None:
        assert self.subject
        QGuiApplication.clipboard().setText(position_text(self.subject.position))
        self.banner.note(_("The position is on the clipboard, as text."))

    def _copy_link(self) -> None:
        """Whoever opens it will take its total for certain."""
        assert self.report
        position = self.report.in_play.position
        if position.open_sides or not position.total.is_seen:
            self.banner.error(_("A link holds a whole board and its mine total. Enter the total first."))
            return
        QGuiApplication.clipboard().setText(to_link(position))
        self.banner.note(_("A link is on the clipboard. It opens in JSMinesweeper, and here."))

    def _save(self) -> None:
        picture = self._picture()
        if path := ask_where_to_save(self, self._context.settings, _("Save picture"), "board.png"):
            self._context.save(
                path, lambda: (image_format(path.suffix), encode_image(picture, path.suffix)), self.banner
            )
