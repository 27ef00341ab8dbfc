"""Games: the log as a table and as plots, importing and exporting, and the way into one game."""

from pathlib import Path
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QMessageBox, QStackedWidget, QTabBar, QWidget

from bot.app import log_jobs
from bot.app.context import Context
from bot.app.files import ask_for_files, ask_for_folder, ask_where_to_save
from bot.app.jobs import Job
from bot.app.log_jobs import GameList
from bot.app.pages.game_filters import GameFilters
from bot.app.pages.game_following import FollowButton
from bot.app.pages.game_plots import GamePlots
from bot.app.pages.game_stepper import GameStepper
from bot.app.pages.game_table import ROWS_AHEAD, GameTable
from bot.app.widgets import Banner, EmptyState, ProgressStrip, button, card, column, label, panel, row
from bot.games.importer.files import BadFile
from bot.games.importer.session import ImportEvent, ImportProgress
from bot.games.review.reviewed_game import ReviewedGame
from bot.support.errors import SweepbotError
from bot.support.language import _, ngettext

_MOST_BAD_FILES_NAMED = 3


class GamesPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._listing: Job | None = None
        self.importing: Job | None = None
        self._bad_files: list[BadFile] = []
        self.banner, self.progress = Banner(), ProgressStrip()
        self.stepper, self.follow_button = (
            GameStepper(context, self.banner),
            FollowButton(context, self.banner),
        )
        self.filters, self.table, self.plots = GameFilters(), GameTable(context.jobs), GamePlots(context.jobs)
        self.empty, self.summary, self.tabs = EmptyState(), label(style="faint"), QTabBar()
        self._views, self._parts = QStackedWidget(), QStackedWidget()
        for view in self.table, self.plots, self.empty:
            self._views.addWidget(view)
        self.tabs.setDrawBase(False)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.addTab(_("Table"))
        self.tabs.addTab(_("Plots"))
        self.import_button = button(_("Import replays…"), self._choose_files, "primary", "Ctrl+O")
        self._folder_button = button(_("Import a folder…"), self._choose_folder)
        self.export_button = button(_("Export CSV…"), self._export, key="Ctrl+S")
        self.step_button = button(_("Review"), self._step_through_chosen)
        self._forget_button = button(_("Forget"), self._forget)
        tools = row(self.tabs, None, self.import_button, self._folder_button, self.follow_button)
        foot = row(self.summary, self.export_button, self._forget_button, self.step_button, grow=self.summary)
        games = card(self.filters, self._views, foot, grow=self._views)
        self._list = panel(column(tools, games, grow=games))
        self._parts.addWidget(self._list)
        self._parts.addWidget(self.stepper)
        self.setLayout(column(self.banner, self._parts, self.progress, grow=self._parts))
        self.empty.say(_("Opening the log…"), "")
        self._show_view()
        self._connect()

    def _connect(self) -> None:
        self._context.log_changed.connect(self._refresh)
        self.filters.changed.connect(self._refresh)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._refresh)
        self.table.selectionModel().selectionChanged.connect(self._show_view)
        self.table.activated.connect(self._step_through_chosen)
        self.table.rows.failed.connect(self.banner.error)
        self.tabs.currentChanged.connect(self._show_view)
        self.progress.cancelled.connect(self._cancel_import)
        self.stepper.opened.connect(lambda: self._parts.setCurrentWidget(self.stepper))
        self.stepper.closed.connect(self._show_list)
        delete = QShortcut(Qt.Key.Key_Delete, self.table, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._forget_button.click)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()  # another program may have added games

    def import_replays(self, paths: list[Path]) -> None:
        if self.importing:
            self.banner.error(_("An import is still running. Wait for it, or cancel it."))
            return
        self._show_list()
        self._bad_files = []
        self.banner.hide()
        self.progress.show_progress(_("Looking for replays…"))
        self.importing = self._context.jobs.start(
            lambda job: log_jobs.import_replays(job, self._context, paths, self._hear_import),
            self.banner.error,
            self._tell_of_import,
            self._import_ended,
        )

    def step_through(self, game: int | Path | ReviewedGame, move: int = 0) -> None:
        self.banner.hide()
        self.stepper.open_game(game, move)

    def take_over(self, old: Self) -> None:
        self.tabs.setCurrentIndex(old.tabs.currentIndex())
        if old._parts.currentWidget() is old.stepper and old.stepper.game:
            self.step_through(old.stepper.game, old.stepper.player.index)

    def _show_list(self) -> None:
        self._parts.setCurrentWidget(self._list)
        self.table.setFocus()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        selection, order = self.filters.selection, self.table.order

        def work(job: Job) -> None:
            games = GameList(selection, *order)
            job.tell(self._show_games, games, games.rows(0, ROWS_AHEAD))
            job.pause()
            job.tell(self.summary.setText, log_jobs.summary(selection) if games.ids else "")

        if self._listing:
            self._listing.abandon()
        self._listing = self._context.jobs.start(work, self._show_fault)
        self.plots.show_selection(selection)

    def _show_games(self, games: GameList, first_rows: dict[int, list[str]]) -> None:
        self.table.rows.show_games(games, first_rows)
        self.filters.offer(games.players, games.levels)
        if games.players:
            self.empty.say(_("No game passes these filters"), _("Choose others above."))
        elif games.demo_games:
            self.empty.say(
                _("No games of your own yet"), _("Tick “Built-in game” to see those played in it.")
            )
        else:
            advice = _("Games from Play and Watch appear here. You can also import or drop your replays.")
            self.empty.say(_("No games yet"), advice)
        self._show_view()

    def _show_fault(self, error: SweepbotError) -> None:
        self.empty.say(_("The log cannot be read"), str(error))
        self._views.setCurrentWidget(self.empty)

    def _show_view(self) -> None:
        any_games = bool(self.table.rows.ids)
        view = self.plots if self.tabs.currentIndex() else self.table
        self._views.setCurrentWidget(view if any_games else self.empty)
        self.export_button.setEnabled(any_games)
        for each in self.step_button, self._forget_button:
            each.setVisible(self._views.currentWidget() is self.table)
            each.setEnabled(self.table.selectionModel().hasSelection())

    def _step_through_chosen(self) -> None:
        if self.table.currentIndex().isValid():
            self.step_through(self.table.rows.ids[self.table.currentIndex().row()])

    def _choose_files(self) -> None:
        if paths := ask_for_files(self, self._context.settings, _("Import replays")):
            self.import_replays(paths)

    def _choose_folder(self) -> None:
        if paths := ask_for_folder(self, self._context.settings, _("Import a folder of replays")):
            self.import_replays(paths)

    def _hear_import(self, event: ImportEvent) -> None:
        if isinstance(event, BadFile):
            self._bad_files.append(event)
        elif isinstance(event, ImportProgress):
            words = _("Importing replays: {done:,} of {total:,}").format(done=event.done, total=event.total)
            self.progress.show_progress(words, event.done, event.total)

    def _tell_of_import(self, tally: str) -> None:
        causes = [f"{Path(bad.file).name}: {bad.error}" for bad in self._bad_files[:_MOST_BAD_FILES_NAMED]]
        (self.banner.error if causes else self.banner.note)("\n".join([tally, *causes]))

    def _cancel_import(self) -> None:
        if self.importing:
            self.importing.cancel()

    def _import_ended(self) -> None:
        self.importing = None
        self.progress.hide()
        self._refresh()

    def _export(self) -> None:
        if path := ask_where_to_save(self, self._context.settings, _("Export CSV"), "games.csv"):
            selection = self.filters.selection
            self._context.save(path, lambda: ("CSV", log_jobs.export(selection)), self.banner)

    def _forget(self) -> None:
        chosen = self.table.chosen_ids()
        question = ngettext(
            "Take {count:,} game out of the log for good?",
            "Take {count:,} games out of the log for good?",
            len(chosen),
        ).format(count=len(chosen))
        answers = QMessageBox.StandardButton
        if (
            QMessageBox.question(self, "sweepbot", question, answers.Yes | answers.No, answers.No)
            == answers.Yes
        ):
            self._context.jobs.start(
                lambda _job: log_jobs.forget(chosen), self.banner.error, ended=self._refresh
            )
