"""`sweepbot watch`: log a person's games."""

from contextlib import closing, nullcontext
from typing import Annotated

import typer

from bot.cli.log_options import LogFile
from bot.cli.options import Json, Mines
from bot.cli.play_options import Region, Wait, parse_region
from bot.errors import BadInputError
from bot.language import _

GamesToWatch = Annotated[
    int | None, typer.Option("--games", min=1, help=_("Stop after this many. Default: until Ctrl+C."))
]
HintsOption = Annotated[
    bool, typer.Option("--hints", help=_("Show safe cells, chances and the best guess in this terminal."))
]
OverlayOption = Annotated[
    bool,
    typer.Option(
        "--overlay", help=_("Draw the safe cells, the mines and the best guess on the game itself.")
    ),
]
Player = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help=_("Who is playing. Default: your user name."))
]


def watch(
    games: GamesToWatch = None,
    hints: HintsOption = False,
    overlay: OverlayOption = False,
    player: Player = None,
    mines: Mines = None,
    region: Region = None,
    wait: Wait = 60,
    log: LogFile = None,
    as_json: Json = False,
) -> None:
    """Follow a person's games, review each and log it. It never touches the mouse."""
    from bot.app.overlay.hints import open_overlay
    from bot.app.overlay.process import has_overlay
    from bot.board.record import Result
    from bot.cli.watch_report import WatchReport
    from bot.desktop.terminal import ending_in_order, printing_through_clicks
    from bot.live.devices import real_screen
    from bot.watch.session import WatchSession, WatchSettings

    if overlay and not has_overlay():
        raise BadInputError(_("The overlay is not offered on macOS. Use --hints instead."))
    settings = WatchSettings(_name(player), games, mines, parse_region(region), hints or overlay, wait)
    with (
        real_screen() as (screen, desktop),
        open_overlay(screen) if overlay else nullcontext() as drawn,
        closing(WatchReport(as_json, hints)) as report,
    ):
        session = WatchSession(settings, drawn.beside(report) if drawn else report, log)
        with ending_in_order(session.stop), printing_through_clicks():
            session.run(drawn.screen if drawn else screen, desktop)
    if report.results[Result.ABORTED]:
        raise typer.Exit(1)


def _name(player: str | None) -> str:
    from bot.board.record import BOT
    from bot.watch.session import default_player

    if player is None:
        return default_player()
    if player.strip() in ("", BOT):
        fault = _("Give a name, and not {name!r}, which is sweepbot's.").format(name=BOT)
        raise typer.BadParameter(fault, param_hint="--player")
    return player.strip()
