"""What the commands that use the game log share."""

from pathlib import Path
from typing import Annotated

import typer

from bot.language import _

LogFile = Annotated[
    Path | None,
    typer.Option("--log", metavar="FILE", help=_("The game log. Default: the one in the data folder.")),
]


def refuse_to_overwrite(log: Path, *outputs: Path | None) -> None:
    for output in filter(None, outputs):
        try:
            is_the_log = output.samefile(log)
        except OSError:
            is_the_log = False
        if is_the_log:
            raise typer.BadParameter(
                _("{path} is the game log itself. Choose another name for the output.").format(path=output)
            )
