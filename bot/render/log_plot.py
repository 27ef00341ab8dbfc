"""The plot of a game log: guesses in won and lost games, and the win rate over time."""

import warnings
from datetime import datetime
from pathlib import Path

from matplotlib import dates, font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.errors import SweepbotError
from bot.journal.statistics import GameGroup, Statistics
from bot.render.plots import draw_histograms, draw_rates, new_figure, save_figure

MOST_ROWS = 4
# matplotlib's own font has no Chinese. Windows, macOS and most Linux desktops have one of these.
CHINESE_FONTS = "Microsoft YaHei", "SimHei", "PingFang SC", "Heiti TC", "Noto Sans CJK SC", "Noto Sans CJK JP"
LONE_POINT_MARGIN_DAYS = 1 / 24


def save_log_plot(path: Path, groups: list[GameGroup]) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box, which says as much
        save_figure(log_figure(groups), path)


def log_figure(groups: list[GameGroup]) -> Figure:
    """A row for each of the levels and players with the most games, since mixing them would mislead."""
    busiest = sorted(groups, key=lambda group: -group.statistics.win_rate.trials)[:MOST_ROWS]
    drawn = [group for group in groups if group in busiest and group.statistics.win_rate.trials]
    if not drawn:
        raise SweepbotError("There is no won or lost game to plot. Play some, or widen the filters.")
    figure, panels = new_figure(2, len(drawn))
    fonts = ["DejaVu Sans", *(name for name in CHINESE_FONTS if name in font_manager.get_font_names())]
    for (level, player, statistics), left, right in zip(drawn, panels[::2], panels[1::2], strict=True):
        won, lost = f"{statistics.won:,} won", f"{statistics.lost:,} lost (cut short by the loss)"
        draw_histograms(left, {won: statistics.in_wins.histogram, lost: statistics.in_losses.histogram})
        left.set_title(f"{level}, {player}", loc="left", fontfamily=fonts, parse_math=False)
        _draw_over_time(right, statistics)
    return figure


def _draw_over_time(axes: Axes, statistics: Statistics) -> None:
    times, rates = zip(*statistics.over_time(), strict=True)
    days = [dates.date2num(datetime.fromtimestamp(time)) for time in times]
    draw_rates(axes, days, rates)
    axes.axhline(statistics.win_rate.value or 0.0, color="grey", linestyle="--", linewidth=1)
    if days[0] == days[-1]:
        axes.set_xlim(days[0] - LONE_POINT_MARGIN_DAYS, days[0] + LONE_POINT_MARGIN_DAYS)
    locator = dates.AutoDateLocator(minticks=3, maxticks=8)
    axes.xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator))
    axes.set_title(f"Win rate {statistics.win_rate}", loc="left")
    axes.set_ylabel(f"Win rate with 95% band; games a point: {rates[0].trials:,}")
