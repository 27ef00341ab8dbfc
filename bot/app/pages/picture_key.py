"""What the marks on a board mean."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from bot.app.board_view import to_image
from bot.board.position import Position, Tile
from bot.report.drawing.board_picture import paint
from bot.report.drawing.marks import Mark

_ICON, _DRAWN = 18, 66  # pixels: drawn large, for screens that scale


def tile_icon(tile: int, mark: Mark | None = None) -> QIcon:
    return QIcon(QPixmap.fromImage(to_image(paint(Position([[tile]]), mark and {(0, 0): mark}, _DRAWN))))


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
        self.show_meanings(meanings)

    def show_meanings(self, meanings: list[tuple[Mark, str]]) -> None:
        self.clear()
        for mark, words in meanings:
            self.addItem(QListWidgetItem(tile_icon(1 if mark.ring else Tile.COVERED, mark), words))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.doItemsLayout()
        self.setFixedHeight(self.visualItemRect(self.item(self.count() - 1)).bottom() + 2)
