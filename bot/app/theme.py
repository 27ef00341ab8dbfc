"""The light and the dark look. Sizes are in Qt's logical pixels, so they follow the system's scaling."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import QApplication


class Colours(NamedTuple):
    window: str
    card: str
    line: str
    control: str
    text: str
    faint: str
    disabled: str
    accent: str
    on_accent: str
    tint: str  # a wash of the accent
    error: str
    error_tint: str


LIGHT = Colours(
    *("#f3f4f6", "#ffffff", "#d5d9df", "#fbfbfc", "#1b1f24", "#586069", "#9aa1aa"),
    *("#1f62c9", "#ffffff", "#e3edfc", "#b3261e", "#fdeceb"),
)
DARK = Colours(
    *("#17191d", "#22252b", "#3b4049", "#30343c", "#e8eaed", "#a4abb5", "#6b727c"),
    *("#7db1ff", "#0d1b30", "#24364f", "#ff8f87", "#452624"),
)

_STYLE = """
QFrame#header {{ background: {card}; border-bottom: 1px solid {line}; }}
QFrame#card {{ background: {card}; border: 1px solid {line}; border-radius: 8px; }}
QFrame#choice {{ background: {control}; border: 1px solid {line}; border-radius: 6px; }}
QFrame#choice:hover {{ background: {tint}; }}
QScrollArea, QScrollArea > QWidget > QWidget#scrolled {{ background: transparent; border: none; }}
QLabel#title {{ font-size: {title}pt; font-weight: 600; }}
QLabel#heading {{ font-weight: 600; }}
QLabel#faint {{ color: {faint}; }}
QFrame#note, QFrame#error {{ border-radius: 6px; background: {tint}; }}
QFrame#error {{ background: {error_tint}; }}
QLabel#sign {{ border-radius: 9px; background: {accent}; color: {on_accent}; font-weight: 700; }}
QFrame#error QLabel#sign {{ background: {error}; }}
QTabBar::tab {{ padding: 10px 14px 8px; color: {faint}; border-bottom: 3px solid transparent; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:selected:focus {{ background: {tint}; }}
QPushButton {{ background: {control}; border: 1px solid {line}; border-radius: 6px; padding: 6px 12px; }}
QPushButton:hover, QPushButton:checked {{ background: {tint}; }}
QPushButton:checked {{ border-color: {accent}; font-weight: 700; }}
QPushButton#primary {{ background: {accent}; border-color: {accent}; color: {on_accent}; font-weight: 600; }}
QPushButton#quiet {{ background: transparent; border-color: transparent; }}
QPushButton#quiet:hover {{ border-color: {line}; }}
QPushButton#key {{ padding: 5px 0; min-width: 24px; }}
QPushButton:focus, QPushButton#primary:focus, QPushButton#quiet:focus {{ border: 1px solid {text}; }}
QPushButton:disabled, QPushButton#primary:disabled {{
    background: transparent; border-color: {line}; color: {disabled};
}}
QPushButton::menu-indicator {{ width: 0; }}
QComboBox, QSpinBox, QLineEdit {{ min-height: 24px; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
QTableView, QListWidget {{ background: {card}; border: none; }}
QListWidget::item {{ padding: 6px 2px; border-bottom: 1px solid {line}; }}
QListWidget::item:selected {{ background: {tint}; color: {text}; }}
QListWidget#key {{ color: {faint}; }}
QListWidget#key::item {{ padding: 2px 10px 2px 0; border: none; }}
QTableView::item {{ padding: 0 4px; }}
QTableView::item:selected {{ background: {accent}; color: {on_accent}; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 30px; }}
QScrollBar::handle:hover {{ background: {disabled}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QCheckBox::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {disabled}; border-radius: 2px; background: {card};
}}
QHeaderView {{ background: {card}; }}
QHeaderView::section {{
    background: {card}; color: {faint}; border: none; border-bottom: 1px solid {line}; padding: 6px 0 6px 6px;
}}
"""


class Theme:
    """`choice` is "light", "dark", or anything else for the system's, which is followed as it changes."""

    def __init__(self, choice: str) -> None:
        self._began_dark = is_dark()  # some Linux desktops tell only by their palette
        QApplication.setStyle("Fusion")
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.choose(choice)

    def choose(self, choice: str) -> None:
        self._choice = choice
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        QApplication.styleHints().setColorScheme(schemes.get(choice, Qt.ColorScheme.Unknown))
        self._apply()

    def _apply(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        scheme = application.styleHints().colorScheme()
        system_dark = self._began_dark if scheme is Qt.ColorScheme.Unknown else scheme is Qt.ColorScheme.Dark
        colours = {"light": LIGHT, "dark": DARK}.get(self._choice, DARK if system_dark else LIGHT)
        application.setPalette(_palette(colours))
        title = round(1.35 * application.font().pointSizeF())
        application.setStyleSheet(_STYLE.format(**colours._asdict(), title=title))


def is_dark() -> bool:
    return QApplication.palette().window().color().lightnessF() < 0.5


def _palette(colours: Colours) -> QPalette:
    palette, role = QPalette(QColor(colours.control), QColor(colours.window)), QPalette.ColorRole
    inks = role.WindowText, role.Text, role.ButtonText, role.ToolTipText
    for colour, roles in (
        (colours.text, inks),
        (colours.control, (role.Base,)),  # so that a field stands out from its card in the dark too
        (colours.card, (role.ToolTipBase,)),
        (colours.window, (role.AlternateBase,)),
        (colours.faint, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Accent, role.Link)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.disabled))
    return palette


def app_icon() -> QIcon:
    """A mine on a blue tile."""
    picture = QPixmap(256, 256)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(128, 128)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(LIGHT.accent))
        painter.drawRoundedRect(QRectF(-124, -124, 248, 248), 52, 52)
        painter.setBrush(QColor("white"))
        painter.drawEllipse(QPointF(), 60, 60)
        painter.setPen(QPen(QColor("white"), 18, c=Qt.PenCapStyle.RoundCap))
        for _spike in range(4):
            painter.drawLine(-84, 0, 84, 0)
            painter.rotate(45)
        painter.setPen(QPen(QColor(LIGHT.accent), 26, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoint(20, 20)
    return QIcon(picture)
