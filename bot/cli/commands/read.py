"""`sweepbot read`: screenshots to positions."""

from collections.abc import Sequence
from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.options import (
    JSON,
    MINES,
    PATH,
    WHOLE,
    flag,
)
from bot.cli.output import for_each_file, present
from bot.support.language import _


@command(_("Turn screenshots into positions, as text that analyze takes."))
@click.argument(
    "images",
    nargs=-1,
    type=PATH,
    required=True,
    metavar="IMAGE...",
    help=_("Screenshots, or folders of them."),
)
@MINES
@WHOLE
@flag("--link", _("Print a JSMinesweeper link, to pass the position on."))
@JSON
def read(images: Sequence[Path], mines: int | None, whole: bool, link: bool, as_json: bool) -> None:
    from bot.report.base import FileReport
    from bot.report.reading import ReadingReport
    from bot.support.images import expand_folders
    from bot.vision.screenshot import read_screenshot

    def handle(file: Path) -> None:
        present(FileReport(str(file), ReadingReport(read_screenshot(file, mines, whole), link)), as_json)

    for_each_file(expand_folders(images), handle, as_json)
