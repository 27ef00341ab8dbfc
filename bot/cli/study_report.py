"""What `study` found, as JSON fields and as tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.cli.output import show, show_json, table, tell
from bot.lab.study import Findings
from bot.language import _, ngettext

if TYPE_CHECKING:
    from rich.table import Table

LONGEST_BAR = 40


def report(results: Sequence[Findings], seed: int, as_json: bool) -> None:
    if as_json:
        for findings in results:
            show_json(_fields(findings, seed))
    else:
        _show_findings(results, seed)
    if inexact := sum(findings.inexact for findings in results):
        warning = ngettext(
            "Deduction met its work limit on {count:,} board, whose count may be too high.",
            "Deduction met its work limit on {count:,} boards, whose counts may be too high.",
            inexact,
        )
        tell(warning.format(count=inexact), "yellow")


def _fields(findings: Findings, seed: int) -> dict[str, object]:
    spec, method = findings.experiment.spec, findings.experiment.method
    missed = {"stuck_rate": findings.missed_positions.value, "stuck_board_rate": findings.missed_boards.value}
    return {
        "width": spec.width,
        "height": spec.height,
        "mines": spec.mines,
        "deduce": method.deduction,
        "use_total": method.use_total,
        "start": method.start,
        "guess": method.guess_rule,
        "seed": seed,
        "games": findings.games,
        "no_guess_rate": findings.no_guess.value,
        "interval": findings.no_guess.interval,
        "mean_guesses": findings.mean,
        "sd_guesses": findings.deviation,
        "histogram": findings.histogram,
        "inexact_games": findings.inexact,
    } | (missed if findings.experiment.second_opinion else {})


def _show_findings(results: Sequence[Findings], seed: int) -> None:
    spec, method = results[0].experiment.spec, results[0].experiment.method
    title = (
        _("{size}, seed {seed}, start {start}, guess {guess}, with the mine total")
        if method.use_total
        else _("{size}, seed {seed}, start {start}, guess {guess}, without the mine total")
    )
    show(
        title.format(
            size=f"{spec.width}x{spec.height}", seed=seed, start=method.start, guess=method.guess_rule
        )
    )
    show(_summary(results))
    if len({findings.experiment.spec for findings in results}) == 1:
        show(_histogram(results))
    for findings in results:
        if findings.experiment.second_opinion:
            show(
                _(
                    "With {mines} mines, enumeration had a safe cell at {places} of the places where RREF "
                    "was stuck.\nThat happened on {boards} of the boards."
                ).format(
                    mines=findings.experiment.spec.mines,
                    places=findings.missed_positions,
                    boards=findings.missed_boards,
                )
            )


def _summary(results: Sequence[Findings]) -> "Table":
    summary = table(
        _("Deduction"), _("Mines"), _("Boards"), _("No guess (95% interval)"), _("Mean guesses (SD)")
    )
    for findings in results:
        summary.add_row(
            findings.experiment.method.deduction.value,
            str(findings.experiment.spec.mines),
            f"{findings.games:,}",
            str(findings.no_guess),
            f"{findings.mean:.2f} ({findings.deviation:.2f})",
        )
    return summary


def _histogram(results: Sequence[Findings]) -> "Table":
    """The share of boards with each count, in a column for each deduction. A lone one gets bars."""
    histogram = table(_("Guesses"), *(findings.experiment.method.deduction.value for findings in results))
    if len(results) == 1:
        histogram.add_column(_("Boards"), justify="right")
        histogram.add_column()
    fewest = min(next(count for count, boards in enumerate(each.histogram) if boards) for each in results)
    for count in range(fewest, max(len(findings.histogram) for findings in results)):
        boards = [sum(findings.histogram[count : count + 1]) for findings in results]
        row = [f"{some / findings.games:.2%}" for some, findings in zip(boards, results, strict=True)]
        if len(results) == 1:
            row += f"{boards[0]:,}", "#" * round(LONGEST_BAR * boards[0] / max(results[0].histogram))
        histogram.add_row(str(count), *row)
    return histogram
