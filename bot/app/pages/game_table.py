"""The log as a table that opens and scrolls at once, however long it is."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from bot.app.jobs import Job, Jobs
from bot.app.log_jobs import GameList
from bot.report.stats.game_list import GAME_COLUMNS
from bot.support.language import _

Index = QModelIndex | QPersistentModelIndex
ROWS_AHEAD = 100  # read on either side of those in view
_MOST_ROWS_KEPT = 5000
_ROWS_MEASURED, _MOST_CHARACTERS = 30, 19
_TEXT, _ALIGNMENT = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.TextAlignmentRole)
_ALIGNMENTS = [
    int(
        (Qt.AlignmentFlag.AlignRight if each.is_figure else Qt.AlignmentFlag.AlignLeft)
        | Qt.AlignmentFlag.AlignVCenter
    )
    for each in GAME_COLUMNS
]


class GameTableModel(QAbstractTableModel):
    failed = Signal(object)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._games: GameList | None = None
        self.ids: list[int] = []
        self._texts: dict[int, list[str]] = {}
        self._reading: Job | None = None

    def show_games(self, games: GameList, first_rows: dict[int, list[str]]) -> None:
        if self._reading:
            self._reading.abandon()
        self.beginResetModel()
        self._games, self.ids, self._texts, self._reading = games, games.ids, first_rows, None
        self.endResetModel()

    def rowCount(self, _parent: Index | None = None) -> int:
        return len(self.ids)

    def columnCount(self, _parent: Index | None = None) -> int:
        return len(GAME_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        return {_TEXT: str(GAME_COLUMNS[section].heading), _ALIGNMENT: _ALIGNMENTS[section]}.get(role)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role == _ALIGNMENT:
            return _ALIGNMENTS[index.column()]
        if role != _TEXT:
            return None
        if (texts := self._texts.get(self.ids[index.row()])) is None:
            self._read_around(index.row())
        return texts[index.column()] if texts else None

    def _read_around(self, row: int) -> None:
        if self._reading is None and (games := self._games):
            start, count = max(row - ROWS_AHEAD, 0), 2 * ROWS_AHEAD
            self._reading = self._jobs.start(
                lambda _job: games.rows(start, count), self.failed.emit, partial(self._take, start, count)
            )

    def _take(self, start: int, count: int, texts: dict[int, list[str]]) -> None:
        if len(self._texts) > _MOST_ROWS_KEPT:
            self._texts.clear()
        self._texts |= {game_id: texts.get(game_id, []) for game_id in self.ids[start : start + count]}
        self._reading = None
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.ids) - 1, len(GAME_COLUMNS) - 1))


class GameTable(QTableView):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.rows = GameTableModel(jobs)
        self.setModel(self.rows)
        self.setAccessibleName(_("Games"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(1, Qt.SortOrder.DescendingOrder)
        self.rows.modelReset.connect(self._fit_columns)

    @property
    def order(self) -> tuple[str, bool]:
        """The field to sort by, and whether downwards."""
        header = self.horizontalHeader()
        descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        return GAME_COLUMNS[header.sortIndicatorSection()].field, descending

    def _fit_columns(self) -> None:
        """One long name must not push the other columns out of view."""
        metrics = self.fontMetrics()
        for place, column in enumerate(GAME_COLUMNS):
            heading = metrics.horizontalAdvance(column.heading) + 3 * metrics.height() // 2
            widest = metrics.horizontalAdvance("0" * _MOST_CHARACTERS)
            self.setColumnWidth(place, min(max(self.sizeHintForColumn(place), heading), widest))

    def chosen_ids(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        return [game_id for span in spans for game_id in self.rows.ids[span.top() : span.bottom() + 1]]
