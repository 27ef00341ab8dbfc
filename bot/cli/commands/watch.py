"""`sweepbot watch`: log a person's games."""

import sys
from contextlib import closing, nullcontext
from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LOG,
    MINES,
    count,
    flag,
)
from bot.cli.play_options import REGION, wait_option
from bot.support.errors import BadInputError
from bot.support.geometry import Box
from bot.support.language import _


@command(_("Follow a person's games, review each and log it. It never touches the mouse."))
@count("--games", None, _("Stop after this many. Default: until Ctrl+C."))
@flag("--hints", _("Give hints in this terminal, in steps, up to the safe cells and the chances."))
@click.option(
    "--hint-seconds",
    type=click.FloatRange(0, 3600),
    metavar="SECONDS",
    help=_("Between the steps of a hint; 0 gives all at once. Default: 3 in a terminal, and else 0."),
)
@flag("--overlay", _("Draw the safe cells, the mines and the best guess on the game itself."))
@click.option("--player", metavar="NAME", help=_("Who is playing. Default: your user name."))
@MINES
@REGION
@wait_option(60)
@LOG
@JSON
def watch(
    games: int | None,
    hints: bool,
    hint_seconds: float | None,
    overlay: bool,
    player: str | None,
    mines: int | None,
    region: Box | None,
    wait: float,
    log: Path | None,
    as_json: bool,
) -> None:
    from bot.app.overlay.hints import open_overlay
    from bot.app.overlay.process import has_overlay
    from bot.board.record import Result
    from bot.cli.watch_output import WatchOutput
    from bot.desktop.terminal import ending_in_order, printing_through_clicks
    from bot.live.devices import real_screen
    from bot.watch.session import WatchSession, WatchSettings

    hints = hints or hint_seconds is not None
    if overlay and not has_overlay():
        raise BadInputError(_("The overlay is not offered on macOS. Use --hints instead."))
    settings = WatchSettings(_name(player), games, mines, region, hints or overlay, wait)
    with (
        real_screen() as (screen, desktop),
        open_overlay(screen) if overlay else nullcontext() as drawn,
        closing(WatchOutput(as_json, hints, hint_seconds)) as report,
    ):
        session = WatchSession(settings, drawn.beside(report) if drawn else report, log)
        with ending_in_order(session.stop), printing_through_clicks():
            session.run(drawn.screen if drawn else screen, desktop)
    if report.results[Result.ABORTED]:
        sys.exit(1)


def _name(player: str | None) -> str:
    from bot.board.record import BOT
    from bot.watch.session import default_player

    if player is None:
        return default_player()
    if player.strip() in ("", BOT):
        fault = _("Give a name, and not {name!r}, which is sweepbot's.").format(name=BOT)
        raise click.BadParameter(fault, param_hint="--player")
    return player.strip()
