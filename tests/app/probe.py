"""`sweepbot app`, with a window that also answers questions: an expression a line in, JSON a line out."""

import json
import sys
import threading
from functools import partial

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication, QLabel

import bot.cli.main


def point_in(widget, point=None):
    """In the screen's pixels."""
    point = QPointF(widget.rect().center() if point is None else point)
    return (widget.mapToGlobal(point) * widget.devicePixelRatioF()).toPoint().toTuple()


def words_in(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def is_settled(window):
    """A strip of progress moves the page as it comes and goes."""
    from bot.app.widgets import ProgressStrip

    strips = window.findChildren(ProgressStrip)
    return not (window.context.solver.job or any(strip.isVisible() for strip in strips))


def answer(names, line):
    window = names["window"]
    pages = vars(window.pages) if window.pages else {}
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # or a widget may be about to move
    try:
        reply = {"value": eval(line, names | pages)}
    except Exception as error:
        reply = {"error": repr(error)}
    print(json.dumps(reply, default=str), flush=True)


def main():
    from bot.app.window import MainWindow

    def show(window):
        MainWindow.show = plain_show
        window.show()
        names = globals() | {"window": window}

        def listen():
            with open(0, "rb", buffering=0) as questions:
                for line in questions:
                    window.context.jobs._posted.emit(partial(answer, names, line))

        threading.Thread(target=listen, daemon=True).start()

    plain_show, MainWindow.show = MainWindow.show, show
    sys.argv.insert(1, "app")
    bot.cli.main.main()


if __name__ == "__main__":
    main()
