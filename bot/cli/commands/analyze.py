"""`sweepbot analyze`: what is safe in a screenshot or a text position, and what to click."""

from pathlib import Path
from typing import Annotated

import typer

from bot.board.rules import Rule, Strength
from bot.cli.options import Json, Mines, StrengthOption
from bot.cli.output import for_each_file, show_json, tell
from bot.cli.output_files import output_for

CLIPBOARD = Path("clipboard")

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE...", help="Screenshots, folders of them, or positions as text."),
]
Clipboard = Annotated[bool, typer.Option("--clipboard", help="Take the screenshot from the clipboard.")]
IgnoreTotal = Annotated[
    bool, typer.Option("--ignore-total", help="Use the numbers alone, not the mine total.")
]
RuleOption = Annotated[Rule, typer.Option("--rule", help="What the game promises about the first click.")]
Png = Annotated[Path | None, typer.Option("--png", metavar="OUT", help="Draw the result on the picture.")]
Explain = Annotated[bool, typer.Option("--explain", help="Say how each certain cell is proven.")]
Layouts = Annotated[
    int | None, typer.Option("--layouts", metavar="N", min=0, help="Count the frontier's layouts and list N.")
]


def analyze(
    files: Files = None,
    clipboard: Clipboard = False,
    mines: Mines = None,
    ignore_total: IgnoreTotal = False,
    rule: RuleOption = Rule.SAFE,
    strength: StrengthOption = Strength.STRONG,
    png: Png = None,
    explain: Explain = False,
    layouts: Layouts = None,
    as_json: Json = False,
) -> None:
    """Solve a screenshot or a text position: the safe cells, each cell's risk, and the move."""
    if not (files or clipboard):
        raise typer.BadParameter("Give a screenshot or a text position, or --clipboard.", param_hint="FILE")
    from bot import subjects
    from bot.cli.analysis_report import Report
    from bot.images import expand_folders, load_clipboard, save_image
    from bot.render.examination import examined_picture

    sources = [*expand_folders(files or []), *[CLIPBOARD] * clipboard]

    def handle(source: Path) -> None:
        if source is CLIPBOARD:
            subject = subjects.from_picture(load_clipboard(), mines)
        else:
            subject = subjects.from_file(source, mines)
        report = Report(
            subject.without_total() if ignore_total else subject, rule, strength, explain, layouts
        )
        if png:
            out = output_for(png, source, sources)
            save_image(out, examined_picture(report.examination, report.letters, subject.screenshot))
            tell(f"Wrote {out}")
        if as_json:
            show_json({"file": str(source)} | report.fields())
        else:
            report.show(str(source))

    for_each_file(sources, handle, as_json)
