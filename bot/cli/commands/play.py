"""`sweepbot play`: find the game on screen and play it."""

from typing import Annotated

import typer

from bot.board.rules import Rule, Strength, Style
from bot.cli.log_options import LogFile
from bot.cli.options import Games, Json, Mines, StrengthOption
from bot.cli.play_options import (
    Flags,
    InputOption,
    Region,
    RestartAt,
    RestartKey,
    Speed,
    StyleOption,
    Wait,
    parse_region,
    parse_restart_at,
    parse_restart_key,
)
from bot.desktop.base import Input
from bot.language import _
from bot.play.options import WAIT_SECONDS, Options


def play(
    games: Games = 1,
    mines: Mines = None,
    region: Region = None,
    rule: Annotated[
        Rule | None, typer.Option("--rule", help=_("The first-click rule. Default: the game's own."))
    ] = None,
    strength: StrengthOption = Strength.STRONG,
    style: StyleOption = Style.PLAIN,
    flags: Flags = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=_("Show the next moves, and click nothing."))
    ] = False,
    keep_records: Annotated[
        bool,
        typer.Option(
            "--keep-records", help=_("Let the game keep the bot's best times, history and replays.")
        ),
    ] = False,
    restart_key: RestartKey = None,
    restart_at: RestartAt = None,
    speed: Speed = None,
    wait: Wait = WAIT_SECONDS,
    method: InputOption = Input.AUTO,
    log: LogFile = None,
    as_json: Json = False,
) -> None:
    """Find the Minesweeper game on screen and play it. Escape, the mouse or Ctrl+C stops it."""
    options = Options(
        games=games,
        mines=mines,
        region=parse_region(region),
        rule=rule,
        strength=strength,
        style=style,
        flags=flags,
        restart_key=parse_restart_key(restart_key),
        restart_at=parse_restart_at(restart_at),
        speed=speed,
        wait=wait,
        keep_records=keep_records,
    )
    from bot.cli.playing import run_player, show_next_moves
    from bot.live.devices import real_devices

    if dry_run:
        show_next_moves(options, as_json)
        return
    with real_devices(method) as devices:
        run_player(devices, options, log, as_json)
