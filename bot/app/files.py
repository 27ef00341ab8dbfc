"""The system's file dialogs, which begin in the folder that was last used."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QListView, QWidget

from bot.app.settings import Settings


def ask_for_files(parent: QWidget, settings: Settings, title: str) -> list[Path]:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _ask(dialog, settings)


def ask_for_folder(parent: QWidget, settings: Settings, title: str) -> list[Path]:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _ask(dialog, settings)


def ask_where_to_save(parent: QWidget, settings: Settings, title: str, name: str) -> Path | None:
    dialog = QFileDialog(parent, title, filter=f"*{Path(name).suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    return next(iter(_ask(dialog, settings, name)), None)


def _ask(dialog: QFileDialog, settings: Settings, name: str = "") -> list[Path]:
    dialog.setDirectory(settings.get("folder", str(Path.home())))
    dialog.selectFile(name)
    _let_typing_decide(dialog)
    paths = [Path(each) for each in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        settings.set("folder", str(paths[0].parent))
    return paths


def _let_typing_decide(dialog: QFileDialog) -> None:
    """For Qt's own dialog, which serves where the system has none.

    It selects each folder of a path as that is typed, and may fail to let go: the folder is then chosen too.
    It also overwrites the text if the list of completions has taken the focus for a moment.
    """
    field, files = dialog.findChild(QLineEdit, "fileNameEdit"), dialog.findChild(QListView, "listView")
    if field and files:
        field.setCompleter(None)  # type: ignore[arg-type]
        field.textChanged.connect(lambda: files.clearSelection() if field.isModified() else None)
