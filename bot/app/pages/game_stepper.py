"""Stepping through one game, move by move or from guess to guess."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from bot.app.board_view import BoardView
from bot.app.pages.picture_key import PictureKey
from bot.app.widgets import button, card, column, label, line_list, row, side_panel
from bot.board.playback import position_before
from bot.games.review.reviewed_game import ReviewedGame
from bot.report.drawing.marks import LIT, MINED, MOVE, SAFE
from bot.report.game.lessons import Lesson
from bot.report.game.summary import count_text, guess_text, loss_text, result_text, setting_text
from bot.support.language import _, sentences


class GameStepper(QWidget):
    closed = Signal()
    analysis_wanted = Signal(object)  # the position in view

    def __init__(self) -> None:
        super().__init__()
        self.game: ReviewedGame | None = None
        self._lessons: dict[int, Lesson] = {}  # by move; they arrive one by one
        self._guess_moves: list[int] = []
        self.board, self.guesses = BoardView(), line_list(_("Guesses"))
        self._setting, self._result = label(style="faint"), label()
        self.title, self.lesson = label(style="heading"), label()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(_("Move"))
        self.slider.valueChanged.connect(self._show_move)
        self.guesses.currentRowChanged.connect(self._go_to_guess)
        self.previous_button = button(_("Previous guess"), lambda: self._jump(-1), key="PgUp")
        self.next_button = button(_("Next guess"), lambda: self._jump(1), key="PgDown")
        analyse = button(_("Analyse this position"), lambda: self.analysis_wanted.emit(self.board.position))
        key = PictureKey(
            [(MOVE, _("Next click")), (SAFE, _("Was safe")), (LIT, _("Proves it")), (MINED, _("Known mine"))]
        )
        controls = row(self.previous_button, self.slider, self.next_button, grow=self.slider)
        stage = card(self.board.scroller, key, controls, grow=self.board.scroller)
        guesses = card(self._result, self.guesses, grow=self.guesses)
        body = row(stage, side_panel(card(self.title, self.lesson), guesses, grow=guesses), grow=stage)
        tools = row(
            button(_("Back to the list"), self.closed.emit, key="Esc"),
            self._setting,
            analyse,
            grow=self._setting,
        )
        self.setLayout(column(tools, body, grow=body))

    def show_game(self, game: ReviewedGame) -> None:
        self.game, self._lessons, self._guess_moves = game, {}, [guess.move for guess in game.guesses]
        self._setting.setText(setting_text(game.record))
        self._result.setText(sentences(result_text(game), count_text(game), loss_text(game)))
        with QSignalBlocker(self.guesses), QSignalBlocker(self.slider):
            self.guesses.clear()
            self.guesses.addItems([guess_text(count, guess) for count, guess in enumerate(game.guesses, 1)])
            self.slider.setRange(0, len(game.record.moves))
            self.slider.setValue(0)
        self._show_move()
        self.slider.setFocus()

    def add_lesson(self, lesson: Lesson) -> None:
        self._lessons[lesson.guess.move] = lesson
        if lesson.guess.move == self.slider.value():
            self._show_move()

    def _jump(self, direction: int) -> None:
        ahead = [
            move for move in self._guess_moves[::direction] if (move - self.slider.value()) * direction > 0
        ]
        if ahead:
            self.slider.setValue(ahead[0])

    def _go_to_guess(self, index: int) -> None:
        if index >= 0:
            self.slider.setValue(self._guess_moves[index])

    def _show_move(self) -> None:
        assert self.game
        record, index, guesses = self.game.record, self.slider.value(), self._guess_moves
        position = position_before(record, index)
        if index == len(record.moves):
            self.board.show_position(position)
            self.title.setText(_("The end of the game"))
            self.lesson.setText(sentences(result_text(self.game), loss_text(self.game)))
        else:
            move, lesson = record.moves[index], self._lessons.get(index)
            self.board.show_position(position, lesson.marks() if lesson else {move.cell: MOVE})
            title = _("Move {number} of {count}, at {seconds:.2f} s")
            self.title.setText(title.format(number=index + 1, count=len(record.moves), seconds=move.seconds))
            how = _("Step with the arrow keys. Page Down jumps to the next guess.")
            self.lesson.setText(sentences(lesson.title, lesson.text) if lesson else how)
        with QSignalBlocker(self.guesses):
            self.guesses.setCurrentRow(guesses.index(index) if index in guesses else -1)
        self.previous_button.setEnabled(any(move < index for move in guesses))
        self.next_button.setEnabled(any(move > index for move in guesses))
