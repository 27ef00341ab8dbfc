"""The overlay's window has a process of its own.

There Qt can be told not to scale, so that a mark lies on exactly the pixels meant, on every monitor.
And neither the solver nor the app's window can hold up the removal of a mark.
"""

import multiprocessing
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from bot.app.overlay.marks import Drawing
from bot.app.qt import require_qt
from bot.support.errors import SweepbotError
from bot.support.language import _


def has_overlay() -> bool:
    """macOS blends a window's pixels as it scales them, so the marks could not be taken out of a grab."""
    return platform.system() != "Darwin"


@contextmanager
def overlay_window() -> Iterator[Callable[[Drawing], None]]:
    """Yields the function that draws."""
    if not has_overlay():
        yield lambda _drawing: None
        return
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(theirs,), daemon=True)
    process.start()
    theirs.close()

    def draw(drawing: Drawing) -> None:
        with _while_alive():
            ours.send(drawing)

    try:
        with _while_alive():
            if failure := ours.recv():
                raise failure
        yield draw
    finally:
        ours.close()
        process.join()


@contextmanager
def _while_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise SweepbotError(_("The overlay's window has closed. Start watching again.")) from error


def _run(connection: Connection) -> None:
    try:
        require_qt()
    except SweepbotError as error:
        connection.send(error)
        return
    from bot.app.overlay.window import show_drawings

    show_drawings(connection)
