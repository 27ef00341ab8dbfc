"""The app's window: its tabs and settings, and closing in good order."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QLibraryInfo, QSize, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QSizePolicy, QStackedWidget, QTabBar, QWidget

from bot import __version__
from bot.app.context import Context
from bot.app.jobs import as_sentence
from bot.app.settings import Settings
from bot.app.theme import Theme, app_icon
from bot.app.widgets import Banner, EmptyState, ProgressStrip, column, panel, row, tab_bar
from bot.support.language import _, change_language, language

if TYPE_CHECKING:
    from bot.app.pages.all_pages import Pages

_FIRST_SIZE = 1120, 700
_LANGUAGE_WAIT_MS = 300


def _tab_names() -> tuple[str, ...]:
    """In the order of `Pages.in_order`."""
    return _("Play"), _("Watch"), _("Analyse"), _("Games"), _("Practice")


class MainWindow(QWidget):
    """It shows at once. The pages follow, when the libraries that they need have loaded."""

    finished = Signal()

    def __init__(self, settings: Settings, file: Path | None = None) -> None:
        super().__init__()
        self._settings, self._file, self._closing = settings, file, False
        self._contexts: list[Context] = []  # one for each language so far, as their jobs may still be ending
        self._theme, self._qt_words = Theme(settings.get("theme", "")), QTranslator(self)
        self._language_wait = QTimer(self, singleShot=True, interval=_LANGUAGE_WAIT_MS)
        self._language_wait.timeout.connect(self._change_language)
        self.setWindowTitle("sweepbot")
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self._content = self._make_content()
        self.setLayout(column(self._content))
        self.resize(QSize(*_FIRST_SIZE).boundedTo(self.screen().availableSize() * 0.9))
        self.restoreGeometry(QByteArray.fromHex(settings.get("geometry", "").encode()))

        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect(self.close)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste)
        if trouble := settings.recover():
            self.banner.error(trouble)
        self.context.jobs.start(
            lambda _job: import_module("bot.app.pages.all_pages"),
            self.banner.error,
            lambda _module: self._add_pages(),
        )

    @property
    def is_compiling(self) -> bool:
        return any(context.solver.job for context in self._contexts)

    def show_error(self, error: BaseException) -> None:
        self.banner.error(as_sentence(error))

    def closeEvent(self, event: QCloseEvent) -> None:
        """Clicking stops now. The program ends once each session has logged its game."""
        self._closing = True
        self._language_wait.stop()
        self.context.settings.set("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.context.settings.save()
        self.context.jobs.close()
        self._finish_closing()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(bool(self.pages) and (data.hasUrls() or data.hasImage() or data.hasText()))

    def dropEvent(self, event: QDropEvent) -> None:
        if self.pages:
            self.pages.take(event.mimeData())
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete its file
            event.accept()

    def _paste(self) -> None:
        if self.pages:
            self.pages.analyse.paste()

    def _make_content(self) -> QWidget:
        """All that has words in it."""
        QApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() == "zh" and self._qt_words.load("qtbase_zh_CN", folder):
            QApplication.installTranslator(self._qt_words)
        self.context = Context(self._settings, self)
        self._contexts.append(self.context)
        self.pages: Pages | None = None
        self.tabs, self._stack, self.banner = self._make_tabs(), QStackedWidget(), Banner()
        self._loading = EmptyState()
        self._loading.say("sweepbot", _("Starting…"))
        self._stack.addWidget(self._loading)
        self.context.solver.failed.connect(self.banner.error)
        self.context.jobs.ended.connect(self._finish_closing)
        header = panel(row(self.tabs, None, self._make_settings_button()), "header")
        header.setContentsMargins(12, 0, 12, 0)
        body = panel(column(self.banner, self._stack, self.context.solver, grow=self._stack), margin=12)
        layout = column(header, body, grow=body)
        layout.setSpacing(0)
        return panel(layout)

    def _make_tabs(self) -> QTabBar:
        tabs = tab_bar()
        for index, name in enumerate(_tab_names()):
            tabs.addTab(name)
            tabs.setTabToolTip(index, key := f"Ctrl+{index + 1}")
            QShortcut(QKeySequence(key), tabs).activated.connect(
                lambda index=index: tabs.setCurrentIndex(index)
            )
        tabs.setCurrentIndex(self.context.settings.get("page", 0) % tabs.count())
        return tabs

    def _make_settings_button(self) -> QPushButton:
        self.settings_button = QPushButton(_("Settings"))
        menu = QMenu(self.settings_button)
        themes = {"": _("Same as the system"), "light": _("Light"), "dark": _("Dark")}
        languages = {"": _("Same as the system"), "en": "English", "zh": "中文"}
        for title, name, words in (_("Theme"), "theme", themes), (_("Language"), "language", languages):
            submenu, group = menu.addMenu(title), QActionGroup(menu)
            for value, text in words.items():
                action = group.addAction(submenu.addAction(text))
                action.setCheckable(True)
                action.setChecked(value == self.context.settings.get(name, ""))
                action.triggered.connect(lambda _on=True, name=name, value=value: self._set(name, value))
        menu.addSeparator()
        menu.addAction(f"sweepbot {__version__}").setEnabled(False)
        self.settings_button.setObjectName("quiet")
        self.settings_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.settings_button.setMenu(menu)
        return self.settings_button

    def _set(self, name: str, value: str) -> None:
        self.context.settings.set(name, value)
        if name == "theme":
            self._theme.choose(value)
        else:
            self.banner.note(_("The language changes as soon as the work in hand has ended."))
            self._language_wait.start(0)  # the menu must close before it is deleted

    def _change_language(self) -> None:
        """Every page is built anew. One that has a `take_over` method gets the page that it replaces."""
        strips = self._stack.findChildren(ProgressStrip)
        if not self.pages or self.context.screen_in_use or not all(strip.isHidden() for strip in strips):
            self._language_wait.start(_LANGUAGE_WAIT_MS)
            return
        old_pages, old_content, layout = self.pages.in_order, self._content, self.layout()
        assert layout
        self.context.jobs.close()
        self.context.solver.setParent(self)  # hides it, and keeps it for its job to end
        change_language(self._settings.get("language", ""))
        self._content, self._file = self._make_content(), None
        for page, old in zip(self._add_pages(), old_pages, strict=True):
            if take_over := getattr(page, "take_over", None):
                take_over(old)
        layout.replaceWidget(old_content, self._content)
        old_content.hide()
        old_content.deleteLater()

    def _add_pages(self) -> list[QWidget]:
        from bot.app.pages.all_pages import Pages

        self.pages = Pages(self.context, lambda page: self.tabs.setCurrentIndex(self._stack.indexOf(page)))
        self._stack.removeWidget(self._loading)
        if self._file:
            self.tabs.setCurrentIndex(self.pages.in_order.index(self.pages.analyse))
        for page in self.pages.in_order:
            self._stack.addWidget(page)
        self.tabs.currentChanged.connect(self._turn_to)
        self._turn_to(self.tabs.currentIndex())
        self.context.solver.prepare()
        if self._file:
            self.pages.open([self._file])
        return self.pages.in_order

    def _turn_to(self, index: int) -> None:
        assert self.pages
        for place, page in enumerate(self.pages.in_order):  # only the page in view sets the smallest size
            policy = QSizePolicy.Policy.Preferred if place == index else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
        self._stack.setCurrentIndex(index)
        self.context.settings.set("page", index)

    def _finish_closing(self) -> None:
        if self._closing and all(each.jobs.running <= {each.solver.job} for each in self._contexts):
            self.finished.emit()
