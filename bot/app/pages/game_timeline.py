"""A game's timeline: the chance of winning, with its guesses, mistakes and long pauses marked."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QAbstractSlider

from bot.games.history import History
from bot.report.game.review import MOMENT_COLOURS, Moment, MomentKind
from bot.support.language import _

_EDGE, _SNAP, _SIGN = 8, 7, 5  # logical pixels
_PAUSE_HEIGHT = 7
_TAIL = 14  # past the last click, to show how the game ended
_LINES_TALL = 5


class Timeline(QAbstractSlider):
    """Its value is the number of moves made, and `seconds` the time between two of them."""

    time_chosen = Signal(float)
    move_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.seconds = 0.0
        self._history: History | None = None
        self._moments: list[Moment] = []
        self._chances: list[tuple[int, float]] = []
        self._graph: tuple[object, QPixmap] | None = None  # with the size and palette that it is for
        self.setAccessibleName(_("Move"))
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)
        self.setFixedHeight(_LINES_TALL * self.fontMetrics().height())
        self.actionTriggered.connect(lambda: self.move_chosen.emit(self.sliderPosition()))

    def show_game(self, history: History, moments: list[Moment], chances: list[tuple[int, float]]) -> None:
        self._history, self._moments, self._chances = history, moments, chances
        self._graph = None
        self.setMaximum(history.count)
        self.update()

    def show_time(self, index: int, seconds: float) -> None:
        self.update(self._cursor().toAlignedRect())
        self.seconds = seconds
        self.setValue(index)
        self.update(self._cursor().toAlignedRect())

    def chance_before(self, move: int) -> float | None:
        earlier = [chance for after, chance in self._chances if after < move]
        return earlier[-1] if earlier else self._chances[0][1] if self._chances else None

    def point_at(self, seconds: float, chance: float) -> QPointF:
        box, whole = self._box(), self._history.seconds if self._history else 0
        return QPointF(box.x() + self._span() * seconds / (whole or 1), box.bottom() - box.height() * chance)

    def sizeHint(self) -> QSize:
        return QSize(300, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if moment := self._moment_at(event.position()):
            self.move_chosen.emit(moment.move)
        else:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown() and self._history:
            share = (event.position().x() - _EDGE) / self._span()
            self.time_chosen.emit(min(max(share, 0), 1) * self._history.seconds)
        moment = self._moment_at(event.position())
        self.setToolTip(moment.line if moment else "")

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not (history := self._history):
            return
        palette = self.palette()
        look = self.size(), self.devicePixelRatioF(), palette.window().color()
        if not self._graph or self._graph[0] != look:
            self._graph = look, self._draw_graph(history)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._graph[1])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self._cursor(), palette.text() if self.hasFocus() else palette.placeholderText())

    def _cursor(self) -> QRectF:
        return QRectF(self.point_at(self.seconds, 0).x() - 1, 0, 2, self.height())

    def _draw_graph(self, history: History) -> QPixmap:
        """All that stays put while the game plays."""
        box, palette, picture = self._box(), self.palette(), QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.fillRect(box, palette.window())
            painter.fillRect(QRectF(box.x(), box.center().y(), box.width(), 1), palette.mid())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._chances:
                self._draw_chances(painter, history)
            painter.setPen(QPen(palette.placeholderText(), 1))
            self._draw_cleared(painter, history)
            for moment in self._moments:
                self._draw_moment(painter, history, moment)
        return picture

    def _draw_chances(self, painter: QPainter, history: History) -> None:
        last = self._chances[0][1]
        line = [self.point_at(0, last)]
        for move, chance in self._chances:
            line += (self.point_at(history.time_of(move), each) for each in (last, chance))
            last = chance
        line.append(self.point_at(history.seconds, last) + QPointF(_TAIL, 0))
        wash = QColor(accent := self.palette().highlight().color())
        wash.setAlpha(55)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawPolygon(QPolygonF([*line, self._box().bottomRight(), self._box().bottomLeft()]))
        painter.setPen(QPen(accent, 1.5))
        painter.drawPolyline(QPolygonF(line))

    def _draw_cleared(self, painter: QPainter, history: History) -> None:
        box, every = self._box(), history.count // self.width() + 1
        xs = box.x() + self._span() * history.times[::every] / (history.seconds or 1)
        ys = box.bottom() - box.height() * history.cleared[1::every]
        painter.drawPolyline(QPolygonF(list(map(QPointF, xs.tolist(), ys.tolist()))))

    def _draw_moment(self, painter: QPainter, history: History, moment: Moment) -> None:
        colour, at = QColor(*MOMENT_COLOURS[moment.kind]), history.time_of(moment.move)
        if moment.kind is MomentKind.PAUSE:
            end = self.point_at(at, 0)
            length = max(end.x() - self.point_at(at - moment.seconds, 0).x(), 3)
            painter.fillRect(QRectF(end.x() - length, end.y() - _PAUSE_HEIGHT, length, _PAUSE_HEIGHT), colour)
            return
        chance = 0.5 if (known := self.chance_before(moment.move)) is None else known
        painter.setPen(QPen(colour, 2))
        painter.drawLine(self.point_at(at, chance), self.point_at(at, chance * (1 - moment.given_away)))
        _draw_sign(painter, moment.kind, self.point_at(at, chance))

    def _moment_at(self, point: QPointF) -> Moment | None:
        """Pauses lie along the bottom, so the height decides between one and a guess beside it."""
        if not (history := self._history):
            return None
        is_low, near = point.y() >= self._box().bottom() - 2 * _PAUSE_HEIGHT, []
        for moment in self._moments:
            at = history.time_of(moment.move)
            start, end = self.point_at(at - moment.seconds * is_low, 0).x(), self.point_at(at, 0).x()
            if (away := max(start - point.x(), point.x() - end, 0)) <= _SNAP:
                near.append(((moment.kind is MomentKind.PAUSE) != is_low, away, moment))
        return min(near)[-1] if near else None

    def _span(self) -> float:
        return self._box().width() - _TAIL

    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE / 2)


def moment_icon(kind: MomentKind) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(4, 4)
        _draw_sign(painter, kind, QPointF(8, 8))
    return QIcon(picture)


def _draw_sign(painter: QPainter, kind: MomentKind, centre: QPointF) -> None:
    """Each kind has a shape of its own, so that none rests on colour alone."""
    colour = QColor(*MOMENT_COLOURS[kind])
    painter.setPen(QPen(colour, 2, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor("white") if kind is MomentKind.EARLY else colour)
    if kind is MomentKind.MISTAKE:
        corners = (-1, -0.8), (1, -0.8), (0, 1)
        painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * _SIGN for x, y in corners]))
    elif kind is MomentKind.PAUSE:
        painter.drawRect(QRectF(-_SIGN, -_SIGN / 2, 2 * _SIGN, _SIGN).translated(centre))
    else:
        painter.drawEllipse(centre, _SIGN - 1, _SIGN - 1)
