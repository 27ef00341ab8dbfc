"""What `study` found, as JSON fields and as tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import RenderableType
from rich.table import Table

from bot.lab.study import Findings
from bot.report.base import Fields, Report, table
from bot.support.language import _, ngettext

LONGEST_BAR = 40


@dataclass(frozen=True)
class StudyReport(Report):
    results: Sequence[Findings]
    seed: int

    def json(self) -> Iterable[Fields]:
        return (_fields(findings, self.seed) for findings in self.results)

    def text(self) -> Iterable[RenderableType]:
        return _findings(self.results, self.seed)

    def warnings(self) -> Iterable[str]:
        if inexact := sum(findings.inexact for findings in self.results):
            yield ngettext(
                "Deduction met its work limit on {count:,} board, whose count may be too high.",
                "Deduction met its work limit on {count:,} boards, whose counts may be too high.",
                inexact,
            ).format(count=inexact)


def _fields(findings: Findings, seed: int) -> Fields:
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


def _findings(results: Sequence[Findings], seed: int) -> Iterator[RenderableType]:
    spec, method = results[0].experiment.spec, results[0].experiment.method
    title = (
        _("{size}, seed {seed}, start {start}, guess {guess}, with the mine total")
        if method.use_total
        else _("{size}, seed {seed}, start {start}, guess {guess}, without the mine total")
    )
    yield (
        title.format(
            size=f"{spec.width}x{spec.height}", seed=seed, start=method.start, guess=method.guess_rule
        )
    )
    yield (_summary(results))
    if len({findings.experiment.spec for findings in results}) == 1:
        yield (_histogram(results))
    for findings in results:
        if findings.experiment.second_opinion:
            yield (
                _(
                    "With {mines} mines, enumeration had a safe cell at {places} of the places where RREF "
                    "was stuck.\nThat happened on {boards} of the boards."
                ).format(
                    mines=findings.experiment.spec.mines,
                    places=findings.missed_positions,
                    boards=findings.missed_boards,
                )
            )


def _summary(results: Sequence[Findings]) -> Table:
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


def _histogram(results: Sequence[Findings]) -> Table:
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
