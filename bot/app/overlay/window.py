"""The overlay's window: on top, cut to the shape of its marks, and deaf to the mouse and the keyboard."""

import os
import signal
import sys
import threading
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection

import numpy as np
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QBitmap,
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QImage,
    QPainter,
    QPaintEvent,
    QRasterWindow,
    QRegion,
)

from bot.app.overlay.marks import COLOURS, Drawing, OverlayMark, sprite

_SMALLEST_TEXT, _LARGEST_TEXT = 13, 28  # pixels
# Windows can always show a see-through window. X11 may have no compositor, so there it is cut to shape.
_SEE_THROUGH = sys.platform == "win32"
_CAPTION_ROOM = 200, 60  # beside, and above and below, the area that is read


class OverlayWindow(QRasterWindow):
    received = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setTitle("sweepbot overlay")
        self.setFlags(
            Qt.WindowType.Tool
            | Qt.WindowType.FramelessWindowHint
            | Qt.WindowType.NoDropShadowWindowHint
            | Qt.WindowType.WindowStaysOnTopHint
            | Qt.WindowType.X11BypassWindowManagerHint
            | Qt.WindowType.WindowTransparentForInput
            | Qt.WindowType.WindowDoesNotAcceptFocus
        )
        if _SEE_THROUGH:
            (surface := self.format()).setAlphaBufferSize(8)
            self.setFormat(surface)
        self.create()
        self._picture = QImage()
        self.received.connect(self._show)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(0, 0, self._picture)

    def _show(self, drawing: Drawing) -> None:
        if not drawing.marks:  # an empty mask would show the whole window
            self.hide()
            return
        across, down = _CAPTION_ROOM
        frame = QRect(*drawing.area).adjusted(-across, -down, across, down)
        self._picture = _picture_of(drawing, frame)
        self.setGeometry(frame)
        if not _SEE_THROUGH:
            self.setMask(QRegion(QBitmap.fromImage(self._picture.createAlphaMask())))
        self.show()
        self.raise_()
        self.update()


def _picture_of(drawing: Drawing, frame: QRect) -> QImage:
    picture = QImage(frame.size(), QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.translate(-frame.topLeft())
        for box, mark in drawing.marks.items():
            painter.drawImage(box.x, box.y, _image_of(mark, box.width))
        if drawing.caption:
            _draw_caption(painter, drawing.caption, QRect(*drawing.area), next(iter(drawing.marks)).width)
    return picture


def _draw_caption(painter: QPainter, caption: str, area: QRect, cell_side: int) -> None:
    """Under the area that is read, or over it at the foot of the screen, with the mark that it explains."""
    size = min(max(cell_side * 3 // 4, _SMALLEST_TEXT), _LARGEST_TEXT)
    font = QFont()
    font.setPixelSize(size)
    font.setBold(True)
    label = QRect(0, 0, QFontMetrics(font).horizontalAdvance(caption) + 3 * size, 2 * size)
    label.moveCenter(area.center())
    label.moveTop(area.bottom() + 3)
    screen = QGuiApplication.screenAt(area.center())
    if screen and label.bottom() > screen.availableGeometry().bottom():
        label.moveBottom(area.top() - 3)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#1f2329"))
    painter.drawRoundedRect(label, size / 3, size / 3)
    painter.drawImage(
        label.x() + size // 2, label.y() + size // 3, _image_of(OverlayMark.GUESS, size * 4 // 3)
    )
    painter.setFont(font)
    painter.setPen(QColor("white"))
    painter.drawText(label.adjusted(size * 9 // 4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, caption)


@lru_cache(maxsize=32)
def _image_of(mark: OverlayMark, side: int) -> QImage:
    pixels, parts = np.zeros((side, side), np.uint32), sprite(mark, side)
    pixels[parts.stroke], pixels[parts.outline] = (QColor(name).rgba() for name in COLOURS[mark])
    return QImage(pixels.data, side, side, QImage.Format.Format_ARGB32).copy()


def show_drawings(connection: Connection) -> None:
    """The whole of the overlay's process: say that it is ready, then draw until the connection closes."""
    from bot.app.qt import start_qt

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the watcher, which then ends us
    for variable in "QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS":
        os.environ.pop(variable, None)
    os.environ["QT_ENABLE_HIGHDPI_SCALING"] = "0"
    application = start_qt(connection.send)
    window = OverlayWindow()

    def receive() -> None:
        with suppress(EOFError, OSError):
            while True:
                drawing = connection.recv()
                if not connection.poll():  # else it is out of date already
                    window.received.emit(drawing)
        os._exit(0)  # nothing is left to save, and the marks must go at once

    connection.send(None)
    threading.Thread(target=receive, daemon=True).start()
    application.exec()
