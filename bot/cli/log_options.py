"""What the commands that use the game log share."""

from pathlib import Path
from typing import Annotated

import typer

from bot.language import _

LogFile = Annotated[
    Path | None,
    typer.Option("--log", metavar="FILE", help=_("The game log. Default: the one in the data folder.")),
]
