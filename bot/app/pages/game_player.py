"""Playing a recorded game: the board with the pointer's path, the timeline and the controls."""

from collections.abc import Callable, Mapping

import numpy as np
from PySide6.QtCore import QElapsedTimer, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeySequence, QPainter, QPaintEvent, QPen, QPolygonF, QShortcut
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QDoubleSpinBox, QFrame, QPushButton

from bot.app.board_view import BoardView
from bot.app.jobs import Job, Jobs
from bot.app.pages.game_timeline import Timeline
from bot.app.widgets import column, label, row
from bot.board.position import Position
from bot.board.rules import Cell
from bot.games.figures import POINTER_PITCH
from bot.games.history import History
from bot.report.drawing.marks import MOVE, Mark, overlaid
from bot.report.game.review import Moment, chance_marks
from bot.report.words import percent
from bot.support.language import _

_FRAME_MS = 16
_TRAIL_MS = 700
_CLICK_SECONDS = 0.25  # for which a click's ring shows
_POINTER_COLOUR = "#e8590c"

Sign = list[list[tuple[float, float]]]  # polygons, in a box from -1 to 1
_PLAY: Sign = [[(-0.7, -1), (1, 0), (-0.7, 1)]]
_PAUSE: Sign = [[(x, -1), (x + 0.6, -1), (x + 0.6, 1), (x, 1)] for x in (-0.85, 0.25)]
_STEP = [[(-0.2, -0.9), (0.7, 0), (-0.2, 0.9), (-0.5, 0.6), (0.1, 0), (-0.5, -0.6)]]
_JUMP = [[(-0.9, -0.8), (0.4, 0), (-0.9, 0.8)], [(0.5, -0.8), (0.85, -0.8), (0.85, 0.8), (0.5, 0.8)]]


class SignButton(QPushButton):
    """Its sign is drawn, since fonts lack these or make them emoji."""

    def __init__(self, name: str, sign: Sign, act: Callable[[], object], key: str, way: int = 1) -> None:
        super().__init__()
        self.sign, self._way = sign, way
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(2 * self.fontMetrics().height() + 4)
        QShortcut(QKeySequence(key), self).activated.connect(self.click)
        self.setToolTip(f"{name} ({key})")
        self.clicked.connect(lambda: act())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(6 * self._way, 6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.highlightedText() if self.objectName() else palette.buttonText())
            for shape in self.sign:
                painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in shape]))


