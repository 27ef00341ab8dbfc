"""The plot of a game log: guesses in won and lost games, how games were lost, and progress over time."""

from collections.abc import Sequence
from datetime import datetime

from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.games.review.reviewed_game import AVOIDABLE_LOSSES
from bot.games.statistics import GameGroup, Statistics
from bot.report.drawing.plots import COLOURS, draw_histograms, draw_rates, new_figure
from bot.report.game.summary import LOSSES
from bot.report.stats.tables import group_name
from bot.support.errors import SweepbotError
from bot.support.language import _

MOST_ROWS = 4
LONE_POINT_MARGIN_DAYS = 1 / 24


def log_figure(groups: list[GameGroup], most: int = MOST_ROWS) -> Figure:
    """A row for each of the levels and players with the most games, since mixing them would mislead.

    A player who guesses needlessly gets a second row.
    """
    busiest = sorted(groups, key=lambda group: -group.statistics.win_rate.trials)[:most]
    drawn = [group for group in groups if group in busiest and group.statistics.win_rate.trials]
    if not drawn:
        raise SweepbotError(_("There is no won or lost game to plot. Play some, or widen the filters."))
    figure, all_axes = new_figure(2, sum(1 + bool(group.statistics.needless_guesses) for group in drawn))
    panels = iter(all_axes)
    for group in drawn:
        _draw_guesses(axes := next(panels), group.statistics)
        axes.set_title(group_name(group), loc="left", parse_math=False)
        _draw_win_rate(next(panels), group.statistics)
        if group.statistics.needless_guesses:
            _draw_losses(next(panels), group.statistics)
            _draw_needless(next(panels), group.statistics)
    return figure


def _draw_guesses(axes: Axes, statistics: Statistics) -> None:
    won = _("{count:,} won").format(count=statistics.won)
    lost = _("{count:,} lost (cut short by the loss)").format(count=statistics.lost)
    draw_histograms(axes, {won: statistics.in_wins.histogram, lost: statistics.in_losses.histogram})


def _draw_win_rate(axes: Axes, statistics: Statistics) -> None:
    times, rates = zip(*statistics.over_time(), strict=True)
    draw_rates(axes, _date_axis(axes, times), rates)
    axes.axhline(statistics.win_rate.value or 0.0, color="grey", linestyle="--", linewidth=1)
    axes.set_title(_("Win rate {rate}").format(rate=statistics.win_rate), loc="left")
    axes.set_ylabel(_("Win rate with 95% band; games a point: {count:,}").format(count=rates[0].trials))


def _draw_losses(axes: Axes, statistics: Statistics) -> None:
    losses = statistics.losses.most_common()[::-1]
    colours = [COLOURS[loss in AVOIDABLE_LOSSES] for loss, count in losses]
    axes.barh([LOSSES[loss] for loss, count in losses], [count for loss, count in losses], color=colours)
    axes.grid(visible=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel(_("Games"))
    avoidable = statistics.avoidable_losses.value or 0
    axes.set_title(_("How games were lost: {share:.0%} avoidable").format(share=avoidable), loc="left")


def _draw_needless(axes: Axes, statistics: Statistics) -> None:
    periods = statistics.periods()
    days = _date_axis(axes, [period.started for period in periods])
    axes.plot(days, [period.needless_a_game for period in periods], marker="o", markersize=3)
    axes.set_ylim(bottom=0)
    axes.set_title(
        _("Needless guesses a game: {mean:.2f}.").format(mean=statistics.needless_a_game), loc="left"
    )


def _date_axis(axes: Axes, times: Sequence[float]) -> list[float]:
    """Sets the axis up, and gives the times' places on it."""
    days = [dates.date2num(datetime.fromtimestamp(time)) for time in times]
    if days[0] == days[-1]:
        axes.set_xlim(days[0] - LONE_POINT_MARGIN_DAYS, days[0] + LONE_POINT_MARGIN_DAYS)
    locator = dates.AutoDateLocator(minticks=3, maxticks=8)
    axes.xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator))
    return days
