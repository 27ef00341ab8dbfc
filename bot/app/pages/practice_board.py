"""A board to play on, with hints in steps. Its games are reviewed and logged."""

from functools import partial
from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from bot.app import practice_jobs
from bot.app.board_view import BoardView
from bot.app.context import Context
from bot.app.jobs import Job
from bot.app.widgets import (
    Banner,
    button,
    card,
    choice,
    form,
    label,
    number,
    panel,
    remember,
    row,
    side_panel,
)
from bot.board.layout import Layout
from bot.board.mouse_buttons import MouseButton, MouseButtons, pressed_down
from bot.board.position import LARGEST_NUMBER, Position
from bot.board.record import BOT, Action, Mode
from bot.board.rules import MAX_SIDE, BoardSpec, Cell, Level, Status
from bot.games.review.reviewed_game import ReviewedGame
from bot.practice.recorded_game import RecordedGame
from bot.report.analysis.hint_steps import HintStep
from bot.report.game.summary import count_text, loss_text, result_text
from bot.support.language import _, sentences
from bot.watch.session import default_player

_BUTTONS = {
    Qt.MouseButton.LeftButton: MouseButton.LEFT,
    Qt.MouseButton.MiddleButton: MouseButton.MIDDLE,
    Qt.MouseButton.RightButton: MouseButton.RIGHT,
}
_TICK_MS = 100
_CUSTOM = "custom"


