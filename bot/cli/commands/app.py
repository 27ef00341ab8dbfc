"""`sweepbot app`: the desktop app."""

from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.options import (
    PATH,
)
from bot.support.language import _


@command(_("Open the app: play, watch, analyse and go through your games in one window."))
@click.argument("file", type=PATH, required=False, help=_("A screenshot, a position or a replay to open."))
def app(file: Path | None) -> None:
    from bot.app.start import run_app

    run_app(file)
