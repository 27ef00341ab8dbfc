"""`sweepbot demo`: open the built-in game and play it."""

import random
from typing import Annotated

import typer

from bot.board.rules import Level, Rule, Strength, Style
from bot.cli.log_options import LogFile
from bot.cli.options import Json, LevelOption, StrengthOption
from bot.cli.output import show, tell
from bot.cli.play_options import Flags, InputOption, Speed, StyleOption
from bot.desktop.base import Input
from bot.language import _
from bot.play.options import Options

_SEEDS = 1 << 32
_MOST_GAMES = 100  # on the way to a win
_WATCHABLE_SPEED = 15  # clicks a second
_GAMES_HELP = _("How many games. By default until a win, or 1 with --json.")
_WHAT_NEXT = _(
    "What to try next:\n"
    "  sweepbot demo --games 20      the same at full speed\n"
    "  sweepbot play                 play the Minesweeper game that is open on your screen\n"
    "  sweepbot analyze board.png    find the safe cells in a screenshot\n"
    "  sweepbot app                  all of this in a window"
)


def demo(
    context: typer.Context,
    games: Annotated[int, typer.Option("--games", min=1, show_default=False, help=_GAMES_HELP)] = 1,
    level: LevelOption = Level.EXPERT,
    seed: Annotated[
        int | None, typer.Option("--seed", min=0, help=_("The same seed deals the same games."))
    ] = None,
    strength: StrengthOption = Strength.STRONG,
    style: StyleOption = Style.PLAIN,
    flags: Flags = False,
    speed: Speed = None,
    method: InputOption = Input.AUTO,
    log: LogFile = None,
    as_json: Json = False,
) -> None:
    """Open the built-in game and play it through the screen and the mouse. It needs no set-up."""
    from bot.cli.playing import run_player, tell_event
    from bot.play.session import compile_player
    from bot.practice.display import open_demo_display
    from bot.practice.setup import Setup
    from bot.render.text import board_text

    spec = level.spec
    seed = random.randrange(_SEEDS) if seed is None else seed
    setup = Setup(spec.width, spec.height, spec.mines, seed=seed, on_top=True)
    games_source = context.get_parameter_source("games")
    is_first_try = not as_json and games_source is not None and games_source.name == "DEFAULT"
    compile_player(strength, style)  # before the window opens, so that it never stands idle
    with open_demo_display(setup, method, tell_event) as (devices, box, is_seen):
        options = Options(
            games=_MOST_GAMES if is_first_try else games,
            until_won=is_first_try,
            region=box,
            rule=Rule.SAFE,
            strength=strength,
            style=style,
            flags=flags,
            speed=speed or (_WATCHABLE_SPEED if is_first_try and is_seen else None),
            demo=True,
        )
        last_board = run_player(devices, options, log, as_json)
        if last_board and not as_json:
            show(board_text(last_board))
    if is_first_try:
        tell(_WHAT_NEXT)
