"""`sweepbot app`: the desktop app."""

from pathlib import Path
from typing import Annotated

import typer

from bot.language import _


def app(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", readable=False, help=_("A screenshot, a position or a replay to open.")
        ),
    ] = None,
) -> None:
    """Open the app: play, watch, analyse and go through your games in one window."""
    from bot.app.start import run_app

    run_app(file)
