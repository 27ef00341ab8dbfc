"""Plots of the chosen games, drawn for the window's size and theme."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea

from bot.app import plot_jobs
from bot.app.jobs import Job, Jobs
from bot.app.plot_jobs import MakeFigure
from bot.app.theme import DARK, LIGHT, is_dark
from bot.app.widgets import label
from bot.support.language import _

_SETTLE_MS = 150  # so that dragging the window's edge does not draw at every step


class GamePlots(QScrollArea):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._make: MakeFigure | None = None
        self.job: Job | None = None
        self._drawn: object = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw)
        self.picture = label(style="faint")
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWidget(self.picture)
        self.picture.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_figure(self, make: MakeFigure) -> None:
        """`make` is called on a job's thread, and only while this is in view."""
        self._make = make
        self._timer.start(0)

    def encoder(self, path: Path) -> Callable[[], tuple[str, bytes]]:
        """For `Context.save`."""
        assert self._make
        return partial(plot_jobs.for_file, self._make, path)

    def showEvent(self, _event: QShowEvent) -> None:
        self._timer.start(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._timer.start(_SETTLE_MS)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self._timer.start(0)

    def _draw(self) -> None:
        if not (self.isVisible() and self._make):
            return
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2, self.height() - 2
        wanted = self._make, DARK if is_dark() else LIGHT, room, self.devicePixelRatioF()
        if wanted == self._drawn:
            return
        if self.job:
            self.job.abandon()
        self._drawn = wanted
        if self.picture.pixmap().isNull():
            self.picture.setText(_("Drawing the plots…"))
        self.job = self._jobs.start(
            lambda _job: plot_jobs.for_window(*wanted),
            lambda error: self.picture.setText(str(error)),
            self._show,
        )

    def _show(self, image: QImage) -> None:
        picture = QPixmap.fromImage(image)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.picture.setPixmap(picture)
