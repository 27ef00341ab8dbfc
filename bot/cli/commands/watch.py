"""`sweepbot watch`: log a person's games."""

import getpass
import sys
from contextlib import closing
from typing import Annotated

import typer

from bot.cli.log_options import LogFile
from bot.cli.options import Json, Mines
from bot.cli.play_options import Region, Wait, parse_region

THREAD_TURN_SECONDS = 0.001  # so that reviewing one game does not hold up watching the next


def watch(
    games: Annotated[
        int | None, typer.Option(min=1, help="Stop after this many. Default: until Ctrl+C.")
    ] = None,
    hints: Annotated[
        bool, typer.Option("--hints", help="Show safe cells and chances in this terminal.")
    ] = False,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who is playing. Default: your user name.")
    ] = None,
    mines: Mines = None,
    region: Region = None,
    wait: Wait = 60,
    log: LogFile = None,
    as_json: Json = False,
) -> None:
    """Follow a person's games, review each and log it. It never touches the mouse."""
    from bot.capture import MonitorScreen
    from bot.cli.watch_report import WatchReport
    from bot.desktop.system import open_desktop
    from bot.journal.log import GameLog
    from bot.watch.session import Watch, WatchSettings

    settings = WatchSettings(_name(player), games, mines, parse_region(region), hints, wait)
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    with (
        GameLog(log) as opened,
        open_desktop() as desktop,
        closing(MonitorScreen()) as screen,
        WatchReport(as_json, hints) as report,
    ):
        Watch(settings, opened, report).run(screen, desktop)
    if report.aborted:
        raise typer.Exit(1)


def _name(player: str | None) -> str:
    from bot.board.record import BOT

    if player is not None:
        if player.strip() in ("", BOT):
            raise typer.BadParameter(
                f"Give a name, and not {BOT!r}, which is sweepbot's.", param_hint="--player"
            )
        return player.strip()
    try:
        user = getpass.getuser()
    except (OSError, KeyError, ImportError):  # which of these depends on the system
        user = BOT
    return "player" if user == BOT else user
