"""`sweepbot analyze`: what is safe in a screenshot or a text position, and what to click."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from bot.board.rules import Cell, Rule, Strength, Style
from bot.cli.help import command
from bot.cli.inputs import LEGEND, Input, content_of, inputs_named
from bot.cli.options import (
    CLIPBOARD,
    JSON,
    MINES,
    RULE,
    STRENGTH,
    WHOLE,
    cell_in,
    choice,
    count,
    flag,
    output,
)
from bot.cli.output import for_each_file, present
from bot.cli.output_files import output_for, save_output, without_earlier_outputs
from bot.support.language import _


@command(_("Solve a screenshot or a text position: the safe cells, each cell's risk, and the move."))
@click.argument(
    "files",
    nargs=-1,
    metavar="FILE...",
    help=_("Screenshots, folders of them, positions as text, links, replays, or - for standard input."),
)
@CLIPBOARD
@MINES
@LEGEND
@WHOLE
@flag("--ignore-total", _("Use the numbers alone, not the mine total."))
@RULE
@STRENGTH
@choice(
    "--style",
    Style,
    Style.PLAIN,
    _("With efficient, also show the next flags and chords, and what they save."),
)
@output("--png", _("Draw the result on the picture."))
@flag("--explain", _("Give the reason for the move, then prove each certain cell."))
@click.option(
    "--why",
    metavar="ROW,COL",
    help=_("Say why this cell is safe, is a mine or has its chance. 3,12 counts from 0, and R4C13 from 1."),
)
@count("--layouts", None, _("Count the ways to place the mines next to numbers, and list N."), least=0)
@JSON
def analyze(
    files: Sequence[str],
    clipboard: bool,
    mines: int | None,
    legend: dict[str, str] | None,
    whole: bool,
    ignore_total: bool,
    rule: Rule,
    strength: Strength,
    style: Style,
    png: Path | None,
    explain: bool,
    why: str | None,
    layouts: int | None,
    as_json: bool,
) -> None:
    if not (files or clipboard):
        raise click.BadParameter(
            _("Give a screenshot or a text position, or --clipboard."), param_hint="FILE"
        )
    asked_about = None if why is None else _cell_asked(why)
    from bot.analysis.subject import from_content
    from bot.report.analysis.report import AnalysisReport
    from bot.report.base import FileReport
    from bot.support.images import encode_image, image_format

    sources = without_earlier_outputs(inputs_named(files, clipboard), files, png)

    def handle(source: Input) -> None:
        subject = from_content(content_of(source), mines, whole, legend)
        report = AnalysisReport.of(subject.without_total() if ignore_total else subject, rule, strength)
        report = (report if as_json else report.with_guesses()).with_why(asked_about)
        report = report.with_proofs() if explain else report
        report = report if layouts is None else report.with_layouts(layouts)
        report = report.with_clicks(strength) if style is Style.EFFICIENT else report
        if png:
            out = output_for(png, source, sources)
            save_output(out, image_format(out.suffix), encode_image(report.picture(), out.suffix), sources)
        size = f"{subject.position.width}x{subject.position.height}"
        present(FileReport(str(source), report, size), as_json)

    for_each_file(sources, handle, as_json)


def _cell_asked(text: str) -> Cell:
    """A cell may be copied from the report too."""
    if match := re.fullmatch(r"\s*(?:[Rr](\d{1,9})[Cc](\d{1,9})|(\d{1,9})行(\d{1,9})列)\s*", text):
        row, col = map(int, filter(None, match.groups()))
        return row - 1, col - 1
    return cell_in(text, "--why")
