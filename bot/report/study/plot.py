"""What `study` found, as a plot: histograms for one board, and curves for a range of mine counts."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.board.rules import Level
from bot.lab.study import Findings
from bot.lab.study_rules import StudyMethod
from bot.report.drawing.plots import COLOURS, draw_histograms, draw_rates, new_figure
from bot.support.language import _

ARTICLE_NO_GUESS = 0.12  # at expert, by its own start and guess rule


def study_figure(results: Sequence[Findings]) -> Figure:
    by_deduction: dict[str, list[Findings]] = {}
    for findings in results:
        by_deduction.setdefault(findings.experiment.method.deduction.value, []).append(findings)
    figure, (left, right) = new_figure(panels=2)
    spec, method = results[0].experiment.spec, results[0].experiment.method
    if len(results) > len(by_deduction):
        board = f"{spec.width}x{spec.height}"
        _draw_curves(left, right, by_deduction)
    else:
        board = str(spec)
        _draw_no_guess_bars(left, results)
        draw_histograms(right, {name: findings.histogram for name, (findings,) in by_deduction.items()})
        right.set_ylabel(_("Share of boards"))
    left.set_ylabel(_("Boards that need no guess"))
    title = (
        _("All-seeing guesses on {count:,} random {board} boards, with the mine total")
        if method.use_total
        else _("All-seeing guesses on {count:,} random {board} boards, without the mine total")
    )
    figure.suptitle(title.format(count=results[0].games, board=board))
    return figure


def _draw_curves(rates: Axes, means: Axes, by_deduction: Mapping[str, list[Findings]]) -> None:
    for name, series in by_deduction.items():
        mines = [findings.experiment.spec.mines for findings in series]
        draw_rates(rates, mines, [findings.no_guess for findings in series], name)
        means.plot(mines, [findings.mean for findings in series], marker="o", markersize=3)
    means.set_ylabel(_("Mean guesses"))
    for axes in (rates, means):
        axes.set_xlabel(_("Mines"))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _draw_no_guess_bars(axes: Axes, results: Sequence[Findings]) -> None:
    for findings, colour in zip(results, COLOURS, strict=False):
        rate, (low, high) = findings.no_guess.value or 0.0, findings.no_guess.interval
        name = f"{findings.experiment.method.deduction}\n{rate:.2%}"
        axes.bar(name, rate, 0.6, color=colour, yerr=[[rate - low], [high - rate]], capsize=4)
    axes.set_xlim(-0.8, len(results) - 0.2)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    experiment = results[0].experiment
    if experiment.spec == Level.EXPERT.spec and experiment.method == StudyMethod(experiment.method.deduction):
        axes.axhline(
            ARTICLE_NO_GUESS, color="black", linestyle="--", linewidth=1, label=_("the article's 12%")
        )
        axes.legend(frameon=False, loc="upper left")
        axes.margins(y=0.12)
