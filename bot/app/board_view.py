"""The one drawing of a board, fitted to the window, with the numbers of its rows and columns."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from bot.board.position import Position, cells_of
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
    """If it is `selectable`, a click or the arrow keys choose a cell. Only changed cells are redrawn."""

    cell_chosen = Signal(object)
    typed = Signal(str)
    # The cell, or None beside the board; then the Qt.MouseButton. A double click is two presses.
    pressed = Signal(object, object)
    released = Signal(object, object)
    moved = Signal(object)  # the pointer came to another cell, or to none

    def __init__(self, selectable: bool = False) -> None:
        super().__init__()
        self.position: Position | None = None
        self.marks: Mapping[Cell, Mark] = {}
        self.selected: Cell | None = None
        self.hovered: Cell | None = None
        # Draws over the cells, in the widget's coordinates. Call `update` when its drawing changes.
        self.draw_over: Callable[[QPainter], None] | None = None
        self._selectable = selectable
        self._picture: QImage | None = None  # drawn only when it is shown, so that a fast game drops frames
        self._drawn_marks: dict[Cell, Mark] = {}  # the selection among them
        self._stale: set[Cell] = set()
        self.setAccessibleName(_("Board"))
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        if selectable:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.scroller = QScrollArea()  # this is what goes into a layout
        self.scroller.setWidgetResizable(True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setWidget(self)
        self.setObjectName("scrolled")

    def show_position(self, position: Position, marks: Mapping[Cell, Mark] | None = None) -> None:
        before, marks_before = self.position, self._drawn_marks
        self.position, self.marks = position, marks or {}
        self._drawn_marks = dict(self.marks)
        if self.selected and self.selected[0] < position.height and self.selected[1] < position.width:
            self._drawn_marks[self.selected] = overlaid(self.marks.get(self.selected), SELECTED)
        if (
            not before
            or before.tiles.shape != position.tiles.shape
            or before.open_sides
            or position.open_sides
        ):
            self._picture = None
            self.setMinimumSize(
                _LEFT + _SLACK + _SMALLEST_PITCH * position.width,
                _TOP + _SLACK + _SMALLEST_PITCH * position.height,
            )
            self.update()
            return
        changed = set(cells_of(before.tiles != position.tiles))
        changed.update(cell for cell, _mark in marks_before.items() ^ self._drawn_marks.items())
        if changed:
            self._stale |= changed
            rows, cols = zip(*changed, strict=True)
            box = self.box_of((min(rows), min(cols))).united(self.box_of((max(rows), max(cols))))
            self.update(box.toAlignedRect().adjusted(-1, -1, 1, 1))

    def point_at(self, row: float, col: float) -> QPointF:
        """Where a place lies in the widget. It is counted in cells, from the board's top left corner."""
        cells, pitch = self._layout()
        return cells.topLeft() + QPointF(col, row) * pitch

    def centre_of(self, cell: Cell) -> QPointF:
        return self.point_at(cell[0] + 0.5, cell[1] + 0.5)

    def box_of(self, cell: Cell) -> QRectF:
        return QRectF(self.point_at(*cell), self.point_at(cell[0] + 1, cell[1] + 1))

    def cells_box(self) -> QRect:
        """Without the rulers, which are slow to draw."""
        return self._layout()[0].toRect()

    def cell_at(self, point: QPointF) -> Cell | None:
        if self.position is None:
            return None
        cells, pitch = self._layout()
        row, col = floor((point.y() - cells.y()) / pitch), floor((point.x() - cells.x()) / pitch)
        return (row, col) if 0 <= row < self.position.height and 0 <= col < self.position.width else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.position is None:
            return
        cells, pitch = self._layout()
        picture = self._current_picture(self.position, round(pitch * self.devicePixelRatioF()))
        with QPainter(self) as painter:
            painter.drawImage(cells.topLeft(), picture)
            painter.setPen(self.palette().highlight().color() if self.hasFocus() else Qt.GlobalColor.gray)
            painter.drawRect(cells.adjusted(-1, -1, 0, 0))
            if not self.cells_box().adjusted(-2, -2, 2, 2).contains(event.rect()):
                self._draw_numbers(painter, self.position, cells, pitch)
            if self.draw_over:
                self.draw_over(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._hover(self.cell_at(event.position()))
        if self._selectable and self.position and cell:
            self._choose(self.position, *cell)
        self.pressed.emit(cell, event.button())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit(self._hover(self.cell_at(event.position())), event.button())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.cell_at(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.position and (step := _STEPS.get(Qt.Key(event.key()))):
            row, col = np.add(self.selected, step).tolist() if self.selected else (0, 0)
            self._choose(self.position, row, col)
        elif event.text().isprintable() and event.text():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def _hover(self, cell: Cell | None) -> Cell | None:
        if cell != self.hovered:
            self.hovered = cell
            self.moved.emit(cell)
        return cell

    def _current_picture(self, position: Position, pixels: int) -> QImage:
        if self._picture is None or self._picture.width() != pixels * position.width:
            whole = to_image(paint(position, self._drawn_marks, pixels))
            self._picture = whole.convertToFormat(QImage.Format.Format_RGB32)
        elif self._stale:
            self._picture.setDevicePixelRatio(1)
            with QPainter(self._picture) as painter:
                for row, col in self._stale:
                    image = _cell_image(
                        position.tiles.item(row, col), self._drawn_marks.get((row, col)), pixels
                    )
                    painter.drawImage(col * pixels, row * pixels, image)
        self._stale.clear()
        self._picture.setDevicePixelRatio(self.devicePixelRatioF())
        return self._picture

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
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(col + 1))
        for row in range(0, position.height, every):
            place = QRectF(cells.x() - _LEFT, self.centre_of((row, 0)).y() - _TOP / 2, _LEFT - 5, _TOP)
            painter.drawText(place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(row + 1))


@lru_cache(maxsize=1024)
def _cell_image(tile: int, mark: Mark | None, pixels: int) -> QImage:
    picture = paint(Position([[tile]]), {(0, 0): mark} if mark else None, pixels)
    return to_image(picture).convertToFormat(QImage.Format.Format_RGB32)


def to_image(picture: Pixels) -> QImage:
    bgr = np.ascontiguousarray(picture[..., :3])
    return QImage(bgr.data, bgr.shape[1], bgr.shape[0], bgr.strides[0], QImage.Format.Format_BGR888).copy()


def from_image(image: QImage) -> Pixels:
    bgr = image.convertToFormat(QImage.Format.Format_BGR888)
    rows = np.frombuffer(bgr.constBits(), np.uint8).reshape(bgr.height(), bgr.bytesPerLine())
    return rows[:, : 3 * bgr.width()].reshape(bgr.height(), bgr.width(), 3).copy()