class PracticeBoard(QWidget):
    def __init__(self, context: Context, banner: Banner) -> None:
        super().__init__()
        self._context, self._banner = context, banner
        self.played = RecordedGame(Level.BEGINNER.spec, Mode.STANDARD)
        self.log_id: int | None = None
        self._mouse, self._last_cell = MouseButtons(), (0, 0)
        self._job: Job | None = None  # dealing, or working out a hint
        self._hint: list[HintStep] = []
        self._steps_shown = 0

        self.board = BoardView()
        self.board.pressed.connect(self._press)
        self.board.released.connect(self._release)
        self.board.moved.connect(lambda: self._show_board())
        self._counter, self._time = label(style="title", wrap=False), label(style="title", wrap=False)
        self._time.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._show_time)
        self.new_button = button(_("New game"), self.new_game, "primary", "F2")
        top = row(self._counter, self.new_button, self._time)
        top.setStretch(0, 1)
        top.setStretch(2, 1)
        stage = card(top, self.board.scroller, grow=self.board.scroller)

        self._title, self.words = label(style="heading"), label()
        self.hint_button = button(_("Hint"), self._hint_further, key="F1")
        self.review_button = button(_("Open the review"), lambda: context.game_wanted.emit(self.log_id))
        news = card(self._title, self.words, self.hint_button, self.review_button)
        self.setLayout(row(stage, side_panel(self._make_options(), news, None), grow=stage))
        self.new_game()

    def new_game(self) -> None:
        is_custom = self.level.currentData() == _CUSTOM
        self._custom.setVisible(is_custom)
        width, height = self.across.value(), self.down.value()
        self.mines.setMaximum(width * height - 1)
        spec = (
            BoardSpec(width, height, self.mines.value())
            if is_custom
            else Level(self.level.currentData()).spec
        )
        self.begin(RecordedGame(spec, Mode(self.mode.currentData())))

    def begin(self, played: RecordedGame) -> None:
        if self.played.is_running:
            self._log()
        self.played, self.log_id = played, None
        self._banner.hide()
        self._drop_hint()
        self._show()

    def take_over(self, old: Self) -> None:
        self.player.setText(old.player.text())
        self.begin(old.played)
        self.log_id = old.log_id
        self._show()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._mouse = MouseButtons()  # a release may never come

    def _make_options(self) -> QWidget:
        settings = self._context.settings
        levels: dict[str, str] = {
            Level.BEGINNER: _("Beginner"),
            Level.INTERMEDIATE: _("Intermediate"),
            Level.EXPERT: _("Expert"),
        }
        self.level = choice({**levels, _CUSTOM: _("Custom")})
        self.mode = choice({Mode.STANDARD: _("Standard"), Mode.NO_GUESS: _("No guessing")})
        self.across, self.down, self.mines = number(2, MAX_SIDE), number(2, MAX_SIDE), number(1, MAX_SIDE**2)
        for name, box, default in (
            ("width", self.across, 30),
            ("height", self.down, 16),
            ("mines", self.mines, 120),
        ):
            box.setValue(default)
            box.setKeyboardTracking(False)
            remember(box, settings, f"practice_{name}")
            box.valueChanged.connect(lambda: self.new_game())
        for name, words in ("level", self.level), ("mode", self.mode):
            remember(words, settings, f"practice_{name}")
            words.currentIndexChanged.connect(lambda: self.new_game())
        self.left_chords = QCheckBox(_("A left click on a number chords"))
        remember(self.left_chords, settings, "practice_left_chords")
        self.player = QLineEdit(settings.get("player", default_player()))
        self._custom = panel(form({_("Width"): self.across, _("Height"): self.down, _("Mines"): self.mines}))
        fields = form({_("Player"): self.player, _("Mode"): self.mode, _("Level"): self.level})
        return card(fields, self._custom, self.left_chords)

    def _press(self, cell: Cell | None, pressed: Qt.MouseButton) -> None:
        if pressed in _BUTTONS:
            self._act(cell, self._mouse.press(_BUTTONS[pressed], cell is not None))

    def _release(self, cell: Cell | None, released: Qt.MouseButton) -> None:
        if released in _BUTTONS:
            self._act(cell, self._meant(cell, self._mouse.release(_BUTTONS[released])))

    def _meant(self, cell: Cell | None, action: Action | None) -> Action | None:
        on_number = cell is not None and self.played.game.tiles[cell] <= LARGEST_NUMBER
        return (
            Action.CHORD if action is Action.OPEN and on_number and self.left_chords.isChecked() else action
        )

    def _act(self, cell: Cell | None, action: Action | None) -> None:
        played = self.played
        if not (cell and action) or played.game.over or (self._job and not played.is_dealt):
            self._show_board()
        elif played.needs_deal(cell, action):
            self._deal(cell)
        else:
            opened, self._last_cell = played.position.opened, cell
            played.act(cell, action)
            if played.game.over or (opened != played.position.opened).any():
                self._drop_hint()
            self._show()
            if played.game.over:
                self._log()

    def _deal(self, cell: Cell) -> None:
        played = self.played

        def work(job: Job) -> Layout:
            self._context.solver.wait(job)
            return played.layout_for(cell)

        def begin(layout: Layout) -> None:
            played.deal(layout)
            self._act(cell, Action.OPEN)

        if played.mode is Mode.NO_GUESS:
            self._job = self._context.jobs.start(work, self._banner.error, begin, self._job_ended)
        else:
            begin(played.layout_for(cell))

    def _job_ended(self) -> None:
        self._job = None
        self._show()

    def _log(self) -> None:
        played, player = self.played, self.player.text().strip()
        if player in ("", BOT):
            self.player.setText(player := default_player())
        self._context.settings.set("player", player)
        record = played.record(player)
        self._context.jobs.start(
            lambda job: practice_jobs.log_game(job, self._context, record, played.game.layout),
            self._banner.error,
            partial(self._logged, played),
        )

    def _logged(self, played: RecordedGame, logged: tuple[ReviewedGame, int]) -> None:
        self._context.log_changed.emit()
        if played is self.played:
            game, self.log_id = logged
            self._show()
            self.words.setText(sentences(result_text(game), count_text(game), loss_text(game)))

    def _hint_further(self) -> None:
        position, near = self.played.position, self._last_cell
        if self._hint:
            self._show_steps(self._hint)
        elif not self._job:
            self._job = self._context.jobs.start(
                lambda job: practice_jobs.hint(job, self._context, position, near),
                self._banner.error,
                self._show_steps,
                self._job_ended,
            )

    def _show_steps(self, hint: list[HintStep]) -> None:
        self._hint, self._steps_shown, self.played.hinted = hint, self._steps_shown + 1, True
        self._show()

    def _drop_hint(self) -> None:
        if self._job:
            self._job.abandon()
        self._job, self._hint, self._steps_shown = None, [], 0

    def _show(self) -> None:
        played, status = self.played, self.played.game.status
        self._counter.setText(_("Mines: {count}").format(count=played.mines_left))
        self._show_board()
        self._show_time()
        if not played.is_running:
            self._ticker.stop()
        elif not self._ticker.isActive():
            self._ticker.start()
        self.review_button.setVisible(played.game.over)
        self.review_button.setEnabled(self.log_id is not None)
        self.hint_button.setVisible(not played.game.over)
        has_more = not self._hint or self._steps_shown < len(self._hint)
        self.hint_button.setEnabled(status is Status.PLAYING and has_more)
        self.hint_button.setText(_("Tell me more") if self._hint else _("Hint"))
        title, words = self._news()
        self._title.setText(title)
        self.words.setText(words)

    def _news(self) -> tuple[str, str]:
        played = self.played
        if self._hint:
            title = _("Hint {number} of {count}").format(number=self._steps_shown, count=len(self._hint))
            return title, self._hint[self._steps_shown - 1].text
        if played.game.over:
            return _("You won") if played.game.status is Status.WON else _("You hit a mine"), ""
        hints = (
            _("This game is logged as hinted.") if played.hinted else _("A hint marks the game as hinted.")
        )
        if played.mode is Mode.KNOWN_BOARD:
            return _("Retry"), sentences(_("Play on from here. The mines lie where they did."), hints)
        if played.mode is Mode.NO_GUESS:
            return _("No guessing"), sentences(_("Start anywhere. There will always be a safe cell."), hints)
        return _("Standard"), sentences(_("Left opens, right flags, and both together chord."), hints)

    def _show_board(self) -> None:
        game, cell = self.played.game, self.board.hovered
        if game.over or not (cell and cell[0] < self.played.spec.height and cell[1] < self.played.spec.width):
            cell = None
        tiles = pressed_down(game.tiles, cell, self._meant(cell, self._mouse.gesture))
        self.board.show_position(
            Position(tiles), self._hint[self._steps_shown - 1].marks if self._hint else {}
        )

    def _show_time(self) -> None:
        self._time.setText(_("{seconds:.1f} s").format(seconds=self.played.seconds))
