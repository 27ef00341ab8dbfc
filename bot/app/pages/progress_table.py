"""A player's time on each pattern, week by week."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QStackedWidget, QTableWidget, QTableWidgetItem, QWidget

from bot.app import practice_jobs
from bot.app.context import Context
from bot.app.jobs import Job
from bot.app.widgets import Banner, EmptyState, card, column, label
from bot.board.patterns import Pattern
from bot.practice.progress import GAMES_A_WEEK, Week
from bot.report.game.summary import PATTERNS
from bot.support.language import _


class ProgressView(QWidget):
    def __init__(self, context: Context, banner: Banner) -> None:
        super().__init__()
        self._context, self._banner = context, banner
        self._player: str | None = context.settings.get("drills_of", "") or None
        self._job: Job | None = None
        self.table, self._empty, self._views = QTableWidget(), EmptyState(), QStackedWidget()
        self.table.setAccessibleName(_("Progress"))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setShowGrid(False)
        self.table.setAlternatingRowColors(True)
        self.table.verticalHeader().hide()
        key = _(
            "Median seconds in the week that begins on each date, and in brackets how often. Drills count "
            "right answers. Games count thinking, without the mouse's travel, in each week's last {count}."
        )
        self._filled = card(self.table, label(key.format(count=GAMES_A_WEEK), "faint"), grow=self.table)
        self._views.addWidget(card(self._empty))
        self._views.addWidget(self._filled)
        self._empty.say(_("Your time on each pattern"), _("Play games or answer drills, and it shows here."))
        self.setLayout(column(self._views))

    def choose_player(self, player: str | None) -> None:
        self._player = player
        if self.isVisible():
            self._load()

    def showEvent(self, _event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self._job:
            self._job.abandon()
        player = self._player
        self._job = self._context.jobs.start(
            lambda job: practice_jobs.progress(job, self._context, player), self._banner.error, self._show
        )

    def _show(self, weeks: list[Week]) -> None:
        places = {_("Drills"): [week.drills for week in weeks], _("Games"): [week.games for week in weeks]}
        lines = [
            [PATTERNS[pattern], place]
            + [
                f"{week[pattern].seconds:.2f} ({week[pattern].times})" if pattern in week else "–"
                for week in times
            ]
            for pattern in Pattern
            for place, times in places.items()
            if any(pattern in week for week in times)
        ]
        self._views.setCurrentIndex(bool(lines))
        self.table.setRowCount(len(lines))
        self.table.setColumnCount(2 + len(weeks))
        self.table.setHorizontalHeaderLabels([_("Pattern"), "", *(f"{week.monday:%m-%d}" for week in weeks)])
        for row, line in enumerate(lines):
            for col, text in enumerate(line):
                self.table.setItem(row, col, item := QTableWidgetItem(text))
                if col > 1:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for col in 0, 1:
            header.setSectionResizeMode(col, QHeaderView.ResizeMode.ResizeToContents)
