"""`sweepbot study`: how many guesses random boards need."""

from pathlib import Path
from typing import Annotated

import typer

from bot.board.rules import Level
from bot.cli.batch_options import Jobs, MineCounts, Resume, Scheduler, Seed, board_specs, long_run
from bot.cli.options import Games, Json, LevelOption, Size
from bot.cli.output_files import check_plot, save_plot
from bot.lab.study_rules import Deduction, GuessRule, Start, StudyMethod
from bot.language import _

Deduce = Annotated[Deduction, typer.Option("--deduce", help=_("How much the player can prove."))]
UseTotal = Annotated[bool, typer.Option("--use-total", help=_("Let deduction use the mine total."))]
Compare = Annotated[
    bool, typer.Option("--compare", help=_("Try all four kinds of deduction on the same boards."))
]
StartOption = Annotated[Start, typer.Option("--start", help=_("The first click, which is not counted."))]
GuessOption = Annotated[
    GuessRule, typer.Option("--guess", help=_("Which safe cell an all-seeing guess opens."))
]
Plot = Annotated[
    Path | None, typer.Option("--plot", metavar="OUT", help=_("Draw the result (.png, .svg, .pdf)."))
]


def study(
    level: LevelOption = Level.EXPERT,
    size: Size = None,
    mines: MineCounts = None,
    games: Games = 10_000,
    seed: Seed = 0,
    deduction: Deduce = Deduction.COMPLETE,
    use_total: UseTotal = False,
    compare: Compare = False,
    start: StartOption = Start.LARGEST_OPENING,
    guess_rule: GuessOption = GuessRule.MOST_KNOWN,
    plot: Plot = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = False,
    as_json: Json = False,
) -> None:
    """Count the guesses that random boards need, for a player who never guesses wrong."""
    specs = board_specs(level, size, mines)
    from bot.cli.study_report import report
    from bot.lab.study import Findings, design, plan

    check_plot(plot)
    experiments = design(specs, StudyMethod(deduction, use_total, start, guess_rule), compare)
    with long_run(_("Solving boards"), plan(experiments, games, seed), jobs, scheduler, resume) as outcome:
        totals = outcome.totals
        results = [Findings.of(each, totals[each.name]) for each in experiments if each.name in totals]
        try:
            report(results, seed, as_json)
        finally:  # a closed pipe must not cost a long run its plot
            if plot:
                from bot.cli.study_plot import study_figure

                save_plot(plot, study_figure(results))
