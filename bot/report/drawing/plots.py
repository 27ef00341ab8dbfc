"""What every plot shares: the figure, a histogram, a curve of rates, and saving. It needs no display."""

import io
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.report.drawing.fonts import chinese_font_file, drawable, needs_chinese_font
from bot.support.errors import FileError
from bot.support.images import Pixels
from bot.support.language import _

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
PANEL_INCHES = 6.0, 4.0
DOTS_PER_INCH = 110
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"  # safe for colour-blind readers
LEGEND_ROOM = 0.2  # above the tallest bar, as a share of it
BAR_ROOM = 0.85  # of the distance between two counts
_GUESSES = _("Guesses")


class Share(Protocol):
    """A measured or estimated rate."""

    @property
    def value(self) -> float | None: ...

    @property
    def interval(self) -> tuple[float, float]: ...


def new_figure(panels: int = 1, rows: int = 1) -> tuple[Figure, list[Axes]]:
    """A figure with `rows` rows of `panels` panels each, and the panels in reading order."""
    width, height = PANEL_INCHES
    figure = Figure((width * panels, height * rows), DOTS_PER_INCH, layout="constrained")
    all_axes = list(figure.subplots(rows, panels, squeeze=False).flat)
    for axes in all_axes:
        axes.set_prop_cycle(color=COLOURS)
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(axis="y", alpha=0.3)
    return figure, all_axes


def draw_histograms(axes: Axes, histograms: Mapping[str, Sequence[int]], x_label: str = _GUESSES) -> None:
    """Bars side by side. Each named histogram counts the games with 0, 1, 2... and is drawn as shares."""
    width = BAR_ROOM / len(histograms)
    values = range(max(map(len, histograms.values())))
    for index, (name, counts) in enumerate(histograms.items()):
        shift = (index + 0.5) * width - BAR_ROOM / 2
        total = sum(counts) or 1
        shares = [counts[value] / total if value < len(counts) else 0 for value in values]
        axes.bar([value + shift for value in values], shares, width, label=name)
    axes.margins(y=LEGEND_ROOM)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel=x_label, ylabel=_("Share of games"))
    axes.legend(frameon=False)


def draw_rates(axes: Axes, places: Sequence[float], rates: Sequence[Share], label: str | None = None) -> None:
    """A curve through the rates, inside the band of their 95% intervals."""
    (line,) = axes.plot(places, [rate.value or 0.0 for rate in rates], marker="o", markersize=3, label=label)
    lows, highs = zip(*(rate.interval for rate in rates), strict=True)
    if len(places) > 1:
        axes.fill_between(places, lows, highs, color=line.get_color(), alpha=0.18, linewidth=0)
    else:
        axes.vlines(places, lows, highs, color=line.get_color(), alpha=0.4)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if label:
        axes.legend(frameon=False)


def plot_format(path: Path) -> str:
    """The format that a file's name asks for, such as "SVG"."""
    kind = path.suffix.lower().removeprefix(".") or "png"
    if kind not in FORMATS:
        raise FileError(
            _("Cannot write a plot as {file}. End its name in one of {endings}.").format(
                file=path, endings=", ".join(f".{each}" for each in FORMATS)
            )
        )
    return "JPEG" if kind == "jpg" else kind.upper()


def encode_figure(figure: Figure, kind: str) -> bytes:
    make_drawable(figure)
    content = io.BytesIO()
    figure.savefig(content, format=kind.lower())
    return content.getvalue()


def figure_pixels(figure: Figure, dots_per_inch: float) -> Pixels:
    """For a window. Saving would draw it twice."""
    figure.set_dpi(dots_per_inch)
    make_drawable(figure)
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., 2::-1]


def make_drawable(figure: Figure) -> None:
    """Give each Chinese label a font that has its characters, or else its English."""
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        labels = [label.get_text() for label in axis.get_majorticklabels()]
        if any(map(needs_chinese_font, labels)):  # a tick takes its text anew each time it is drawn
            axis.set_ticks(axis.get_majorticklocs(), list(map(drawable, labels)))
    for label in figure.findobj(Text):
        label.set_text(drawable(label.get_text()))
        if needs_chinese_font(label.get_text()):
            label.set_fontfamily([*label.get_fontfamily(), _chinese_family()])


@cache
def _chinese_family() -> str:
    file = str(chinese_font_file())
    font_manager.fontManager.addfont(file)  # matplotlib's list of fonts may be older than the font
    return font_manager.FontProperties(fname=file).get_name()
