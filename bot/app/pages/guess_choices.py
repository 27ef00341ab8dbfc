"""What to try next: the best guesses side by side, and the numbers that the chosen cell may show."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from bot.app.pages.picture_key import tile_icon
from bot.app.widgets import button, column, label, row
from bot.board.position import LARGEST_NUMBER
from bot.board.rules import Cell
from bot.report.analysis.guesses import ComparedGuess
from bot.report.drawing.marks import Mark, overlaid
from bot.report.words import percent
from bot.solver.explain.numbers_under import HiddenNumber
from bot.support.language import _, cell_name, ngettext

_LETTERS = ascii_uppercase[:4]
_RIVAL = 86, 180, 233
_CARD_LINES = 7
_NUMBERS_IN_A_ROW = 3


def with_guess_letters(marks: dict[Cell, Mark], guesses: Sequence[ComparedGuess]) -> dict[Cell, Mark]:
    """A letter takes the place of its cell's chance, which the card gives. The move keeps its colour."""
    return marks | {
        guess.cell: overlaid(marks.get(guess.cell), Mark(text=letter, plate=_RIVAL if letter > "A" else None))
        for letter, guess in zip(_LETTERS, guesses, strict=False)
    }


class GuessCard(QFrame):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("choice")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title, self.figures, self.reason = label(style="heading"), label(), label(style="faint")
        layout = column(self.title, self.figures, self.reason, None)
        layout.setContentsMargins(8, 6, 8, 6)
        layout.setSpacing(2)
        self.setLayout(layout)

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self.clicked.emit()


class BestGuesses(QWidget):
    chosen = Signal(object)  # a cell

    def __init__(self) -> None:
        super().__init__()
        self._cells: list[Cell] = []
        self.cards = [GuessCard() for _letter in _LETTERS]
        for place, card in enumerate(self.cards):
            card.clicked.connect(lambda place=place: self.chosen.emit(self._cells[place]))
        self.setLayout(row(*self.cards))
        self.hide()

    def show_guesses(self, guesses: Sequence[ComparedGuess], solved: bool = False) -> None:
        """Once the endgame is `solved`, a score is the chance of winning."""
        self._cells = [guess.cell for guess in guesses]
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(guesses))
        for letter, card, guess in zip(_LETTERS, self.cards, guesses, strict=False):
            figures = [_("{chance} safe").format(chance=percent(guess.safety))]
            if solved and guess.score is not None:
                figures.append(_("{chance} to win").format(chance=percent(guess.score)))
            elif guess.progress is not None:
                figures.append(_("{chance} to prove more").format(chance=percent(guess.progress)))
            card.title.setText(f"{letter}  {cell_name(guess.cell)}")
            card.figures.setText("\n".join(figures))
            card.reason.setText(guess.reason)
        if guesses:  # its room is kept when there are none, so that the board stays put under the mouse
            self.setMinimumHeight(max(self.minimumHeight(), _CARD_LINES * self.fontMetrics().lineSpacing()))
            self.show()


class NumberChoices(QWidget):
    tried = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = [button("", partial(self.tried.emit, n), "key") for n in range(LARGEST_NUMBER + 1)]
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        for number, key in enumerate(self.buttons):
            key.setParent(self)
            key.setIcon(tile_icon(number))
        for place in range(_NUMBERS_IN_A_ROW):
            self._grid.setColumnStretch(place, 1)
        self.setLayout(column(label(_("What it may show. Click to try one:"), "faint"), self._grid))
        self.hide()

    def show_numbers(self, numbers: Sequence[HiddenNumber]) -> None:
        for key in self.buttons:
            self._grid.removeWidget(key)
            key.hide()
        for place, (number, chance, proves) in enumerate(numbers):
            key = self.buttons[number]
            key.setText(percent(chance))
            tip = ngettext(
                "A {number} proves {count} more cell safe.",
                "A {number} proves {count} more cells safe.",
                proves,
            )
            key.setToolTip(tip.format(number=number, count=proves))
            key.setAccessibleName(f"{number}: {percent(chance)}")
            self._grid.addWidget(key, *divmod(place, _NUMBERS_IN_A_ROW))
            key.show()
        self.setVisible(bool(numbers))
