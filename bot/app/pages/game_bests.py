"""Personal bests, by level and with flagging and no-flag games apart. A click on one opens its game."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from bot.games.log.selection import local_time
from bot.games.progress import BEST_FIGURES, Wins
from bot.report.stats.progress import best_headings, best_row
from bot.support.language import _

_MOST_GROUPS = 200


class GameBests(QTableWidget):
    game_chosen = Signal(int)

    def __init__(self) -> None:
        headings = best_headings()
        super().__init__(0, len(headings))
        self.setAccessibleName(_("Personal bests"))
        self.setHorizontalHeaderLabels(headings)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(0, 20 * self.fontMetrics().height())
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def show_wins(self, groups: list[Wins]) -> None:
        rows = [(wins, bests) for wins in groups[:_MOST_GROUPS] for bests in wins.bests()]
        self.setRowCount(len(rows))
        for row, (wins, bests) in enumerate(rows):
            items = list(map(QTableWidgetItem, best_row(wins, bests)))
            for item, name in zip(items[-len(BEST_FIGURES) :], BEST_FIGURES, strict=True):
                if best := bests.figures.get(name):
                    (font := self.font()).setUnderline(True)
                    item.setFont(font)
                    item.setData(Qt.ItemDataRole.UserRole, best.game)
                    item.setToolTip(local_time(best.started))
            for column, item in enumerate(items):
                self.setItem(row, column, item)

    def _choose(self, item: QTableWidgetItem) -> None:
        if game := item.data(Qt.ItemDataRole.UserRole):
            self.game_chosen.emit(game)
