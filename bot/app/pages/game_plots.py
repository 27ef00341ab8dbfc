"""The plots of `stats`, drawn for the window's width and theme."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea

from bot.app import log_jobs
from bot.app.jobs import Job, Jobs
from bot.app.theme import DARK, LIGHT, is_dark
from bot.app.widgets import label
from bot.games.log.selection import Selection
from bot.support.language import _

_SETTLE_MS = 150  # so that dragging the window's edge does not draw at every step


class GamePlots(QScrollArea):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._selection = jobs, Selection()
        self._job: Job | None = None
        self._drawn: object = None
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._draw)
        self.picture = label(style="faint")
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.picture.setAutoFillBackground(False)
        self.setWidget(self.picture)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_selection(self, selection: Selection) -> None:
        self._selection, self._drawn = selection, None
        self._timer.start()

    def showEvent(self, _event: QShowEvent) -> None:
        self._timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._timer.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self._timer.start()

    def _draw(self) -> None:
        room = self.width() - 2 * self.verticalScrollBar().sizeHint().width()
        wanted = self._selection, DARK if is_dark() else LIGHT, round(room * self.devicePixelRatioF())
        if not self.isVisible() or wanted == self._drawn:
            return
        if self._job:
            self._job.abandon()
        self._drawn = wanted
        self.picture.setText(_("Drawing the plots…"))
        self._job = self._jobs.start(
            lambda _job: log_jobs.plots(*wanted), lambda error: self.picture.setText(str(error)), self._show
        )

    def _show(self, png: bytes) -> None:
        picture = QPixmap()
        picture.loadFromData(png)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.picture.setPixmap(picture)
