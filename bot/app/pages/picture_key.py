"""What the marks on a board mean."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from bot.app.board_view import to_image
from bot.board.position import Position
from bot.report.drawing.board_picture import paint
from bot.report.drawing.marks import Mark

_ICON = 18


class PictureKey(QListWidget):
    """A list, because that can wrap its items into as many lines as the width needs."""

    def __init__(self, meanings: list[tuple[Mark, str]]) -> None:
        super().__init__()
        self.setObjectName("key")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(_ICON, _ICON))
        for mark, words in meanings:
            sample = to_image(paint(Position.covered(1, 1), {(0, 0): mark}, 3 * _ICON))
            self.addItem(QListWidgetItem(QIcon(QPixmap.fromImage(sample)), words))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()
        self.setFixedHeight(self.visualItemRect(self.item(self.count() - 1)).bottom() + 2)
