"""`sweepbot watch`: log a person's games."""

import getpass
from contextlib import closing
from typing import Annotated

import typer

from bot.board.record import BOT, Result
from bot.cli.log_options import LogFile
from bot.cli.options import Json, Mines
from bot.cli.play_options import Region, Wait, parse_region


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
    from bot.cli.watch_report import WatchReport
    from bot.live.devices import real_screen
    from bot.watch.session import WatchSession, WatchSettings

    settings = WatchSettings(_name(player), games, mines, parse_region(region), hints, wait)
    with real_screen() as (screen, desktop), closing(WatchReport(as_json, hints)) as report:
        WatchSession(settings, report, log).run(screen, desktop)
    if report.results[Result.ABORTED]:
        raise typer.Exit(1)


def _name(player: str | None) -> str:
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
