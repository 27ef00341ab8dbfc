"""The patterns that cost a player time, each with an example from her own boards."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from bot.app.board_view import BoardView
from bot.app.log_jobs import SlowSpots
from bot.app.widgets import EmptyState, button, column, label, line_list, panel, row
from bot.report.game.account_names import CAUSES, pause_text
from bot.report.game.review import pause_marks
from bot.report.stats.progress import pace_text, timed_name
from bot.support.language import _

_LIST_LINES = 22  # its width, in lines of text


class GameTimeLost(QStackedWidget):
    move_chosen = Signal(int, int)  # a game's id, and a move's index

    def __init__(self) -> None:
        super().__init__()
        self._found: SlowSpots | None = None
        self.empty, self.spots, self.board = EmptyState(), line_list(_("Time lost")), BoardView()
        self._name, self._pace, self._example = label(style="heading"), label(style="faint"), label()
        self.open_button = button(_("Show in its game"), self._open)
        causes = panel(column(self._name, self.spots, self._pace, grow=self.spots))
        causes.setFixedWidth(_LIST_LINES * self.fontMetrics().height())
        caption = row(self._example, self.open_button, grow=self._example)
        example = column(self.board.scroller, caption, grow=self.board.scroller)
        self._content = panel(row(causes, example, grow=example))
        self.addWidget(self.empty)
        self.addWidget(self._content)
        self.spots.currentRowChanged.connect(self._show_example)
        self.empty.say(_("Timing the latest games…"), "")

    def show_spots(self, found: SlowSpots | None) -> None:
        chosen, self._found = self.spots.currentRow(), found
        self.spots.clear()
        self.setCurrentWidget(self._content if found and found.lost.spots else self.empty)
        if not found:
            self.empty.say(_("No person's game to time"), _("Import replays, or log games with Watch."))
            return
        self.empty.say(_("No pattern is clearly slower than an easy cell"), pace_text(found.lost))
        self._name.setText(timed_name(found.group))
        self._pace.setText(pace_text(found.lost))
        text = _("{cause}: {lost:.2f} s lost a game\n{times:.2f} times a game, {each:.2f} s each")
        for spot in found.lost.spots:
            figures = {"lost": spot.seconds_a_game, "times": spot.times_a_game, "each": spot.seconds_each}
            self.spots.addItem(text.format(cause=CAUSES[spot.cause], **figures))
        self.spots.setCurrentRow(chosen if 0 <= chosen < self.spots.count() else 0)

    def _show_example(self, index: int) -> None:
        if self._found and 0 <= index < len(self._found.examples):
            pause, (position, cell) = self._found.lost.spots[index].example, self._found.examples[index]
            self.board.show_position(position, pause_marks(pause, cell))
            self._example.setText(pause_text(pause))

    def _open(self) -> None:
        assert self._found
        spot = self._found.lost.spots[self.spots.currentRow()]
        self.move_chosen.emit(spot.example_game, spot.example.move)
