"""The small parts that the pages are made of. Their object names are the styles in `theme.py`."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from bot.app.settings import Settings
from bot.app.theme import app_icon
from bot.support.language import _

Part = QWidget | QLayout | None  # None is a gap that stretches
GAP = 10


def label(text: str = "", style: str = "", wrap: bool = True) -> QLabel:
    """Never rich text, as it may hold a file's or a player's name."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setObjectName(style)
    widget.setWordWrap(wrap)
    return widget


def button(text: str, act: Callable[[], object], style: str = "", key: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setObjectName(style)
    widget.setAutoDefault(True)  # so that Enter presses it
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: act())
    if key:
        QShortcut(QKeySequence(key), widget).activated.connect(widget.click)
        widget.setToolTip(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText))
    return widget


def menu_button(text: str, choices: Mapping[str, Callable[[], object]]) -> QPushButton:
    widget = QPushButton(f"{text} ▾")
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setMenu(menu := QMenu(widget))
    for words, act in choices.items():
        menu.addAction(words).triggered.connect(lambda _on=False, act=act: act())
    return widget


def row(*parts: Part, grow: Part = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, grow)


def column(*parts: Part, grow: Part = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, grow)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], grow: Part) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, part is grow)
        else:
            layout.addWidget(part, part is grow)
    return layout


def form(fields: Mapping[str, QWidget]) -> QGridLayout:
    layout = QGridLayout()
    layout.setColumnStretch(1, 1)
    for line, (name, field) in enumerate(fields.items()):
        layout.addWidget(caption := label(name, wrap=False), line, 0)
        layout.addWidget(field, line, 1)
        caption.setBuddy(field)
    return layout


def panel(layout: QLayout, style: str = "", margin: int = 0) -> QFrame:
    frame = QFrame()
    frame.setObjectName(style)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def card(*parts: Part, grow: Part = None) -> QFrame:
    return panel(column(*parts, grow=grow), "card", 12)


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(panel(layout, "scrolled"))
    return area


def side_panel(*parts: Part, grow: Part = None) -> QScrollArea:
    """A page's right-hand column. It scrolls in a small window."""
    area = scrolling(column(*parts, grow=grow))
    area.setFixedWidth(19 * area.fontMetrics().height())
    return area


def tab_bar() -> QTabBar:
    tabs = QTabBar()
    tabs.setDrawBase(False)
    tabs.setUsesScrollButtons(False)
    return tabs


def line_list(name: str) -> QListWidget:
    """For sentences, which wrap."""
    lines = QListWidget()
    lines.setAccessibleName(name)
    lines.setWordWrap(True)
    lines.setResizeMode(QListWidget.ResizeMode.Adjust)
    lines.setTextElideMode(Qt.TextElideMode.ElideNone)
    lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    lines.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    return lines


def choice(words: Mapping[str, str]) -> QComboBox:
    """Its `currentData()` is the key of the chosen words."""
    box = QComboBox()
    for key, text in words.items():
        box.addItem(text, str(key))
    return box


def number(least: int, most: int, word_for_least: str = "") -> QSpinBox:
    box = QSpinBox()
    box.setRange(least, most)
    box.setSpecialValueText(word_for_least)
    return box


def remember(widget: QComboBox | QSpinBox | QCheckBox, settings: Settings, name: str) -> None:
    """Give it the value that it had last time. The one that it has now is the default."""
    store = partial(settings.set, name)
    if isinstance(widget, QComboBox):
        if (index := widget.findData(settings.get(name, ""))) >= 0:
            widget.setCurrentIndex(index)
        widget.currentIndexChanged.connect(lambda: store(widget.currentData()))
    elif isinstance(widget, QSpinBox):
        widget.setValue(min(max(settings.get(name, widget.value()), widget.minimum()), widget.maximum()))
        widget.valueChanged.connect(store)
    else:
        widget.setChecked(settings.get(name, widget.isChecked()))
        widget.toggled.connect(store)


class Banner(QFrame):
    """A note or an error, until it is closed or replaced."""

    def __init__(self) -> None:
        super().__init__()
        self._sign, self.words = label(style="sign"), label()
        self._sign.setFixedSize(18, 18)
        self._sign.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row(self._sign, self.words, button(_("Close"), self.hide, "quiet"), grow=self.words)
        layout.setContentsMargins(12, 4, 4, 4)
        self.setLayout(layout)
        self.hide()

    def note(self, text: str) -> None:
        self._show("note", "i", text)

    def error(self, error: Exception | str) -> None:
        self._show("error", "!", str(error))

    def _show(self, style: str, sign: str, text: str) -> None:
        self.setObjectName(style)
        self.setStyleSheet("/* */")  # makes Qt look up the style again
        self._sign.setText(sign)
        self.words.setText(text)
        self.show()


class EmptyState(QWidget):
    """What a page shows when it has nothing to show: what to do."""

    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self.title, self.advice = label(style="title"), label(style="faint")
        picture = QLabel()
        picture.setPixmap(app_icon().pixmap(56, 56))
        for each in picture, self.title, self.advice:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = column(None, picture, self.title, self.advice, row(None, *buttons, None), None)
        layout.setContentsMargins(24, 0, 24, 0)
        layout.setSpacing(14)
        self.setLayout(layout)

    def say(self, title: str, advice: str) -> None:
        self.title.setText(title)
        self.advice.setText(advice)


class ProgressStrip(QFrame):
    cancelled = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("note")
        self._words, self.bar = label(), QProgressBar()
        self.bar.setTextVisible(False)
        self.cancel_button = button(_("Cancel"), self._on_cancel)
        progress = column(self._words, self.bar)
        progress.setSpacing(4)
        layout = row(progress, self.cancel_button, grow=progress)
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)
        self.hide()

    def show_progress(self, words: str, done: int = 0, total: int = 0) -> None:
        """With no total, the bar only shows that work goes on."""
        self._words.setText(words)
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.show()

    def _on_cancel(self) -> None:
        self._words.setText(_("Cancelling…"))
        self.cancelled.emit()
