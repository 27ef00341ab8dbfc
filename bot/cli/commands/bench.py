"""`sweepbot bench`: the win rate in simulation."""

from pathlib import Path

import click

from bot.board.rules import Level, Rule, Strength, Style
from bot.cli.batch_options import GAMES, JOBS, MINE_COUNTS, RESUME, SCHEDULER, SEED, board_specs, long_run
from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LEVEL,
    RULE,
    SIZE,
    STRENGTH,
    choice,
    flag,
    output,
)
from bot.cli.output import present
from bot.cli.output_files import check_plot, save_plot
from bot.support.language import _


@command(_("Measure the win rate in simulated games."))
@LEVEL
@SIZE
@MINE_COUNTS
@GAMES
@SEED
@RULE
@STRENGTH
@choice("--compare", Strength, None, _("Also play this strength, on the same boards."))
@flag("--estimate", _("Multiply the guesses' safeties: the same mean, with less noise."))
@output("--plot", _("Draw the win rates."))
@JOBS
@SCHEDULER
@RESUME
@JSON
@choice(
    "--style", Style, None, _("Count every game's clicks in this style. By default, a sample's in plain.")
)
def bench(
    level: Level,
    size: str | None,
    mines: str | None,
    games: int,
    seed: int,
    rule: Rule,
    strength: Strength,
    compare: Strength | None,
    estimate: bool,
    plot: Path | None,
    jobs: int | None,
    scheduler: str | None,
    resume: bool,
    as_json: bool,
    style: Style | None,
) -> None:
    specs = board_specs(level, size, mines)
    if estimate and rule is Rule.XP:
        raise click.BadParameter(
            _("It needs equally likely layouts. Choose another --rule."), param_hint="--estimate"
        )
    if compare is strength:
        same = _("--strength is {strength} too. Choose another.").format(strength=strength)
        raise click.BadParameter(same, param_hint="--compare")
    if estimate and style:
        raise click.BadParameter(
            _("An estimate counts no clicks. Leave out --style."), param_hint="--estimate"
        )
    check_plot(plot)
    from bot.lab.win_rates import Trial, plan_trials, scores_of
    from bot.report.bench import BenchReport, bench_figure

    strengths = (strength, compare) if compare else (strength,)
    trials = [Trial(spec, rule, strengths, estimate, style) for spec in specs]
    with long_run(_("Playing"), plan_trials(trials, games, seed), jobs, scheduler, resume) as outcome:
        played = [trial for trial in trials if str(trial) in outcome.totals]
        scores = [score for trial in played for score in scores_of(trial, outcome.totals[str(trial)])]
        try:
            present(BenchReport(scores, seed, outcome.seconds), as_json)
        finally:  # a closed pipe must not cost a long run its plot
            if plot:
                save_plot(plot, bench_figure(scores))
