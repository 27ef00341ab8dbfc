"""Analyse: one position, its answer, and correcting it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedWidget, QWidget

from bot.analysis.subject import Subject, from_picture
from bot.app import screen_jobs
from bot.app.board_view import BoardView, to_image
from bot.app.context import Context
from bot.app.files import ask_for_files, ask_where_to_save
from bot.app.jobs import Job
from bot.app.pages.corrections import Corrections
from bot.app.pages.picture_key import PictureKey
from bot.app.widgets import Banner, EmptyState, ProgressStrip, button, card, column, label, row, side_panel
from bot.report.analysis.board import examined_marks, picture_key
from bot.report.analysis.findings import move_text
from bot.report.analysis.report import AnalysisReport
from bot.report.drawing.marks import DOUBTFUL, LIT
from bot.solver.explain.contradictions import ImpossiblePositionError
from bot.support.errors import SweepbotError
from bot.support.images import Pixels, encode_image, image_format
from bot.support.language import _

_PATIENCE_MS = 400  # quicker work needs no progress bar


class AnalysePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._job: Job | None = None
        self.subject: Subject | None = None
        self.report: AnalysisReport | None = None
        self._complete = False  # whether the report has its move

        self.banner, self._progress, self.board = Banner(), ProgressStrip(), BoardView(selectable=True)
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._slow.timeout.connect(lambda: self._progress.show_progress(_("Working…")))
        self._progress.cancelled.connect(self._drop_job)
        self.corrections = Corrections()
        self.corrections.edited.connect(self._edit)
        self.board.cell_chosen.connect(self._choose_cell)
        self.board.typed.connect(self.corrections.type_tile)
        self.move_words, self._notes = label(style="heading"), label(style="faint")
        self.move_words.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the board stays put
        self.move_words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict, self.reasons = label(style="heading"), label()
        for words in self.move_words, self._notes, self.verdict, self.reasons:
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._key = PictureKey(picture_key())

        self.open_button = button(_("Open…"), self._open, key="Ctrl+O")
        self.paste_button = button(_("Paste"), self.paste)
        self.grab_button = button(_("Grab the screen"), self._grab, key="Ctrl+G")
        self.copy_button = button(_("Copy picture"), self._copy, key="Ctrl+Shift+C")
        self.save_button = button(_("Save picture…"), self._save, key="Ctrl+S")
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
            card(self.verdict, self.reasons),
            card(label(_("What the answer rests on"), "heading"), self._notes),
            None,
        )
        stage = card(self.move_words, self._views, self._key, grow=self._views)
        tools = row(
            self.open_button, self.paste_button, self.grab_button, None, self.copy_button, self.save_button
        )
        body = row(stage, self._side, grow=stage)
        self.setLayout(column(tools, self.banner, body, self._progress, grow=body))
        for widget in self._side, self._key, self.move_words:
            widget.hide()
        self._set_report(None)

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
        self.corrections.original = subject
        self.board.show_position(subject.position)
        self._views.setCurrentWidget(self.board.scroller)
        for widget in self._side, self._key, self.move_words:
            widget.show()
        self.board.setFocus()
        self._edit(subject)

    def _edit(self, subject: Subject) -> None:
        self.subject = subject
        self._set_report(None)
        self._ask()

    def _choose_cell(self) -> None:
        self._ask(self.report if self._complete else None)

    def _ask(self, known: AnalysisReport | None = None) -> None:
        subject, cell = self.subject, self.board.selected
        assert subject
        self.corrections.show_subject(subject, cell)

        def answer(job: Job) -> None:
            """The cheap part comes first: an edit must not wait for a proof or a guess."""
            self._context.solver.wait(job)
            found = known or AnalysisReport.of(subject, move=False)
            job.tell(self._show, found.with_why(None), bool(known))
            job.pause()
            found = known or AnalysisReport.of(subject)
            job.pause()
            job.tell(self._show, found.with_why(cell), True)

        self._start(answer, partial(self._show_fault, subject))

    def _show(self, report: AnalysisReport, complete: bool) -> None:
        self._set_report(report)
        subject, found, reasons, self._complete = report.subject, report.examination, report.why, complete
        marks = examined_marks(found, why=reasons)
        self.board.show_position(subject.position, marks)
        self.move_words.setText(move_text(found) if complete else _("Looking for the best move…"))
        self._notes.setText("\n".join(report.notes()))
        if reasons:
            self.verdict.setText(reasons.verdict)
            self.reasons.setText("\n".join(reasons.reasons))
        elif not self.board.selected:
            self.verdict.setText(_("Why?"))
            self.reasons.setText(_("Click a cell to see why it is safe, a mine or a risk."))

    def _show_fault(self, subject: Subject, error: SweepbotError) -> None:
        clues = error.clues if isinstance(error, ImpossiblePositionError) else []
        marks = dict.fromkeys(subject.position.doubtful, DOUBTFUL) | dict.fromkeys(clues, LIT)
        self.board.show_position(subject.position, marks)
        self.move_words.setText(str(error))
        self.verdict.setText(_("No answer"))
        self.reasons.setText(_("Check the numbers that are ringed, and the mine total."))
        self._notes.clear()

    def _set_report(self, report: AnalysisReport | None) -> None:
        self.report, self._complete = report, False
        self.copy_button.setEnabled(report is not None)
        self.save_button.setEnabled(report is not None)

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

    def _save(self) -> None:
        picture = self._picture()
        if path := ask_where_to_save(self, self._context.settings, _("Save picture"), "board.png"):
            self._context.save(
                path, lambda: (image_format(path.suffix), encode_image(picture, path.suffix)), self.banner
            )
