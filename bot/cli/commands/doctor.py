"""`sweepbot doctor`: can this machine be played on?"""

import platform

import typer

from bot import __version__
from bot.cli.output import show
from bot.cli.play_options import InputOption
from bot.desktop.base import Input
from bot.paths import data_folder


def doctor(method: InputOption = Input.AUTO) -> None:
    """Check the display, scaling, capture and mouse, and save what the bot sees. It never clicks."""
    from bot.live.doctor import check_up
    from bot.render.words import printable

    show(f"sweepbot {__version__}, Python {platform.python_version()}, {platform.platform()}")
    healthy = True
    for subject, passed, detail in check_up(method, data_folder() / "frames" / "doctor.png"):
        show(f"{'ok' if passed else 'FAILED':7}{subject:9}{printable(detail)}")
        healthy &= passed
    if not healthy:
        raise typer.Exit(1)
