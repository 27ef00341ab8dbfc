"""The pages together, and which of them takes what the user hands over."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from bot.analysis.subject import Subject, from_file, from_picture, from_text
from bot.app.board_view import from_image
from bot.app.context import Context
from bot.app.pages.analyse import AnalysePage
from bot.app.pages.games import GamesPage
from bot.app.pages.play import PlayPage
from bot.app.pages.practice import PracticePage
from bot.app.pages.watch import WatchPage
from bot.board.position import Position
from bot.games.importer.files import ZIP_SUFFIX, is_replay
from bot.games.review.reviewed_game import ReviewedGame
from bot.support.language import _


class Pages:
    def __init__(self, context: Context, turn_to: Callable[[QWidget], None]) -> None:
        self._context, self._turn_to = context, turn_to
        self.play, self.watch = PlayPage(context), WatchPage(context)
        self.analyse, self.games = AnalysePage(context), GamesPage(context)
        self.practice = PracticePage(context)
        self.in_order: list[QWidget] = [self.play, self.watch, self.analyse, self.games, self.practice]
        context.game_wanted.connect(self._step_through)
        context.files_wanted.connect(self.open)
        self.games.stepper.analysis_wanted.connect(self._analyse_position)
        self.games.stepper.retry_wanted.connect(self._retry)
        context.data_wanted.connect(self.take)

    def take(self, data: QMimeData) -> None:
        """What was pasted or dropped."""
        if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open(files)
            return
        self._turn_to(self.analyse)
        if data.hasImage() and not (image := data.imageData()).isNull():
            picture = from_image(image)
            self.analyse.load(lambda _job: from_picture(picture))
        elif text := data.text().strip():
            self.analyse.load(lambda _job: from_text(text))
        else:
            self.analyse.banner.error(
                _("There is nothing to paste. Copy a screenshot, a position or a link.")
            )

    def open(self, files: list[Path]) -> None:
        """Folders, zips and several replays are imported. One file is analysed."""
        if (
            files[0].is_dir()
            or files[0].suffix.lower() == ZIP_SUFFIX
            or (len(files) > 1 and any(map(is_replay, files)))
        ):
            self._turn_to(self.games)
            self.games.import_replays(files)
        elif is_replay(files[0]):
            self._step_through(files[0])
        else:
            self._turn_to(self.analyse)
            self._context.analysed_file = files[0]
            self.analyse.load(lambda _job: from_file(files[0]))

    def _analyse_position(self, position: Position) -> None:
        self._turn_to(self.analyse)
        self.analyse.load(lambda _job: Subject(position))

    def _retry(self, game: ReviewedGame, move: int) -> None:
        self._turn_to(self.practice)
        self.practice.retry(game, move)

    def _step_through(self, game: int | Path) -> None:
        self._turn_to(self.games)
        self.games.step_through(game)
