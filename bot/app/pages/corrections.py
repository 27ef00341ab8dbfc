"""The controls that correct a cell, the mine total and the open sides."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLabel

from bot.analysis.subject import Subject
from bot.app.board_view import to_image
from bot.app.pages.picture_key import tile_icon
from bot.app.widgets import button, column, form, label, number, row
from bot.board.position import LARGEST_NUMBER, SYMBOLS, Tile
from bot.board.rules import Cell, Side
from bot.board.total import TotalSource
from bot.report.analysis.findings import SIDE_NAMES
from bot.support.language import _

_TILES = *range(LARGEST_NUMBER + 1), Tile.COVERED, Tile.FLAG, Tile.MINE, Tile.EXPLODED, Tile.WRONG_FLAG
_KEYS_IN_A_ROW = 7
_ICON, _AS_SEEN = 22, 32  # pixels


class Corrections(QFrame):
    edited = Signal(object)  # the corrected subject
    total_edited = Signal(object)  # likewise, at each digit

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self._subject: Subject | None = None
        self._cell: Cell | None = None
        self._title, self._as_seen = label(style="heading"), QLabel()
        self._title.setMinimumHeight(_AS_SEEN)
        self._as_seen.setToolTip(_("This cell in the screenshot"))
        names = {Tile.COVERED: _("Covered"), Tile.FLAG: _("Flag"), Tile.MINE: _("Mine")}
        names |= {Tile.EXPLODED: _("The fatal click"), Tile.WRONG_FLAG: _("Wrong flag")}
        keys = QGridLayout()
        keys.setSpacing(4)
        self.tile_buttons = {tile: button("", partial(self._set_tile, tile), "key") for tile in _TILES}
        for place, (tile, key) in enumerate(self.tile_buttons.items()):
            key.setIcon(tile_icon(tile))
            key.setIconSize(QSize(_ICON, _ICON))
            key.setCheckable(True)
            key.setAccessibleName(name := names.get(tile, str(tile)))
            key.setToolTip(_("{name}: type {key} on the board").format(name=name, key=SYMBOLS[tile]))
            keys.addWidget(key, *divmod(place, _KEYS_IN_A_ROW))
        self.total = number(0, 0, _("Automatic"))
        self.total.valueChanged.connect(self._set_total)
        self.sides = {side: QCheckBox(SIDE_NAMES[side]) for side in Side}
        sides = QGridLayout()
        sides.setSpacing(4)
        for place, box in enumerate(self.sides.values()):
            box.clicked.connect(self._set_sides)
            sides.addWidget(box, *divmod(place, 2))
        layout = column(
            row(self._title, self._as_seen, grow=self._title),
            keys,
            form({_("Mine total"): self.total}),
            label(_("The board may go on beyond:")),
            sides,
        )
        layout.setContentsMargins(12, 8, 12, 12)
        self.setLayout(layout)

    def show_subject(self, subject: Subject, cell: Cell | None) -> None:
        self._subject, self._cell, position = subject, cell, subject.position
        self._title.setText(
            _("Correct {cell}").format(cell=cell) if cell else _("Click a cell to correct it")
        )
        for tile, key in self.tile_buttons.items():
            key.setEnabled(cell is not None)
            key.setChecked(cell is not None and position.tiles.item(cell) == tile)
        self._as_seen.setPixmap(self._cut_out(cell))
        given = position.mines if position.total.source is TotalSource.GIVEN else None
        with QSignalBlocker(self.total):
            self.total.setMaximum(position.tiles.size)
            if self.total.value() != (given or 0):  # or it would disturb the typing
                self.total.setValue(given or 0)
        for side, box in self.sides.items():
            box.setChecked(side in position.open_sides)

    def type_tile(self, symbol: str) -> None:
        if (tile := SYMBOLS.find(symbol.upper())) >= 0:
            self._set_tile(tile)

    def _cut_out(self, cell: Cell | None) -> QPixmap:
        if not (cell and self._subject and self._subject.screenshot):
            return QPixmap()
        picture, cells = self._subject.screenshot
        image = to_image(picture[cells.box_of(cell).slices])
        side = round(_AS_SEEN * self.devicePixelRatioF())
        image = image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(self.devicePixelRatioF())
        return QPixmap.fromImage(image)

    def _set_tile(self, tile: int) -> None:
        if self._subject and self._cell:
            self.edited.emit(self._subject.with_tile(self._cell, tile))

    def _set_total(self, mines: int) -> None:
        if self._subject:
            self.total_edited.emit(self._subject.with_mines(mines or None))

    def _set_sides(self) -> None:
        if self._subject:
            self.edited.emit(
                self._subject.with_open_sides(s for s, box in self.sides.items() if box.isChecked())
            )
