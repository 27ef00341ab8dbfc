"""Beside the player: a game's moments, and where its seconds and clicks went."""

from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from bot.app.pages.game_timeline import moment_icon
from bot.app.theme import DARK, LIGHT, is_dark
from bot.app.widgets import button, column, label, line_list, row, scrolling, tab_bar
from bot.report.game.review import GameReview, Moment, MomentKind, Row
from bot.report.game.summary import count_text, result_text
from bot.support.language import _, sentences

_PADDING = 5


class Bars(QWidget):
    """A line for each row: its name and its figure, over a bar."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._line = round(1.45 * self.fontMetrics().height())
        self.setMouseTracking(True)

    def show_rows(self, rows: list[Row]) -> None:
        self.rows = rows
        self.setAccessibleDescription("; ".join(f"{each.name} {each.text}" for each in rows))
        self.setFixedHeight(self._line * len(rows))
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = int(event.position().y() // self._line)
        self.setToolTip(self.rows[index].meaning if 0 <= index < len(self.rows) else "")

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, most = DARK if is_dark() else LIGHT, max((each.amount for each in self.rows), default=0)
        with QPainter(self) as painter:
            for index, each in enumerate(self.rows):
                box = QRectF(0, index * self._line + 1, self.width(), self._line - 2)
                if each.amount:
                    bar = box.adjusted(0, 0, (box.width() - 2) * (each.amount / most - 1), 0)
                    painter.fillRect(bar, QColor(colours.error_tint if each.wasted else colours.tint))
                box.adjust(_PADDING, 0, -_PADDING, 0)
                painter.setPen(QColor(colours.error if each.wasted else colours.text))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, each.name)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, each.text)


class GameAccounts(QFrame):
    move_chosen = Signal(int)
    efficient_wanted = Signal()
    best_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._icons = {kind: moment_icon(kind) for kind in MomentKind}
        self.moments, self.costliest = line_list(_("Moments")), line_list(_("Costliest moments"))
        for lines in self.moments, self.costliest:
            lines.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            lines.itemClicked.connect(self._choose)
            lines.currentItemChanged.connect(self._choose)
        self.costliest.setMinimumHeight(6 * self.fontMetrics().height())
        self.seconds, self.clicks, self.rivals, self.figures = Bars(), Bars(), Bars(), Bars()
        self._result, self._costliest_title = label(), label(_("Costliest moments"), "heading")
        self.efficient_button = button(_("Efficient style"), self.efficient_wanted.emit)
        self.best_button = button(_("Fewest clicks"), self.best_wanted.emit)
        self._watch = label(_("Watch this board played in fewer clicks:"), "faint")
        rivals = label(_("Clicks for this board"), "heading"), self.rivals, self._watch
        pages = {
            _("Moments"): column(self._result, self.moments, grow=self.moments),
            _("Seconds"): column(self.seconds, self._costliest_title, self.costliest, grow=self.costliest),
            _("Clicks"): column(self.clicks, *rivals, row(self.efficient_button, self.best_button), None),
            _("Figures"): column(self.figures, None),
        }
        self.tabs, stack = tab_bar(), QStackedWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 8px 4px 6px; }")
        for name, page in pages.items():
            page.setSpacing(6)
            index = self.tabs.addTab(name)
            self.tabs.setTabToolTip(index, key := str(index + 1))
            QShortcut(QKeySequence(key), self).activated.connect(partial(self.tabs.setCurrentIndex, index))
            stack.addWidget(scrolling(page))
        self.tabs.currentChanged.connect(stack.setCurrentIndex)
        layout = column(self.tabs, stack, grow=stack)
        layout.setContentsMargins(12, 2, 12, 12)
        self.setObjectName("card")
        self.setLayout(layout)

    def show_review(self, review: GameReview) -> None:
        self._result.setText(sentences(result_text(review.game), count_text(review.game)))
        self.show_moments(review)
        self._fill(self.costliest, review, review.costliest)
        self._costliest_title.setVisible(bool(review.costliest))
        self.seconds.show_rows(review.seconds_rows())
        self.clicks.show_rows(review.click_rows())
        self.figures.show_rows(review.figure_rows())
        self.show_rivals([], can_watch=False)

    def show_moments(self, review: GameReview) -> None:
        self._fill(self.moments, review, review.listed_moments())

    def show_rivals(self, rows: list[Row], can_watch: bool) -> None:
        self.rivals.show_rows(rows)
        for each in self._watch, self.efficient_button, self.best_button:
            each.setVisible(can_watch)

    def point_to(self, move: int) -> None:
        for lines in self.moments, self.costliest:
            moves = [lines.item(place).data(Qt.ItemDataRole.UserRole) for place in range(lines.count())]
            if lines.currentRow() < 0 or moves[lines.currentRow()] != move:
                with QSignalBlocker(lines):
                    lines.setCurrentRow(moves.index(move) if move in moves else -1)

    def _fill(self, lines: QListWidget, review: GameReview, moments: list[Moment]) -> None:
        with QSignalBlocker(lines):
            lines.clear()
            for moment in moments:
                when = _("{seconds:.1f} s").format(seconds=review.game.record.moves[moment.move].seconds)
                item = QListWidgetItem(self._icons[moment.kind], f"{when} · {moment.line}", lines)
                item.setData(Qt.ItemDataRole.UserRole, moment.move)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.move_chosen.emit(item.data(Qt.ItemDataRole.UserRole))
