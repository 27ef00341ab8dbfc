"""`sweepbot players`: list the log's players, and merge the spellings of one person's name."""

from collections.abc import Sequence
from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.options import JSON, LOG
from bot.cli.output import present
from bot.support.language import _


@command(_("List the log's players, or rename and merge them."))
@click.argument(
    "words",
    nargs=-1,
    metavar="[merge OLD... NEW | split OLD]",
    help=_("merge logs the OLD names' games as NEW's, now and from now on. split undoes that."),
)
@LOG
@JSON
def players(words: Sequence[str], log: Path | None, as_json: bool) -> None:
    from bot.games.log.game_log import GameLog
    from bot.games.log.players import check_merge, merge_players, split_player
    from bot.report.stats.report import PlayersReport

    match words:
        case ["merge" | "rename", *old_names, new_name] if old_names:
            with GameLog(log, writing=False) as opened:  # a mistyped name changes nothing
                check_merge(opened, old_names, new_name)
            with GameLog(log) as opened:
                merge_players(opened, old_names, new_name)
        case ["split", name]:
            with GameLog(log, writing=False), GameLog(log) as opened:
                split_player(opened, name)
        case [_word, *_rest]:
            raise click.UsageError(_("Write `players`, `players merge OLD... NEW` or `players split OLD`."))
    with GameLog(log, writing=False) as opened:
        present(PlayersReport(opened), as_json)
