"""Asking for the size of an empty board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

from bot.app.widgets import column, form, menu_button, number
from bot.board.position import Position
from bot.board.rules import MAX_SIDE, BoardSpec, Level
from bot.support.language import _


def new_board_button(page: QWidget, take: Callable[[Position], None]) -> QPushButton:
    def make(spec: BoardSpec) -> None:
        take(Position.covered(spec.width, spec.height, spec.mines))

    names = {Level.BEGINNER: _("Beginner"), Level.INTERMEDIATE: _("Intermediate"), Level.EXPERT: _("Expert")}
    choices: dict[str, Callable[[], object]] = {
        name: partial(make, each.spec) for each, name in names.items()
    }
    return menu_button(_("New board"), choices | {_("Another size…"): lambda: _ask_size(page, take)})


def _ask_size(page: QWidget, take: Callable[[Position], None]) -> None:
    dialog = QDialog(page)
    dialog.setWindowTitle(_("New board"))
    width, height, mines = number(1, MAX_SIDE), number(1, MAX_SIDE), number(0, 0, _("Automatic"))
    for side in width, height:
        side.valueChanged.connect(lambda: mines.setMaximum(width.value() * height.value()))
        side.setValue(10)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    layout = column(form({_("Width"): width, _("Height"): height, _("Mine total"): mines}), buttons)
    layout.setContentsMargins(12, 12, 12, 12)
    dialog.setLayout(layout)
    if dialog.exec():
        take(Position.covered(width.value(), height.value(), mines.value() or None))
    dialog.deleteLater()
