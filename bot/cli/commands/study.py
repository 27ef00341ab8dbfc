"""`sweepbot study`: how many guesses random boards need."""

from pathlib import Path

from bot.board.rules import Level
from bot.cli.batch_options import GAMES, JOBS, MINE_COUNTS, RESUME, SCHEDULER, SEED, board_specs, long_run
from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LEVEL,
    SIZE,
    choice,
    flag,
    output,
)
from bot.cli.output import present
from bot.cli.output_files import check_plot, save_plot
from bot.lab.study_rules import Deduction, GuessRule, Start, StudyMethod
from bot.support.language import _


@command(_("Count the guesses that random boards need, for a player who never guesses wrong."))
@LEVEL
@SIZE
@MINE_COUNTS
@GAMES
@SEED
@choice("--deduce", Deduction, Deduction.COMPLETE, _("How much the player can prove."), "deduction")
@flag("--use-total", _("Let deduction use the mine total."))
@flag("--compare", _("Try all four kinds of deduction on the same boards."))
@choice("--start", Start, Start.LARGEST_OPENING, _("The first click, which is not counted."))
@choice(
    "--guess", GuessRule, GuessRule.MOST_KNOWN, _("Which safe cell an all-seeing guess opens."), "guess_rule"
)
@output("--plot", _("Draw the result (.png, .svg, .pdf)."))
@JOBS
@SCHEDULER
@RESUME
@JSON
def study(
    level: Level,
    size: str | None,
    mines: str | None,
    games: int,
    seed: int,
    deduction: Deduction,
    use_total: bool,
    compare: bool,
    start: Start,
    guess_rule: GuessRule,
    plot: Path | None,
    jobs: int | None,
    scheduler: str | None,
    resume: bool,
    as_json: bool,
) -> None:
    specs = board_specs(level, size, mines)
    from bot.lab.study import Findings, design, plan
    from bot.report.study.report import StudyReport

    check_plot(plot)
    experiments = design(specs, StudyMethod(deduction, use_total, start, guess_rule), compare)
    with long_run(_("Solving boards"), plan(experiments, games, seed), jobs, scheduler, resume) as outcome:
        totals = outcome.totals
        results = [Findings.of(each, totals[each.name]) for each in experiments if each.name in totals]
        try:
            present(StudyReport(results, seed), as_json)
        finally:  # a closed pipe must not cost a long run its plot
            if plot:
                from bot.report.study.plot import study_figure

                save_plot(plot, study_figure(results))
