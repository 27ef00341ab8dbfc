"""`sweepbot replay`: show a logged game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.log_options import LogFile, refuse_to_overwrite
from bot.cli.options import Json
from bot.cli.output import show, show_json, tell

if TYPE_CHECKING:
    from bot.journal.reviewed import ReviewedGame


def replay(
    game_id: Annotated[
        int | None,
        typer.Argument(metavar="[ID]", help="As `stats --list` shows it. Default: the latest game."),
    ] = None,
    log: LogFile = None,
    gif: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Animate it, with the guesses marked.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show a logged game: the position at each guess, and the end."""
    from bot.journal.log import GameLog

    with GameLog(log, writing=False) as opened:
        refuse_to_overwrite(opened.path, gif)
        game_id = opened.latest_id() if game_id is None else game_id
        game = opened.game(game_id)
    if as_json:
        show_json({"id": game_id} | game.summary() | game.details())
    else:
        _show_game(game_id, game)
    if gif:
        from bot.render.animation import save_gif
        from bot.render.log_animation import game_frames

        save_gif(gif, game_frames(game))
        tell(f"Wrote {gif}")


def _show_game(game_id: int, game: "ReviewedGame") -> None:
    from bot.render.log_text import count_text, guess_text, result_text, setting_text
    from bot.render.text import board_text

    show(f"Game {game_id}: {setting_text(game.record)}\n")
    for number, guess in enumerate(game.guesses, 1):
        show(guess_text(number, guess))
        show(board_text(guess.position, move=guess.cell))
        show()
    show(f"{result_text(game)}\n{count_text(game)}")
    show(board_text(game.record.final))
