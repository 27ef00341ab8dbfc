"""`sweepbot demo`: open the built-in game and play it."""

from pathlib import Path
from typing import Any

from bot.board.rules import Level
from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LEVEL,
    LOG,
    STRENGTH,
    count,
)
from bot.cli.output import show, tell
from bot.cli.play_options import FLAGS, INPUT, SPEED, STYLE
from bot.desktop.base import Input
from bot.play.options import PlayOptions
from bot.support.language import _

_WHAT_NEXT = _(
    "What to try next:\n"
    "  sweepbot demo --games 20      the same at full speed\n"
    "  sweepbot play                 play the Minesweeper game that is open on your screen\n"
    "  sweepbot analyze board.png    find the safe cells in a screenshot\n"
    "  sweepbot app                  all of this in a window"
)


@command(_("Open the built-in game and play it through the screen and the mouse. It needs no set-up."))
@count("--games", None, _("How many games. By default until a win, or 1 with --json."))
@LEVEL
@count("--seed", None, _("The same seed deals the same games."), least=0, metavar="S")
@STRENGTH
@STYLE
@FLAGS
@SPEED
@INPUT
@LOG
@JSON
def demo(
    games: int | None,
    level: Level,
    seed: int | None,
    method: Input,
    log: Path | None,
    as_json: bool,
    **asked: Any,
) -> None:
    from bot.cli.play_output import run_player, tell_event
    from bot.practice.demo import open_demo
    from bot.report.drawing.board_text import board_text

    is_first_try = games is None and not as_json
    options = PlayOptions(games=games or 1, until_won=is_first_try, **asked)
    with open_demo(options, tell_event, level, seed, method) as (devices, options):
        last_board = run_player(devices, options, log, as_json)
        if last_board and not as_json:
            show(board_text(last_board))
    if is_first_try:
        tell(_WHAT_NEXT)
