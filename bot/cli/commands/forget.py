"""`sweepbot forget`: take games out of the log."""

from collections.abc import Sequence
from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LOG,
)
from bot.cli.output import present, tell
from bot.support.language import _


@command(_("Take games out of the log."))
@click.argument(
    "game_ids", nargs=-1, type=int, required=True, metavar="ID...", help=_("As `stats --list` shows them.")
)
@LOG
@JSON
def forget(game_ids: Sequence[int], log: Path | None, as_json: bool) -> None:
    from bot.games.log.game_log import GameLog
    from bot.report.stats.report import ForgottenGamesReport
    from bot.support.paths import new_kept_folder

    with GameLog(log, writing=False) as opened:  # a mistyped name or id changes nothing
        games = {game_id: opened.stored_rows(game_id) for game_id in game_ids}
        report = ForgottenGamesReport(opened, list(games))
    with GameLog(new_kept_folder(opened.path) / "forgotten.sqlite") as kept, kept.transaction():
        for rows in games.values():
            kept.add_rows(rows._replace(game=rows.game | {"id": None}))
    with GameLog(log) as opened:
        opened.forget(game_ids)
    present(report, as_json)
    tell(_("What was forgotten is kept in {file}, which --log opens.").format(file=kept.path))
