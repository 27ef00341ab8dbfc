"""Games: the log as a table, as bests and as plots; importing and exporting, and the way into one game."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Self, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QMessageBox, QStackedWidget, QWidget

from bot.app import log_jobs, plot_jobs
from bot.app.context import Context
from bot.app.files import ask_for_files, ask_for_folder, ask_where_to_save
from bot.app.jobs import Job
from bot.app.log_jobs import GameList
from bot.app.pages.game_bests import GameBests
from bot.app.pages.game_filters import GameFilters
from bot.app.pages.game_following import FollowButton
from bot.app.pages.game_plots import GamePlots
from bot.app.pages.game_stepper import GameStepper
from bot.app.pages.game_table import ROWS_AHEAD, GameTable
from bot.app.pages.game_time_lost import GameTimeLost
from bot.app.widgets import (
    Banner,
    EmptyState,
    ProgressStrip,
    button,
    card,
    choice,
    column,
    label,
    panel,
    row,
    tab_bar,
)
from bot.games.importer.files import BadFile
from bot.games.importer.session import ImportEvent, ImportProgress
from bot.games.progress import Wins
from bot.games.review.reviewed_game import ReviewedGame
from bot.report.stats.progress import TREND_FIGURES
from bot.support.errors import SweepbotError
from bot.support.language import _, ngettext

Found = TypeVar("Found")

_MOST_BAD_FILES_NAMED = 3


class GamesPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._listing: Job | None = None
        self.importing: Job | None = None
        self._bad_files: list[BadFile] = []
        self._wins: Callable[[], list[Wins]] = list  # among the chosen games; read once, on a job's thread
        self.banner, self.progress = Banner(), ProgressStrip()
        self.stepper, self.follow_button = (
            GameStepper(context, self.banner),
            FollowButton(context, self.banner),
        )
        self.filters, self.table = GameFilters(), GameTable(context.jobs)
        self.bests, self.time_lost = GameBests(), GameTimeLost()
        self.trends, self.plots = GamePlots(context.jobs), GamePlots(context.jobs)
        self.empty, self.summary, self.tabs = EmptyState(), label(style="faint"), tab_bar()
        self._views, self._parts = QStackedWidget(), QStackedWidget()
        self._filled: dict[QWidget, Job] = {}  # the views that have, or are getting, the chosen games
        views = self.table, self.bests, self.trends, self.time_lost, self.plots
        names = _("Table"), _("Bests"), _("Trends"), _("Time lost"), _("Results")
        for view, name in zip(views, names, strict=True):
            self._views.addWidget(view)
            self.tabs.addTab(name)
        self._views.addWidget(self.empty)
        self.import_button = button(_("Import replays…"), self._choose_files, "primary", "Ctrl+O")
        self._folder_button = button(_("Import a folder…"), self._choose_folder)
        self.export_button = button(_("Export CSV…"), self._export, key="Ctrl+S")
        self.save_button = button(_("Save the plots…"), self._save_plots, key="Ctrl+S")
        self.step_button = button(_("Review"), self._step_through_chosen)
        self._forget_button = button(_("Forget"), self._forget)
        self.figure = choice({field: TREND_FIGURES[field][0] for field in list(TREND_FIGURES)[2:]})
        self.figure.setAccessibleName(_("Figures"))
        tools = row(self.tabs, None, self.import_button, self._folder_button, self.follow_button)
        for_table = self.export_button, self._forget_button, self.step_button
        foot = row(self.summary, self.figure, self.save_button, *for_table, grow=self.summary)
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
        self.figure.activated.connect(self._show_trends)
        self.bests.game_chosen.connect(self.step_through)
        self.time_lost.move_chosen.connect(self.step_through)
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
        (self.tabs if self.tabs.currentIndex() else self.table).setFocus()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        selection, order = self.filters.selection, self.table.order

        def work(job: Job) -> None:
            games = GameList(selection, *order)
            job.tell(self._show_games, games, games.rows(0, ROWS_AHEAD))
            job.pause()
            job.tell(self.summary.setText, log_jobs.summary(selection) if games.ids else "")
            if games.ids:
                plot_jobs.load()

        if self._listing:
            self._listing.abandon()
        self._listing = self._context.jobs.start(work, self._show_fault)
        while self._filled:
            self._filled.popitem()[1].abandon()
        self.plots.show_figure(partial(plot_jobs.results, selection))
        self._wins = cache(partial(log_jobs.wins, selection))
        self._show_trends()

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
        self._views.setCurrentIndex(self.tabs.currentIndex() if self.table.rows.ids else self.tabs.count())
        view, selection, context = self._views.currentWidget(), self.filters.selection, self._context
        self.figure.setVisible(view is self.trends)
        self.save_button.setVisible(isinstance(view, GamePlots))
        self.export_button.setVisible(view is self.table)
        for each in self.step_button, self._forget_button:
            each.setVisible(view is self.table)
            each.setEnabled(self.table.selectionModel().hasSelection())
        if view is self.bests:
            self._fill(view, lambda _job: self._wins(), self.bests.show_wins)
        elif view is self.time_lost:
            self._fill(
                view, lambda job: log_jobs.slow_spots(job, context, selection), self.time_lost.show_spots
            )

    def _fill(self, view: QWidget, work: Callable[[Job], Found], show: Callable[[Found], None]) -> None:
        if view not in self._filled:
            self._filled[view] = self._context.jobs.start(work, self.banner.error, show)

    def _show_trends(self) -> None:
        self.trends.show_figure(partial(plot_jobs.trends, self._wins, self.figure.currentData()))

    def _save_plots(self) -> None:
        view = self._views.currentWidget()
        assert isinstance(view, GamePlots)
        name = "trends.png" if view is self.trends else "results.png"
        if path := ask_where_to_save(self, self._context.settings, _("Save the plots"), name):
            self._context.save(path, view.encoder(path), self.banner)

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
