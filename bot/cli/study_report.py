"""What `study` found, as JSON fields and as tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.cli.output import show, show_json, table, tell
from bot.lab.study import Findings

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
        tell(f"Deduction met its work limit on {inexact:,} boards, whose counts may be too high.", "yellow")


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
    total = "with" if method.use_total else "without"
    show(
        f"{spec.width}x{spec.height}, seed {seed}, start {method.start}, "
        f"guess {method.guess_rule}, {total} the mine total"
    )
    show(_summary(results))
    if len({findings.experiment.spec for findings in results}) == 1:
        show(_histogram(results))
    for findings in results:
        if findings.experiment.second_opinion:
            show(
                f"With {findings.experiment.spec.mines} mines, enumeration had a safe cell at "
                f"{findings.missed_positions} of the places where RREF was stuck.\n"
                f"That happened on {findings.missed_boards} of the boards."
            )


def _summary(results: Sequence[Findings]) -> "Table":
    summary = table("Deduction", "Mines", "Boards", "No guess (95% interval)", "Mean guesses (SD)")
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
    histogram = table("Guesses", *(findings.experiment.method.deduction.value for findings in results))
    if len(results) == 1:
        histogram.add_column("Boards", justify="right")
        histogram.add_column()
    fewest = min(next(count for count, boards in enumerate(each.histogram) if boards) for each in results)
    for count in range(fewest, max(len(findings.histogram) for findings in results)):
        boards = [sum(findings.histogram[count : count + 1]) for findings in results]
        row = [f"{some / findings.games:.2%}" for some, findings in zip(boards, results, strict=True)]
        if len(results) == 1:
            row += f"{boards[0]:,}", "#" * round(LONGEST_BAR * boards[0] / max(results[0].histogram))
        histogram.add_row(str(count), *row)
    return histogram
