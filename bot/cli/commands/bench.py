"""`sweepbot bench`: the win rate in simulation."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.board.rules import Level, Rule, Strength, Style
from bot.cli.batch_options import Jobs, MineCounts, Resume, Scheduler, Seed, board_specs, long_run
from bot.cli.options import Games, Json, LevelOption, Size, StrengthOption
from bot.cli.output import show, show_json, table
from bot.cli.output_files import check_plot, save_plot
from bot.language import _

if TYPE_CHECKING:
    from bot.lab.win_rates import Mean, Score


def bench(
    level: LevelOption = Level.EXPERT,
    size: Size = None,
    mines: MineCounts = None,
    games: Games = 10_000,
    seed: Seed = 0,
    rule: Annotated[Rule, typer.Option(help=_("What the game promises about the first click."))] = Rule.SAFE,
    strength: StrengthOption = Strength.STRONG,
    compare: Annotated[
        Strength | None, typer.Option(help=_("Also play this strength, on the same boards."))
    ] = None,
    estimate: Annotated[
        bool,
        typer.Option("--estimate", help=_("Multiply the guesses' safeties: the same mean, with less noise.")),
    ] = False,
    plot: Annotated[Path | None, typer.Option(metavar="OUT", help=_("Draw the win rates."))] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = False,
    as_json: Json = False,
    style: Annotated[
        Style | None,
        typer.Option(help=_("Count every game's clicks in this style. By default, a sample's in plain.")),
    ] = None,
) -> None:
    """Measure the win rate in simulated games."""
    specs = board_specs(level, size, mines)
    if estimate and rule is Rule.XP:
        raise typer.BadParameter(
            _("It needs equally likely layouts. Choose another --rule."), param_hint="--estimate"
        )
    if compare is strength:
        same = _("--strength is {strength} too. Choose another.").format(strength=strength)
        raise typer.BadParameter(same, param_hint="--compare")
    if estimate and style:
        raise typer.BadParameter(
            _("An estimate counts no clicks. Leave out --style."), param_hint="--estimate"
        )
    check_plot(plot)
    from bot.lab.win_rates import Trial, plan_trials, scores_of

    strengths = (strength, compare) if compare else (strength,)
    trials = [Trial(spec, rule, strengths, estimate, style) for spec in specs]
    with long_run(_("Playing"), plan_trials(trials, games, seed), jobs, scheduler, resume) as outcome:
        played = [trial for trial in trials if str(trial) in outcome.totals]
        scores = [score for trial in played for score in scores_of(trial, outcome.totals[str(trial)])]
        speed = sum(score.games for score in scores) / max(outcome.seconds, 1e-3)
        try:
            _report(scores, seed, speed, as_json)
        finally:  # a closed pipe must not cost a long run its plot
            if plot is not None:
                _plot(scores, plot)


def _report(scores: list["Score"], seed: int, speed: float, as_json: bool) -> None:
    if as_json:
        for score in scores:
            show_json(_fields(score) | {"seed": seed, "games_per_second": speed})
    else:
        trial = scores[0].trial
        title = (
            _("Estimated under the {rule} rule, seed {seed}")
            if trial.estimate
            else _("Played under the {rule} rule, seed {seed}")
        )
        _show_table(scores, title.format(rule=trial.rule, seed=seed))
        for score in scores:
            _show_efficiency(score)


def _fields(score: "Score") -> dict[str, object]:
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


def _in_percent(mean: "Mean", sign: str = "") -> str:
    return _with_interval(mean, f"{sign}.2f", times=100)


def _with_interval(mean: "Mean", form: str, times: int = 1) -> str:
    value, low, high = (format(times * each, form) for each in (mean.value, *mean.interval))
    return _("{value} ({low} to {high})").format(value=value, low=low, high=high)


def _show_efficiency(score: "Score") -> None:
    if score.trial.style and score.clicks and score.ioe:
        line = _("{board}, {strength}: a won game takes {clicks} clicks, at an IOE of {ioe}.")
        clicks, ioe = _with_interval(score.clicks, ".1f"), _with_interval(score.ioe, ".3f")
        show(line.format(board=score.trial.spec, strength=score.strength, clicks=clicks, ioe=ioe))


def _show_table(scores: list["Score"], title: str) -> None:
    headers = _("Board"), _("Strength"), _("Games"), _("Won, % (95% interval)"), _("Guesses"), _("Per CPU s")
    rows = table(*headers, title=title)
    for score in scores:
        counts = f"{score.mean_guesses:.2f}", f"{score.games_per_cpu_second:,.0f}"
        rows.add_row(
            str(score.trial.spec), score.strength, f"{score.games:,}", _in_percent(score.win_rate), *counts
        )
    show(rows)
    for score in scores:
        if score.gain:
            trial, gain = score.trial, _in_percent(score.gain, "+")
            line = _("{board}, {strength} minus {other}: {gain} points")
            show(line.format(board=trial.spec, strength=score.strength, other=trial.strengths[0], gain=gain))


def _plot(scores: list["Score"], path: Path) -> None:
    from bot.render.plots import draw_rates, new_figure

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
    save_plot(path, figure)
