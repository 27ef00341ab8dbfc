"""The row of controls that chooses games from the log."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from bot.app.widgets import choice, row
from bot.board.record import Result
from bot.games.log.selection import Selection
from bot.report.game.summary import MODES, RESULTS, level_text
from bot.report.words import printable
from bot.support.language import _


class GameFilters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.player, self.level = choice({"": _("All players")}), choice({"": _("All levels")})
        self.result = choice(
            {"": _("All results"), **{str(result): word for result, word in RESULTS.items()}}
        )
        self.mode = choice({**{str(mode): word for mode, word in MODES.items()}, "": _("All modes")})
        self.mode.setToolTip(_("Games under other rules are kept apart"))
        self.needless, self.demo = QCheckBox(_("Needless guess")), QCheckBox(_("Built-in game"))
        self.needless.setToolTip(_("Only games with a guess that playing on would have settled"))
        self.demo.setToolTip(_("The games that sweepbot played in its own game, which are kept apart"))
        boxes = self.player, self.level, self.result, self.mode
        for box in boxes:
            box.setAccessibleName(box.itemText(0))
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(9)
            box.activated.connect(self.changed)
        self.mode.setAccessibleName(_("Mode"))
        for check in self.needless, self.demo:
            check.toggled.connect(self.changed)
        self.setLayout(row(*boxes, self.needless, self.demo, None))

    @property
    def selection(self) -> Selection:
        result = self.result.currentData()
        return Selection(
            level=self.level.currentData() or None,
            player=self.player.currentData() or None,
            demo=self.demo.isChecked(),
            result=Result(result) if result else None,
            needless=self.needless.isChecked(),
            mode=self.mode.currentData() or None,
        )

    def offer(self, players: list[str], levels: list[str]) -> None:
        _offer(self.player, players, printable)
        _offer(self.level, levels, level_text)


def _offer(box: QComboBox, names: list[str], words_for: Callable[[str], str]) -> None:
    """The chosen name stays, even if it has no games any more."""
    chosen = box.currentData()
    while box.count() > 1:
        box.removeItem(box.count() - 1)
    for name in dict.fromkeys(filter(None, [*names, chosen])):
        box.addItem(words_for(name), name)
    box.setCurrentIndex(box.findData(chosen))
