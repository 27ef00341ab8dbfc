"""`sweepbot play`: find the game on screen and play it."""

from pathlib import Path
from typing import Any

from bot.board.rules import Rule
from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LOG,
    MINES,
    STRENGTH,
    choice,
    count,
    flag,
)
from bot.cli.output import present
from bot.cli.play_options import FLAGS, INPUT, REGION, RESTART_AT, RESTART_KEY, SPEED, STYLE, wait_option
from bot.desktop.base import Input
from bot.play.options import WAIT_SECONDS, PlayOptions
from bot.support.language import _


@command(_("Find the Minesweeper game on screen and play it. Escape, the mouse or Ctrl+C stops it."))
@count("--games", 1, _("How many games."))
@MINES
@REGION
@choice("--rule", Rule, None, _("The first-click rule. Default: the game's own."))
@STRENGTH
@STYLE
@FLAGS
@flag("--dry-run", _("Show the next moves, and click nothing."))
@flag("--keep-records", _("Let the game keep the bot's best times, history and replays."))
@RESTART_KEY
@RESTART_AT
@SPEED
@wait_option(WAIT_SECONDS)
@INPUT
@LOG
@JSON
def play(dry_run: bool, method: Input, log: Path | None, as_json: bool, **asked: Any) -> None:
    from bot.cli.play_output import run_player, tell_event
    from bot.live.devices import real_devices
    from bot.play.dry_run import next_moves
    from bot.report.dry_run import DryRunReport

    if dry_run:
        present(DryRunReport(*next_moves(PlayOptions(**asked), tell_event)), as_json)
        return
    with real_devices(method) as devices:
        run_player(devices, PlayOptions(**asked), log, as_json)
