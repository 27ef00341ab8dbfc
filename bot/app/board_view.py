"""The one drawing of a board, fitted to the window, with the numbers of its rows and columns."""

from collections.abc import Mapping
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from bot.board.position import Position
from bot.board.rules import Cell
from bot.report.drawing.board_picture import paint
from bot.report.drawing.marks import SELECTED, Mark, overlaid
from bot.support.images import Pixels
from bot.support.language import _

_SMALLEST_PITCH, _LARGEST_PITCH = 8, 48  # logical pixels; a board that needs smaller cells scrolls
_LEFT, _TOP, _SLACK = 24, 18, 3  # margins
_LABEL_PIXELS = 10
_STEPS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}


class BoardView(QWidget):
    """If it is `selectable`, a click or the arrow keys choose a cell."""

    cell_chosen = Signal(object)
    typed = Signal(str)

    def __init__(self, selectable: bool = False) -> None:
        super().__init__()
        self.position: Position | None = None
        self.marks: Mapping[Cell, Mark] = {}
        self.selected: Cell | None = None
        self._selectable = selectable
        self._picture: QImage | None = None  # drawn only when it is shown, so that a fast game drops frames
        self.setAccessibleName(_("Board"))
        if selectable:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.scroller = QScrollArea()  # this is what goes into a layout
        self.scroller.setWidgetResizable(True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setWidget(self)
        self.setObjectName("scrolled")

    def show_position(self, position: Position, marks: Mapping[Cell, Mark] | None = None) -> None:
        self.position, self.marks, self._picture = position, marks or {}, None
        self.setMinimumSize(
            _LEFT + _SLACK + _SMALLEST_PITCH * position.width,
            _TOP + _SLACK + _SMALLEST_PITCH * position.height,
        )
        self.update()

    def centre_of(self, cell: Cell) -> QPointF:
        cells, pitch = self._layout()
        return cells.topLeft() + QPointF(cell[1] + 0.5, cell[0] + 0.5) * pitch

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.position is None:
            return
        cells, pitch = self._layout()
        pixels = round(pitch * self.devicePixelRatioF())
        if self._picture is None or self._picture.width() != pixels * self.position.width:
            marks = dict(self.marks)
            if self.selected:
                marks[self.selected] = overlaid(marks.get(self.selected), SELECTED)
            self._picture = to_image(paint(self.position, marks, pixels))
        self._picture.setDevicePixelRatio(self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.drawImage(cells.topLeft(), self._picture)
            painter.setPen(self.palette().highlight().color() if self.hasFocus() else Qt.GlobalColor.gray)
            painter.drawRect(cells.adjusted(-1, -1, 0, 0))
            self._draw_numbers(painter, self.position, cells, pitch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._selectable and self.position:
            cells, pitch = self._layout()
            if cells.contains(event.position()):
                offset = (event.position() - cells.topLeft()) / pitch
                self._choose(self.position, int(offset.y()), int(offset.x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.position and (step := _STEPS.get(Qt.Key(event.key()))):
            row, col = np.add(self.selected, step).tolist() if self.selected else (0, 0)
            self._choose(self.position, row, col)
        elif event.text().isprintable() and event.text():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def _choose(self, position: Position, row: int, col: int) -> None:
        self.selected = min(max(row, 0), position.height - 1), min(max(col, 0), position.width - 1)
        self.show_position(position, self.marks)
        self.scroller.ensureVisible(*self.centre_of(self.selected).toPoint().toTuple())
        self.cell_chosen.emit(self.selected)

    def _layout(self) -> tuple[QRectF, float]:
        """The cells' box and their pitch, both on whole pixels of the screen."""
        assert self.position
        across, down, scale = self.position.width, self.position.height, self.devicePixelRatioF()
        width, height = self.width() - _LEFT - _SLACK, self.height() - _TOP - _SLACK
        pitch = max(int(min(width / across, height / down, _LARGEST_PITCH) * scale), 1) / scale
        x, y = _LEFT + (width - across * pitch) / 2, _TOP + (height - down * pitch) / 2
        return QRectF(round(x * scale) / scale, round(y * scale) / scale, across * pitch, down * pitch), pitch

    def _draw_numbers(self, painter: QPainter, position: Position, cells: QRectF, pitch: float) -> None:
        font = painter.font()
        font.setPixelSize(_LABEL_PIXELS)
        painter.setFont(font)
        painter.setPen(self.palette().placeholderText().color())
        every = ceil((painter.fontMetrics().horizontalAdvance(str(position.width)) + 3) / pitch)
        for col in range(0, position.width, every):
            place = QRectF(self.centre_of((0, col)).x() - _LEFT / 2, cells.y() - _TOP, _LEFT, _TOP)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(col))
        for row in range(0, position.height, every):
            place = QRectF(cells.x() - _LEFT, self.centre_of((row, 0)).y() - _TOP / 2, _LEFT - 5, _TOP)
            painter.drawText(place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(row))


def to_image(picture: Pixels) -> QImage:
    bgr = np.ascontiguousarray(picture[..., :3])
    return QImage(bgr.data, bgr.shape[1], bgr.shape[0], bgr.strides[0], QImage.Format.Format_BGR888).copy()


def from_image(image: QImage) -> Pixels:
    bgr = image.convertToFormat(QImage.Format.Format_BGR888)
    rows = np.frombuffer(bgr.constBits(), np.uint8).reshape(bgr.height(), bgr.bytesPerLine())
    return rows[:, : 3 * bgr.width()].reshape(bgr.height(), bgr.width(), 3).copy()
