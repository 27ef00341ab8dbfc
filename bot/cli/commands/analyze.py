"""`sweepbot analyze`: what is safe in a screenshot or a text position, and what to click."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.board.rules import Cell, Rule, Strength, Style
from bot.cli.inputs import Clipboard, Input, content_of, inputs_named
from bot.cli.options import Json, Mines, StrengthOption, Whole
from bot.cli.output import for_each_file, show_json
from bot.cli.output_files import output_for, save_output, without_earlier_outputs
from bot.language import _

Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE...",
        help=_("Screenshots, folders of them, positions as text, links, replays, or - for standard input."),
    ),
]
IgnoreTotal = Annotated[
    bool, typer.Option("--ignore-total", help=_("Use the numbers alone, not the mine total."))
]
RuleOption = Annotated[Rule, typer.Option("--rule", help=_("What the game promises about the first click."))]
StyleOption = Annotated[
    Style,
    typer.Option(
        "--style", help=_("With efficient, also show the next flags and chords, and what they save.")
    ),
]
Png = Annotated[Path | None, typer.Option("--png", metavar="OUT", help=_("Draw the result on the picture."))]
Explain = Annotated[
    bool, typer.Option("--explain", help=_("Give the reason for the move, then prove each certain cell."))
]
WhyOption = Annotated[
    str | None,
    typer.Option(
        "--why", metavar="ROW,COL", help=_("Say why this cell is safe, is a mine or has its chance.")
    ),
]
Layouts = Annotated[
    int | None,
    typer.Option(
        "--layouts",
        metavar="N",
        min=0,
        help=_("Count the ways to place the mines next to numbers, and list N."),
    ),
]


def analyze(
    files: Files = None,
    clipboard: Clipboard = False,
    mines: Mines = None,
    whole: Whole = False,
    ignore_total: IgnoreTotal = False,
    rule: RuleOption = Rule.SAFE,
    strength: StrengthOption = Strength.STRONG,
    style: StyleOption = Style.PLAIN,
    png: Png = None,
    explain: Explain = False,
    why: WhyOption = None,
    layouts: Layouts = None,
    as_json: Json = False,
) -> None:
    """Solve a screenshot or a text position: the safe cells, each cell's risk, and the move."""
    if not (files or clipboard):
        raise typer.BadParameter(
            _("Give a screenshot or a text position, or --clipboard."), param_hint="FILE"
        )
    asked_about = None if why is None else _cell_in(why)
    from bot import subjects
    from bot.cli.analysis_report import Report
    from bot.images import encode_image, image_format

    sources = without_earlier_outputs(inputs_named(files or [], clipboard), files or [], png)

    def handle(source: Input) -> None:
        subject = subjects.from_content(content_of(source), mines, whole)
        report = Report(
            subject.without_total() if ignore_total else subject,
            rule,
            strength,
            explain,
            layouts,
            asked_about,
            style,
        )
        if png:
            out = output_for(png, source, sources)
            picture = subject.picture(report.examination, report.letters, report.why)
            save_output(out, image_format(out.suffix), encode_image(picture, out.suffix), sources)
        if as_json:
            show_json({"file": str(source)} | report.fields())
        else:
            report.show(str(source))

    for_each_file(sources, handle, as_json)


def _cell_in(text: str) -> Cell:
    if match := re.fullmatch(r"[\s(（]*(\d{1,9})\s*[,，\s]\s*(\d{1,9})[\s)）]*", text):
        return int(match[1]), int(match[2])
    problem = _("{text!r} is no cell. Write its row and column like 3,12, counted from 0.")
    raise typer.BadParameter(problem.format(text=text), param_hint="--why")
