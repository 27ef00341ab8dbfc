"""The report of `bench`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.console import RenderableType

from bot.board.rules import Style
from bot.lab.win_rates import Mean, Score
from bot.report.base import Fields, Report, table
from bot.support.language import _

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class BenchReport(Report):
    scores: list[Score]
    seed: int
    seconds: float

    def json(self) -> Iterable[Fields]:
        speed = sum(score.games for score in self.scores) / max(self.seconds, 1e-3)
        return (_fields(score) | {"seed": self.seed, "games_per_second": speed} for score in self.scores)

    def text(self) -> Iterable[RenderableType]:
        trial = self.scores[0].trial
        title = (
            _("Estimated under the {rule} rule, seed {seed}")
            if trial.estimate
            else _("Played under the {rule} rule, seed {seed}")
        )
        yield from _win_rates(self.scores, title.format(rule=trial.rule, seed=self.seed))
        for score in self.scores:
            yield from _efficiency(score)


def _fields(score: Score) -> Fields:
    spec, gain = score.trial.spec, score.gain
    return {
        "width": spec.width,
        "height": spec.height,
        "mines": spec.mines,
        "rule": score.trial.rule,
        "strength": score.strength,
        "estimate": score.trial.estimate,
        "games": score.games,
        "wins": score.wins,
        "win_rate": score.win_rate.value,
        "interval": score.win_rate.interval,
        "mean_guesses": score.mean_guesses,
        "games_per_cpu_second": score.games_per_cpu_second,
        "style": score.trial.style or Style.PLAIN,
        "counted_wins": score.counted,
        "mean_clicks": score.clicks and score.clicks.value,
        "clicks_interval": score.clicks and score.clicks.interval,
        "mean_ioe": score.ioe and score.ioe.value,
        "ioe_interval": score.ioe and score.ioe.interval,
    } | ({"gain": gain.value, "gain_interval": gain.interval} if gain else {})


def _in_percent(mean: Mean, sign: str = "") -> str:
    return _with_interval(mean, f"{sign}.2f", times=100)


def _with_interval(mean: Mean, form: str, times: int = 1) -> str:
    value, low, high = (format(times * each, form) for each in (mean.value, *mean.interval))
    return _("{value} ({low} to {high})").format(value=value, low=low, high=high)


def _efficiency(score: Score) -> Iterator[str]:
    if score.trial.style and score.clicks and score.ioe:
        line = _("{board}, {strength}: a won game takes {clicks} clicks, at an IOE of {ioe}.")
        clicks, ioe = _with_interval(score.clicks, ".1f"), _with_interval(score.ioe, ".3f")
        yield (line.format(board=score.trial.spec, strength=score.strength, clicks=clicks, ioe=ioe))


def _win_rates(scores: list[Score], title: str) -> Iterator[RenderableType]:
    headers = _("Board"), _("Strength"), _("Games"), _("Won, % (95% interval)"), _("Guesses"), _("Per CPU s")
    rows = table(*headers, title=title)
    for score in scores:
        counts = f"{score.mean_guesses:.2f}", f"{score.games_per_cpu_second:,.0f}"
        rows.add_row(
            str(score.trial.spec), score.strength, f"{score.games:,}", _in_percent(score.win_rate), *counts
        )
    yield (rows)
    for score in scores:
        if score.gain:
            trial, gain = score.trial, _in_percent(score.gain, "+")
            line = _("{board}, {strength} minus {other}: {gain} points")
            yield (
                line.format(board=trial.spec, strength=score.strength, other=trial.strengths[0], gain=gain)
            )


def bench_figure(scores: list[Score]) -> "Figure":
    from bot.report.drawing.plots import draw_rates, new_figure

    figure, (axes,) = new_figure()
    trial = scores[0].trial
    for strength in trial.strengths:
        own = [score for score in scores if score.strength is strength]
        draw_rates(
            axes, [score.trial.spec.mines for score in own], [score.win_rate for score in own], strength
        )
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    title = _("{size}, {rule} rule").format(size=f"{trial.spec.width}x{trial.spec.height}", rule=trial.rule)
    axes.set(xlabel=_("Mines"), ylabel=_("Games won"), title=title)
    return figure
