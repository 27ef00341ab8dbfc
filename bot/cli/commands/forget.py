"""`sweepbot forget`: take games out of the log."""

from typing import Annotated

import typer

from bot.cli.log_options import LogFile
from bot.cli.options import Json
from bot.cli.output import show, show_json, tell
from bot.language import _


def forget(
    game_ids: Annotated[list[int], typer.Argument(metavar="ID...", help=_("As `stats --list` shows them."))],
    log: LogFile = None,
    as_json: Json = False,
) -> None:
    """Take games out of the log."""
    from bot.journal.log import GameLog
    from bot.paths import new_kept_folder
    from bot.render.log_text import result_text, setting_text

    with GameLog(log, writing=False) as opened:  # a mistyped name or id changes nothing
        games = {game_id: opened.game(game_id) for game_id in game_ids}
    with GameLog(new_kept_folder(opened.path) / "forgotten.sqlite") as kept, kept.transaction():
        for game in games.values():
            kept.add(game)
    with GameLog(log) as opened:
        opened.forget(game_ids)
    for game_id, game in games.items():
        if as_json:
            show_json(
                {"id": game_id, "started": game.record.started, "player": game.record.player} | game.summary()
            )
        else:
            text = _("Forgot game {id}: {setting}. {result}")
            show(text.format(id=game_id, setting=setting_text(game.record), result=result_text(game)))
    tell(_("What was forgotten is kept in {file}, which --log opens.").format(file=kept.path))
