"""Keeping the app's window off the game."""

import platform
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from bot.app.jobs import Job
from bot.support.geometry import Box

_CLEARANCE, _SETTLE_MS = 12, 200
_VANISH_SECONDS = 0.5  # a window fades out, and those behind it repaint


class Placement(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)
        self._game: Box | None = None
        self._window = window
        self._minimised = False
        self._before_shrinking: QByteArray | None = None

    def keep_off(self, game: Box) -> None:
        """Move beside `game`, which is in the desktop's pixels. With no room there, go to the taskbar."""
        self._game = game
        window, taken = self._window, _logical(game).adjusted(*[-_CLEARANCE] * 2, *[_CLEARANCE] * 2)
        frame = window.frameGeometry()
        if window.isMinimized() or not frame.intersects(taken):
            return
        border = frame.size() - window.size()
        desktops = [screen.availableGeometry() for screen in QGuiApplication.screens()]
        place = place_beside(taken, frame, window.minimumSizeHint() + border, desktops)
        if place is None:
            self._minimised = True
            window.showMinimized()
            return
        if place.size() != frame.size():
            self._before_shrinking = self._before_shrinking or window.saveGeometry()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(place.size() - border)
        window.move(place.topLeft())

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """A message can make the window grow, and the system then pushes it back over the game."""
        if self._game and event.type() is QEvent.Type.Resize:
            QTimer.singleShot(_SETTLE_MS, self, self._keep_off_again)
        return False

    def _keep_off_again(self) -> None:
        if self._game:
            self.keep_off(self._game)

    def come_back(self) -> None:
        self._game = None
        if self._minimised:
            self._minimised = False
            self._window.showNormal()
        if self._before_shrinking:
            self._window.restoreGeometry(self._before_shrinking)
            self._before_shrinking = None

    @contextmanager
    def out_of_sight(self, job: Job) -> Iterator[None]:
        """On a job's thread: the screen without this window."""
        job.ask(self._window.hide)
        try:
            job.pause(_VANISH_SECONDS)
            yield
        finally:
            job.ask(self._window.show)


def place_beside(taken: QRect, frame: QRect, smallest: QSize, desktops: list[QRect]) -> QRect | None:
    """The place for `frame` that shrinks it least, and then moves it least."""
    places = []
    for desktop in desktops:
        left, right, above, below = (QRect(desktop) for _side in range(4))
        left.setRight(min(desktop.right(), taken.left() - 1))
        right.setLeft(max(desktop.left(), taken.right() + 1))
        above.setBottom(min(desktop.bottom(), taken.top() - 1))
        below.setTop(max(desktop.top(), taken.bottom() + 1))
        for room in left, right, above, below:
            if room.width() >= smallest.width() and room.height() >= smallest.height():
                size = frame.size().boundedTo(room.size())
                x = min(max(frame.x(), room.x()), room.x() + room.width() - size.width())
                y = min(max(frame.y(), room.y()), room.y() + room.height() - size.height())
                places.append(QRect(QPoint(x, y), size))
    return min(
        places,
        key=lambda place: (
            -place.width() * place.height(),
            (place.topLeft() - frame.topLeft()).manhattanLength(),
        ),
        default=None,
    )


def _logical(box: Box) -> QRect:
    """Qt scales each screen about its own top left corner. On macOS our boxes are in points, as Qt's are."""
    if platform.system() == "Darwin":
        return QRect(*box)
    for screen in QGuiApplication.screens():
        corner, scale = screen.geometry().topLeft(), screen.devicePixelRatio()
        rect = QRect(corner + (QPoint(box.x, box.y) - corner) / scale, QSize(box.width, box.height) / scale)
        if screen.geometry().contains(rect.center()):
            return rect
    return QRect(*box)
