"""`sweepbot bench`: the win rate in simulation."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.board.rules import Level, Rule, Strength
from bot.cli.batch_options import Jobs, MineCounts, Resume, Scheduler, Seed, board_specs, long_run
from bot.cli.options import Games, Json, LevelOption, Size, StrengthOption
from bot.cli.output import show, show_json, table, tell

if TYPE_CHECKING:
    from bot.lab.win_rates import Mean, Score


def bench(
    level: LevelOption = Level.EXPERT,
    size: Size = None,
    mines: MineCounts = None,
    games: Games = 10_000,
    seed: Seed = 0,
    rule: Annotated[Rule, typer.Option(help="What the game promises about the first click.")] = Rule.SAFE,
    strength: StrengthOption = Strength.STRONG,
    compare: Annotated[
        Strength | None, typer.Option(help="Also play this strength, on the same boards.")
    ] = None,
    estimate: Annotated[
        bool,
        typer.Option("--estimate", help="Multiply the guesses' safeties: the same mean, with less noise."),
    ] = False,
    plot: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw the win rates.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = False,
    as_json: Json = False,
) -> None:
    """Measure the win rate in simulated games."""
    specs = board_specs(level, size, mines)
    if estimate and rule is Rule.XP:
        raise typer.BadParameter(
            "It needs equally likely layouts. Choose another --rule.", param_hint="--estimate"
        )
    if compare is strength:
        raise typer.BadParameter(f"--strength is {strength} too. Choose another.", param_hint="--compare")
    if plot is not None:
        from bot.render.plots import plot_format

        plot_format(plot)
    from bot.lab.win_rates import Trial, plan_trials, scores_of

    trials = [Trial(spec, rule, (strength, compare) if compare else (strength,), estimate) for spec in specs]
    with long_run("Playing", plan_trials(trials, games, seed), jobs, scheduler, resume) as outcome:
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
        how = "Estimated" if trial.estimate else "Played"
        _show_table(scores, f"{how} under the {trial.rule} rule, seed {seed}")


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
    } | ({"gain": gain.value, "gain_interval": gain.interval} if gain else {})


def _in_percent(mean: "Mean", sign: str = "") -> str:
    low, high = mean.interval
    return f"{100 * mean.value:{sign}.2f} ({100 * low:{sign}.2f} to {100 * high:{sign}.2f})"


def _show_table(scores: list["Score"], title: str) -> None:
    rows = table("Board", "Strength", "Games", "Won, % (95% interval)", "Guesses", "Per CPU s", title=title)
    for score in scores:
        counts = f"{score.mean_guesses:.2f}", f"{score.games_per_cpu_second:,.0f}"
        rows.add_row(
            str(score.trial.spec), score.strength, f"{score.games:,}", _in_percent(score.win_rate), *counts
        )
    show(rows)
    for score in scores:
        if score.gain:
            rivals = f"{score.strength} minus {score.trial.strengths[0]}"
            show(f"{score.trial.spec}, {rivals}: {_in_percent(score.gain, '+')} points")


def _plot(scores: list["Score"], path: Path) -> None:
    from bot.render.plots import draw_rates, new_figure, save_figure

    figure, (axes,) = new_figure()
    trial = scores[0].trial
    for strength in trial.strengths:
        own = [score for score in scores if score.strength is strength]
        draw_rates(
            axes, [score.trial.spec.mines for score in own], [score.win_rate for score in own], strength
        )
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.set(
        xlabel="Mines", ylabel="Games won", title=f"{trial.spec.width}x{trial.spec.height}, {trial.rule} rule"
    )
    save_figure(figure, path)
    tell(f"Wrote {path}")