class GamePlayer(QFrame):
    changed = Signal()  # another move is next, or it began or stopped playing

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.history: History | None = None
        self.index, self.seconds = 0, 0.0  # the moves made, and the game's clock
        self._jobs, self._stops = jobs, list[int]()
        self._marks: Mapping[Cell, Mark] = {}
        self._risks: Mapping[Cell, Mark] = {}
        self._counted: Position | None = None  # the position of `_risks`
        self._counting: Job | None = None
        self._watch, self._frames = QElapsedTimer(), QTimer(self, interval=_FRAME_MS)
        self._frames.setTimerType(Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._advance)
        self.board, self.timeline = BoardView(), Timeline()
        self.board.draw_over = self._draw_pointer
        self.timeline.move_chosen.connect(self.go_to)
        self.timeline.time_chosen.connect(self.seek)
        self._winning, self._others = label(wrap=False), label(style="faint", wrap=False)
        self._winning.setToolTip(
            _("If every proven cell is opened first, and guesses are made as by sweepbot")
        )
        self._cleared = label(style="faint", wrap=False)
        self._cleared.setToolTip(_("The grey line: the share of the safe cells that are open"))
        graph = column(row(self._winning, self._cleared, None, self._others), self.timeline)
        graph.setSpacing(0)
        layout = column(self.board.scroller, graph, self._make_controls(), grow=self.board.scroller)
        layout.setContentsMargins(12, 8, 12, 12)
        layout.setSpacing(6)
        self.setObjectName("card")
        self.setLayout(layout)

    @property
    def playing(self) -> bool:
        return self._frames.isActive()

    def show_game(self, history: History, moments: list[Moment], chances: list[tuple[int, float]]) -> None:
        """It keeps its place if the game is the one in view."""
        is_new, self.history = history is not self.history, history
        self._stops = sorted({0, *(moment.move for moment in moments), history.count})
        self.timeline.show_game(history, moments, chances)
        self.pointer.setEnabled(len(history.pointer) > 0)
        if is_new:
            self._risks = {}
            self.go_to(0)
        self._draw()

    def show_marks(self, marks: Mapping[Cell, Mark]) -> None:
        self._marks = marks
        self._draw()

    def go_to(self, index: int) -> None:
        """Stop just before the move with this index."""
        if self.history:
            self._frames.stop()
            self.index = min(max(index, 0), self.history.count)
            self.seconds = self.history.time_of(self.index)
            self._move_on()

    def seek(self, seconds: float) -> None:
        assert self.history
        before, self.seconds = self.index, min(seconds, self.history.seconds)
        self.index = self.history.index_at(self.seconds)
        if self.seconds == self.history.seconds:
            self.go_to(self.history.count)
        elif self.index != before:
            self._move_on()
        else:
            self._show_time()

    def play_or_pause(self) -> None:
        if self.playing:
            self._frames.stop()
        elif self.history:
            if self.index == self.history.count:
                self.go_to(0)
            self._watch.start()
            self._frames.start()
        self._move_on()

    def hideEvent(self, _event: QHideEvent) -> None:
        if self.playing:
            self.play_or_pause()

    def _make_controls(self) -> QBoxLayout:
        self.play_button = SignButton(_("Play or pause"), _PLAY, self.play_or_pause, "Space")
        self.play_button.setObjectName("primary")
        self.next_button = SignButton(_("Next moment"), _JUMP, lambda: self._jump(1), "PgDown")
        buttons = row(
            SignButton(_("Previous moment"), _JUMP, lambda: self._jump(-1), "PgUp", way=-1),
            SignButton(_("Previous move"), _STEP, lambda: self.go_to(self.index - 1), "Left", way=-1),
            self.play_button,
            SignButton(_("Next move"), _STEP, lambda: self.go_to(self.index + 1), "Right"),
            self.next_button,
        )
        buttons.setSpacing(4)
        self._clock = label(style="faint", wrap=False)
        self._clock.setFixedWidth(self.fontMetrics().horizontalAdvance("0000.00 / 0000.00"))
        self.speed = QDoubleSpinBox(suffix=" ×", minimum=0.05, maximum=50, singleStep=0.25, value=1)
        self.speed.setAccessibleName(_("Speed"))
        self.speed.setToolTip(_("Speed"))
        self.speed.editingFinished.connect(self.timeline.setFocus)
        self.chances, self.pointer = QCheckBox(_("Chances")), QCheckBox(_("Pointer"))
        self.chances.setToolTip(f"{_('Chance of a mine, in %')} (C)")
        self.pointer.setChecked(True)
        self.pointer.setToolTip("P")
        for box, key in (self.chances, "C"), (self.pointer, "P"):
            QShortcut(QKeySequence(key), box).activated.connect(box.click)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.toggled.connect(self._draw)
        return row(buttons, self._clock, None, self.speed, self.chances, self.pointer)

    def _jump(self, way: int) -> None:
        self.go_to(next((stop for stop in self._stops[::way] if (stop - self.index) * way > 0), self.index))

    def _advance(self) -> None:
        elapsed = self._watch.nsecsElapsed() / 1e9
        self._watch.start()
        self.seek(self.seconds + elapsed * self.speed.value())

    def _move_on(self) -> None:
        self.play_button.sign = _PAUSE if self.playing else _PLAY
        self.play_button.update()
        self._marks = {}
        self.changed.emit()
        self._draw()

    def _draw(self) -> None:
        if not self.history:
            return
        position, marks = self.history.position(self.index), dict[Cell, Mark]()
        if self.chances.isChecked() and self.index < self.history.count:
            self._count(position)
            if self.playing or position == self._counted:  # in play, a frame's delay beats a flicker
                marks = {cell: mark for cell, mark in self._risks.items() if not position.opened.item(cell)}
        else:
            self._others.clear()
            self._counted = None
        for cell, mark in self._marks.items():
            marks[cell] = overlaid(marks[cell], MOVE._replace(frame=mark.frame)) if cell in marks else mark
        self.board.show_position(position, marks)
        chance = self.timeline.chance_before(self.index)
        words = _("{kind}: {detail}").format(kind=_("Chance of winning"), detail=percent(chance or 0, 0))
        self._winning.setText("" if chance is None else words)
        cleared = percent(self.history.cleared.item(self.index), 0)
        self._cleared.setText(_("{kind}: {detail}").format(kind=_("Cleared"), detail=cleared))
        self._show_time()

    def _show_time(self) -> None:
        assert self.history
        self._clock.setText(f"{self.seconds:.2f} / {self.history.seconds:.2f}")
        self.timeline.show_time(self.index, self.seconds)
        self.board.update(self.board.cells_box())

    def _count(self, position: Position) -> None:
        """One position at a time, so that a hard one never holds up the picture."""

        def take(found: tuple[Mapping[Cell, Mark], str]) -> None:
            self._counting, self._counted, (self._risks, others) = None, position, found
            self._others.setText(others)
            self._draw()

        if not self._counting and position != self._counted:
            self._counting = self._jobs.start(
                lambda _job: chance_marks(position), lambda error: take(({}, str(error))), take
            )

    def _draw_pointer(self, painter: QPainter) -> None:
        assert self.history
        record, colour = self.history.record, QColor(_POINTER_COLOUR)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(self.board.cells_box())  # only that is drawn anew for each frame
        age = (self.seconds - self.history.time_of(self.index - 1)) / _CLICK_SECONDS if self.index else 1
        if self.playing and age < 1:
            box = self.board.box_of(record.moves[self.index - 1].cell)
            painter.setPen(QPen(colour, 3 * (1 - age)))
            painter.drawEllipse(box.center(), radius := box.width() * (0.35 + 0.4 * age), radius)
        if not self.pointer.isChecked():
            return
        pointer, now = self.history.pointer, round(1000 * self.seconds)
        first, end = np.searchsorted(pointer[:, 0], [now - _TRAIL_MS, now], "right")
        corner = self.board.point_at(0, 0)
        scale = (self.board.point_at(1, 1) - corner).x() / POINTER_PITCH
        steps = pointer[max(first - 1, 0) : end, 1:].tolist()
        if trail := [corner + QPointF(x, y) * scale for x, y in steps]:
            colour.setAlpha(170)
            painter.setPen(QPen(colour, 2, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(QPolygonF(trail))
            painter.setPen(QPen(QColor("white"), 1.5))
            painter.setBrush(QColor(_POINTER_COLOUR))
            painter.drawEllipse(trail[-1], 4, 4)
