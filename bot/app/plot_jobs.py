"""Plotting the log, on a job's thread. matplotlib takes a second to load, so it is imported there."""

import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QImage

from bot.app.board_view import to_image
from bot.app.log_jobs import reading_log
from bot.app.theme import Colours
from bot.games.log.selection import Selection
from bot.games.progress import Wins
from bot.report.stats.report import StatsReport
from bot.support.errors import SweepbotError
from bot.support.language import _

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MakeFigure = Callable[[], "Figure"]

_PIXELS_AN_INCH = 90  # logical ones; its letters are then the size of the window's
_LEAST_PIXELS, _ROW_PIXELS = 380, 240  # in height
_plotting = threading.Lock()  # matplotlib's settings are global


def load() -> None:
    """So that the first plot need not wait for matplotlib."""
    import_module("bot.report.stats.plot")


def trends(read_wins: Callable[[], list[Wins]], third: str) -> "Figure":
    """Of the level and player with the most wins."""
    from bot.report.stats.plot import trend_figure

    if not (wins := read_wins()):
        raise SweepbotError(_("There is no win among these games yet."))
    return trend_figure(wins[0], third)


def results(selection: Selection) -> "Figure":
    from bot.report.stats.plot import log_figure

    with reading_log() as log:
        return log_figure(StatsReport(log, selection).groups)


def for_window(make: MakeFigure, colours: Colours, room: tuple[int, int], scale: float) -> QImage:
    """It fills the `room`, or is taller if it has many rows."""
    from matplotlib import rc_context

    from bot.report.drawing.plots import figure_pixels

    inks = "text.color", "axes.labelcolor", "xtick.color", "ytick.color"
    style: Any = dict.fromkeys(inks, colours.text) | {"axes.edgecolor": colours.disabled, "font.size": 9}
    style |= {"figure.facecolor": colours.card, "axes.facecolor": colours.card}
    with _plotting, rc_context(style):
        figure = make()
        rows = len(figure.axes) // 2
        height = max(room[1], _LEAST_PIXELS) if rows <= 2 else rows * _ROW_PIXELS
        figure.set_size_inches(room[0] / _PIXELS_AN_INCH, height / _PIXELS_AN_INCH)
        return to_image(figure_pixels(figure, _PIXELS_AN_INCH * scale))


def for_file(make: MakeFigure, path: Path) -> tuple[str, bytes]:
    """On white, whatever the theme."""
    from bot.report.drawing.plots import encode_figure, plot_format

    with _plotting:
        return (kind := plot_format(path)), encode_figure(make(), kind)
