"""What the pages share."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from bot.app.jobs import Jobs
from bot.app.placement import Placement
from bot.app.settings import Settings
from bot.app.solver_bar import SolverBar
from bot.app.widgets import Banner
from bot.support.language import _
from bot.support.outputs import kept_text, write_output


class Context(QObject):
    log_changed = Signal()
    game_wanted = Signal(int)  # a game's number in the log, to step through
    files_wanted = Signal(list)  # paths, each for the page that suits it
    data_wanted = Signal(object)  # from the clipboard, likewise

    def __init__(self, settings: Settings, window: QWidget) -> None:
        super().__init__(window)
        self.settings = settings
        self.jobs = Jobs()
        self.solver = SolverBar(self.jobs, window)
        self.placement = Placement(window)
        self.screen_in_use = False  # a watch would log the bot's games as the person's
        self.analysed_file: Path | None = None  # an input, which nothing is saved over

    def save(self, path: Path, encode: Callable[[], tuple[str, bytes]], banner: Banner) -> None:
        """`encode` gives the file's kind and content, on a job's thread."""
        saved = _("Saved as {path}").format(path=path)
        inputs = [self.analysed_file] if self.analysed_file else []
        self.jobs.start(
            lambda _job: write_output(path, *encode(), inputs),
            banner.error,
            lambda kept: banner.note(f"{saved}\n{kept_text(kept)}" if kept else saved),
        )
