"""Starting Qt, with a sentence where it would abort."""

import os
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from bot.support.errors import SweepbotError
from bot.support.language import _

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def require_qt() -> None:
    try:
        import_module("PySide6.QtWidgets")
    except ModuleNotFoundError as error:
        raise SweepbotError(
            _('The app and the overlay need the extra "app". Install it with: pip install "sweepbot[app]"')
        ) from error
    except ImportError as error:
        raise SweepbotError(
            _("Qt cannot be loaded: {cause}. Install the library that is missing.").format(cause=error)
        ) from error


def start_qt(report_failure: Callable[[SweepbotError], None]) -> "QApplication":
    """Qt cannot raise if it finds no display, so the error goes to `report_failure`, and the process ends."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    def on_message(kind: QtMsgType, _context: object, _text: str) -> None:
        if kind is QtMsgType.QtFatalMsg:
            advice = _(
                "No window can be opened. Run this on a desktop; "
                "on Linux, also install libxcb-cursor0 and libxkbcommon-x11-0."
            )
            report_failure(SweepbotError(advice))
            os._exit(1)

    qInstallMessageHandler(on_message)
    application = QApplication(["sweepbot"])
    qInstallMessageHandler(None)
    return application
