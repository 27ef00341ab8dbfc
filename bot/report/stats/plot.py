"""The plots of a game log: how games ended, and how the wins have improved."""

from collections.abc import Callable, Sequence
from datetime import datetime

import numpy as np
from matplotlib import dates, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from bot.board.record import BOT
from bot.games.progress import Wins
from bot.games.review.reviewed_game import AVOIDABLE_LOSSES
from bot.games.statistics import GameGroup, Period, Statistics
from bot.report.drawing.plots import COLOURS, draw_histograms, draw_rates, new_figure
from bot.report.game.summary import LOSSES
from bot.report.stats.progress import TREND_FIGURES
from bot.report.stats.tables import group_name
from bot.support.errors import SweepbotError
from bot.support.language import _

MOST_GROUPS, MOST_TRENDS = 4, 2
_FEWEST_BARS = 4  # that there is room for, or one would fill the panel
_MOST_DOTS = 1500
_SHOWN_SHARE = 0.99  # of the dots: one game left open over lunch must not flatten the rest
_DAY_SECONDS = 86_400
_FEWEST_DAYS = 7  # for an axis of dates; games closer together are counted instead
_DATE_FORMS = ["%Y", "%Y-%m", "%m-%d", "%m-%d", "%m-%d", "%m-%d"]  # by the ticks' step; alike in any language


