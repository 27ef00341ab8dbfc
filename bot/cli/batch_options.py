"""What `study` and `bench` share: the options of a long run, and its progress bar and interruption."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from bot.board.rules import BoardSpec, Level
from bot.cli.options import board_spec, count, flag
from bot.cli.output import STOPPED_BY_USER, progress_bar, tell
from bot.support.language import _

if TYPE_CHECKING:
    from bot.lab.batches import BatchResults, Plan


GAMES = count("--games", 10_000, _("How many games."))
SEED = count("--seed", 0, _("The same seed gives the same result."), least=0, metavar="S")
JOBS = count("--jobs", None, _("Processes to use.  [default: all cores]"), metavar="J")
SCHEDULER = click.option("--scheduler", metavar="ADDRESS", help=_("Run on this Dask cluster instead."))
RESUME = flag("--resume", _("Go on from where the same command was interrupted."))
MINE_COUNTS = click.option(
    "--mines", metavar="M", help=_("The mine total, or several: 90,99 or 80-120 or 80-120:5.")
)
_RANGE = re.compile(r"(\d{1,9})(?:(?:-|\.\.|:)(\d{1,9})(?::([1-9]\d{0,8}))?)?")


def board_specs(level: Level, size: str | None, mine_counts: str | None) -> list[BoardSpec]:
    """The boards that `--level`, `--size` and `--mines` ask for, by rising mine count.

    >>> [spec.mines for spec in board_specs(Level.EXPERT, None, "99, 80-100:10")]
    [80, 90, 99, 100]
    """
    if mine_counts is None:
        return [board_spec(level, size, None)]
    specs = {board_spec(level, size, mines) for part in mine_counts.split(",") for mines in _counts(part)}
    return sorted(specs, key=lambda spec: spec.mines)


def _counts(part: str) -> range:
    match = _RANGE.fullmatch(part.strip())
    counts = match and range(int(match[1]), int(match[2] or match[1]) + 1, int(match[3] or 1))
    if not counts:
        raise click.BadParameter(
            _(
                "{text!r} is no mine count. Write 99, or 80-120 for a range, or 80-120:5 for every fifth."
            ).format(text=part),
            param_hint="--mines",
        )
    return counts


@contextmanager
def long_run(
    label: str, plan: "Plan", jobs: int | None, scheduler: str | None, resume: bool
) -> Iterator["BatchResults"]:
    """Play the plan under a progress bar, and yield its outcome for the command to report.

    An interrupted run is reported too, without the works that have no game yet, and then exits with 130.
    """
    from bot.lab.batches import Running, run_batches

    wanted = plan.games * len(plan.works)
    with progress_bar(label, wanted) as advance:
        outcome = run_batches(plan, Running(jobs, scheduler, resume), advance)
    totals = {name: total for name, total in outcome.totals.items() if total.games}
    if not totals:
        sys.exit(STOPPED_BY_USER)
    yield outcome._replace(totals=totals)
    if outcome.interrupted:
        played = sum(total.games for total in totals.values())
        stopped = _(
            "Stopped after {played:,} of {wanted:,} games. To go on, repeat the command with --resume."
        )
        tell(stopped.format(played=played, wanted=wanted))
        sys.exit(STOPPED_BY_USER)
