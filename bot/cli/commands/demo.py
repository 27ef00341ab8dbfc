"""`sweepbot demo`: open the built-in game and play it."""

import random
from typing import Annotated

import typer

from bot.board.rules import Level, Rule, Strength
from bot.cli.log_options import LogFile
from bot.cli.options import Games, Json, LevelOption, StrengthOption
from bot.cli.output import show
from bot.cli.play_options import Flags, InputOption, Speed
from bot.desktop.base import Input
from bot.play.options import Options

_SEEDS = 1 << 32


def demo(
    games: Games = 1,
    level: LevelOption = Level.EXPERT,
    seed: Annotated[
        int | None, typer.Option("--seed", min=0, help="The same seed deals the same games.")
    ] = None,
    strength: StrengthOption = Strength.STRONG,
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
    compile_player(strength)  # before the window opens, so that it never stands idle
    with open_demo_display(setup, method, tell_event) as (devices, box):
        options = Options(
            games=games,
            region=box,
            rule=Rule.SAFE,
            strength=strength,
            flags=flags,
            speed=speed,
            demo=True,
        )
        last_board = run_player(devices, options, log, as_json)
        if last_board and not as_json:
            show(board_text(last_board))