def log_figure(groups: list[GameGroup], wins: Sequence[Wins] = (), most: int = MOST_GROUPS) -> Figure:
    """The levels and players with the most games, each apart, since mixing them would mislead."""
    finished = [group for group in groups if group.statistics.won + group.statistics.lost]
    busiest = sorted(finished, key=lambda group: -group.statistics.games)[:most]
    panels = [(group, draw) for group in busiest for draw in _panels(group.statistics)]
    trends = [each for each in wins if each.player != BOT and len(each) > 1][:MOST_TRENDS]
    if not (panels or trends):
        raise SweepbotError(_("There is no won or lost game to plot. Play some, or widen the filters."))
    figure, all_axes = new_figure(2, 2 * len(trends) + (len(panels) + 1) // 2)
    for index, each in enumerate(trends):
        _draw_trends(all_axes[4 * index : 4 * index + 4], each, "ioe", f"{group_name(each)}\n")
    rest = all_axes[4 * len(trends) :]
    for axes, (group, draw) in zip(rest, panels, strict=False):
        _title(axes, f"{group_name(group)}\n{draw(axes, group.statistics)}")
    for axes in rest[len(panels) :]:
        axes.set_visible(False)
    return figure


def trend_figure(wins: Wins, third: str = "ioe") -> Figure:
    """Time, 3BV/s, one more of `TREND_FIGURES`, and time against 3BV."""
    figure, all_axes = new_figure(2, 2)
    figure.suptitle(group_name(wins), x=0.005, ha="left", fontweight="bold", parse_math=False)
    _draw_trends(all_axes, wins, third)
    return figure


def _panels(statistics: Statistics) -> list[Callable[[Axes, Statistics], str]]:
    """Those that have something to show. Each draws itself and gives its title."""
    is_worth = {
        _draw_guesses: statistics.in_wins.histogram or statistics.in_losses.histogram,
        _draw_win_rate: statistics.win_rate.trials,
        _draw_losses: statistics.avoidable_losses.value,
        _draw_needless: statistics.needless_guesses,
    }
    return [draw for draw, worth in is_worth.items() if worth]


def _draw_trends(all_axes: Sequence[Axes], wins: Wins, third: str, heading: str = "") -> None:
    for axes, name in zip(all_axes, ("seconds", "bbbv_per_second", third), strict=False):
        _title(axes, heading + _draw_trend(axes, wins, name))
    _title(all_axes[-1], heading + _draw_time_by_bbbv(all_axes[-1], wins))


def _draw_trend(axes: Axes, wins: Wins, figure: str) -> str:
    (name, style), trend, values = TREND_FIGURES[figure], wins.trend(figure), wins.figures[figure]
    if not trend.window:
        axes.set_axis_off()
        return _("{name}: not known for these games").format(name=name)
    places = _time_axis(axes, wins.facts["started"], np.arange(1, len(wins) + 1), _("Wins"))
    dots = slice(None, None, len(wins) // _MOST_DOTS + 1)
    _dots(axes, places[dots], values[dots], COLOURS[5])
    axes.plot(places[trend.places], trend.medians, color=COLOURS[1], linewidth=2, marker="o", markevery=[-1])
    _leave_out_the_highest(axes, values, trend.medians)
    axes.set_ylabel(name)
    title = _("{name}: {value}, the median of the last {count:,} wins")
    return title.format(name=name, value=format(trend.medians[-1], style), count=trend.window)


def _draw_time_by_bbbv(axes: Axes, wins: Wins) -> str:
    bbbv, seconds, recent = wins.facts["bbbv"], wins.facts["seconds"], wins.trend("seconds").window
    earlier = slice(None, -recent, len(wins) // _MOST_DOTS + 1)
    _dots(axes, bbbv[earlier], seconds[earlier], COLOURS[5])
    _dots(axes, bbbv[-recent:], seconds[-recent:], COLOURS[1])
    _leave_out_the_highest(axes, seconds, seconds[-1:])
    axes.xaxis.set_major_locator(_whole_numbers())
    axes.set(xlabel="3BV", ylabel=_("Seconds"))
    return _("Seconds against 3BV, the last {count:,} wins in orange").format(count=recent)


def _draw_guesses(axes: Axes, statistics: Statistics) -> str:
    wins, losses = statistics.in_wins.histogram, statistics.in_losses.histogram
    won = _("{count:,} won").format(count=sum(wins))
    lost = _("{count:,} lost (cut short by the loss)").format(count=sum(losses))
    draw_histograms(axes, {name: counts for name, counts in ((won, wins), (lost, losses)) if counts})
    axes.margins(y=0.4)  # for the legend
    axes.set_yticks([share for share in axes.get_yticks() if share <= min(axes.get_ylim()[1], 1)])
    return _("Games by number of guesses")


def _draw_win_rate(axes: Axes, statistics: Statistics) -> str:
    periods = statistics.periods()
    draw_rates(axes, _period_axis(axes, periods), [period.win_rate for period in periods])
    axes.axhline(statistics.win_rate.value or 0.0, color="grey", linestyle="--", linewidth=1)
    axes.set_ylim(-0.02, 1.02)
    axes.set_ylabel(_("Wins, with a 95% band"))
    return _("Win rate {rate}").format(rate=statistics.win_rate)


def _draw_losses(axes: Axes, statistics: Statistics) -> str:
    losses = statistics.losses.most_common()[::-1]
    colours = [COLOURS[loss in AVOIDABLE_LOSSES] for loss, count in losses]
    axes.barh([LOSSES[loss] for loss, count in losses], [count for loss, count in losses], 0.6, color=colours)
    axes.set_ylim(min(len(losses) - _FEWEST_BARS, 0) - 0.5, len(losses) - 0.5)
    axes.grid(visible=False)
    axes.xaxis.set_major_locator(_whole_numbers())
    axes.set_xlabel(_("Games"))
    return _("How games were lost: {share:.0%} avoidable").format(share=statistics.avoidable_losses.value)


def _draw_needless(axes: Axes, statistics: Statistics) -> str:
    periods = statistics.periods()
    means = np.array([period.needless_a_game for period in periods], float)
    axes.plot(_period_axis(axes, periods), means, marker="o", markersize=3, clip_on=False)
    axes.set_ylim(0, 1.1 * np.nanmax(means))
    return _("Needless guesses a game: {mean:.2f}").format(mean=statistics.needless_a_game)


def _period_axis(axes: Axes, periods: Sequence[Period]) -> list[float]:
    counts = np.cumsum([period.games for period in periods])
    return list(_time_axis(axes, np.array([period.started for period in periods]), counts, _("Games")))


def _time_axis(
    axes: Axes, times: NDArray[np.float64], counts: ArrayLike, counted: str
) -> NDArray[np.float64]:
    """Sets the axis up, and gives each time's place on it: its date, or else its count of games."""
    if times[-1] - times[0] < _FEWEST_DAYS * _DAY_SECONDS:
        axes.xaxis.set_major_locator(_whole_numbers())
        axes.set_xlabel(counted)
        return np.array(counts, float)
    locator = dates.AutoDateLocator(minticks=3, maxticks=6)
    labels = dates.ConciseDateFormatter(
        locator, formats=_DATE_FORMS, zero_formats=_DATE_FORMS, show_offset=False
    )
    axes.xaxis.set(major_locator=locator, major_formatter=labels)
    first, last = (datetime.fromtimestamp(times.item(end)) for end in (0, -1))
    axes.set_xlabel(_("{first} to {last}").format(first=str(first.date()), last=str(last.date())))
    days: NDArray[np.float64] = dates.date2num(last) + (times - times[-1]) / _DAY_SECONDS
    return days


def _dots(axes: Axes, x: ArrayLike, y: NDArray[np.float64], colour: str) -> None:
    size, opacity = (4.5, 0.8) if len(y) < 200 else (3, 0.45)
    axes.plot(x, y, "o", color=colour, markersize=size, markeredgewidth=0, alpha=opacity)


def _leave_out_the_highest(axes: Axes, values: NDArray[np.float64], kept: NDArray[np.float64]) -> None:
    known = values[np.isfinite(values)]
    low, high = known.min(), max(np.quantile(known, _SHOWN_SHARE, method="higher"), kept.max())
    if known.max() - high > high - low > 0:
        axes.set_ylim(low - 0.05 * (high - low), high + 0.05 * (high - low))
    axes.ticklabel_format(axis="y", useOffset=False)


def _title(axes: Axes, text: str) -> None:
    axes.set_title(text, loc="left", fontsize=rcParams["font.size"] + 1, parse_math=False)


def _whole_numbers() -> MaxNLocator:
    return MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
