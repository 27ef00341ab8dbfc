"""Where the app starts. Nothing with text in it is imported until the language is chosen."""

import multiprocessing
import os
import signal
import sys
from pathlib import Path

from bot.app.settings import Settings, saved_language
from bot.support.language import choose_language


def main() -> None:
    """For a program with no console, such as the Windows download. It takes one file, or none."""
    multiprocessing.freeze_support()  # the overlay's process begins here too
    choose_language(saved=saved_language())
    run_app(Path(sys.argv[1]) if sys.argv[1:] else None)


def run_app(file: Path | None) -> None:
    """Returns once the window is closed, and every game is logged."""
    from bot.app.qt import require_qt, start_qt

    require_qt()
    from PySide6.QtCore import QTimer

    from bot.app.window import MainWindow

    application = start_qt(lambda error: print(error, file=sys.stderr, flush=True))
    application.setQuitOnLastWindowClosed(False)  # the window hides for a screen grab
    window = MainWindow(Settings(), file)
    window.finished.connect(application.exit)
    sys.excepthook = lambda _kind, error, _trace: window.show_error(error)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_details: window.close())
    heartbeat = QTimer(interval=300)  # Python sees a signal only while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    window.show()
    application.exec()
    if window.is_compiling:  # a kernel's compile cannot be interrupted, and is of no more use
        os._exit(0)
