"""Practice: a board to play on, drills, and the progress that they bring."""

from typing import Self

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from bot.app import practice_jobs
from bot.app.context import Context
from bot.app.pages.drills import DrillsView
from bot.app.pages.practice_board import PracticeBoard
from bot.app.pages.progress_table import ProgressView
from bot.app.widgets import Banner, choice, column, row, tab_bar
from bot.games.review.reviewed_game import ReviewedGame
from bot.practice.recorded_game import RecordedGame
from bot.support.language import _


class PracticePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.banner = context, Banner()
        self.game, self.drills = PracticeBoard(context, self.banner), DrillsView(context, self.banner)
        self.progress = ProgressView(context, self.banner)
        self._views, self.tabs = QStackedWidget(), tab_bar()
        views = {_("Board"): self.game, _("Drills"): self.drills, _("Progress"): self.progress}
        for name, view in views.items():
            self._views.addWidget(view)
            self.tabs.addTab(name)
        self.tabs.currentChanged.connect(self._turn_to)
        self.whose = choice({"": _("All players")})
        self.whose.setAccessibleName(_("Player"))
        self.whose.currentIndexChanged.connect(self._choose_player)
        tools = row(self.tabs, None, self.whose)
        self.setLayout(column(self.banner, tools, self._views, grow=self._views))
        self._turn_to(0)

    def retry(self, game: ReviewedGame, move: int) -> None:
        self.tabs.setCurrentIndex(0)
        self.game.begin(RecordedGame.retry(game, move))

    def take_over(self, old: Self) -> None:
        self.game.take_over(old.game)
        self.tabs.setCurrentIndex(old.tabs.currentIndex())

    def showEvent(self, _event: QShowEvent) -> None:
        self._find_players()

    def _turn_to(self, index: int) -> None:
        self._views.setCurrentIndex(index)
        self.whose.setVisible(index > 0)
        self._find_players()

    def _find_players(self) -> None:
        if self.whose.isVisible():
            self._context.jobs.start(
                lambda _job: practice_jobs.people(), self.banner.error, self._list_players
            )

    def _list_players(self, names: list[str]) -> None:
        with QSignalBlocker(self.whose):
            for name in names:
                if self.whose.findData(name) < 0:
                    self.whose.addItem(name, name)
        self.whose.setCurrentIndex(max(self.whose.findData(self._context.settings.get("drills_of", "")), 0))

    def _choose_player(self) -> None:
        self._context.settings.set("drills_of", player := self.whose.currentData())
        self.drills.choose_player(player or None)
        self.progress.choose_player(player or None)
