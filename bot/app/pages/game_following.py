"""Following a replay folder: each game that is saved there is logged, in this run and in later ones."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from bot.app import log_jobs
from bot.app.context import Context
from bot.app.files import ask_for_folder
from bot.app.jobs import Job
from bot.app.widgets import Banner
from bot.games.importer.files import BadFile
from bot.games.importer.session import GameImported, ImportEvent
from bot.report.stats.game_list import game_line
from bot.report.words import printable
from bot.support.errors import SweepbotError
from bot.support.language import _, ngettext, sentences

SETTING = "followed_folder"


class FollowButton(QPushButton):
    def __init__(self, context: Context, banner: Banner) -> None:
        super().__init__()
        self._context, self._banner = context, banner
        self.job: Job | None = None
        self._added: list[GameImported] = []  # in the lot of files in hand
        self._bad: BadFile | None = None
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._switch)
        self._show_state()
        if folder := context.settings.get(SETTING, ""):
            self._start(Path(folder))

    def follow(self, folder: Path | None) -> None:
        """None stops it."""
        self._stop()
        self._context.settings.set(SETTING, str(folder or ""))
        self._context.settings.save()
        if folder:
            note = _("Following {folder}. Each replay that is saved there is logged while sweepbot is open.")
            self._banner.note(note.format(folder=printable(str(folder))))
            self._start(folder)

    def _switch(self) -> None:
        self._show_state()
        if self.job:
            self._banner.hide()
            self.follow(None)
        elif folders := ask_for_folder(self, self._context.settings, _("Follow a folder of replays")):
            self.follow(folders[0])

    def _start(self, folder: Path) -> None:
        self.job = self._context.jobs.start(
            lambda job: log_jobs.follow_folder(job, self._context, folder, self._hear),
            self._fail,
            ended=self._stop,
        )
        self._show_state()

    def _stop(self) -> None:
        if self.job:
            self.job.abandon()
        self.job, self._added, self._bad = None, [], None
        self._show_state()

    def _fail(self, error: SweepbotError) -> None:
        self._banner.error(sentences(_("The folder is no longer followed."), error))

    def _show_state(self) -> None:
        self.setChecked(self.job is not None)
        self.setText(_("Stop following") if self.job else _("Follow a folder…"))

    def _hear(self, event: ImportEvent) -> None:
        if isinstance(event, GameImported):
            self._added += [event] if event.new else []
        elif isinstance(event, BadFile):
            self._bad = event
        elif event.done == event.total:
            self._tell()

    def _tell(self) -> None:
        added, bad, self._added, self._bad = self._added, self._bad, [], None
        news = ngettext("{count:,} game was added.", "{count:,} games were added.", len(added))
        told = news.format(count=len(added)) if added else None
        if len(added) == 1:
            told = _("Logged {game}").format(game=game_line(added[0].game))
        if bad:
            self._banner.error(sentences(told, f"{printable(Path(bad.file).name)}: {bad.error}"))
        elif told:
            self._banner.note(told)
        if added:
            self._context.log_changed.emit()
