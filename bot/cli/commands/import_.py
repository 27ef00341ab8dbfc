"""`sweepbot import`: review replays, and log them."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LOG,
    PATH,
    count,
    flag,
)
from bot.cli.output import tell
from bot.support.language import _


@command(_("Review your replays, and log each game once."))
@click.argument(
    "paths",
    nargs=-1,
    type=PATH,
    required=True,
    metavar="PATH...",
    help=_(
        "Replays (.avf, .evf, .evfs, .rmv, .mvf, .rawvf), Arbiter's history tables (.csv), folders and zips."
    ),
)
@click.option("--player", metavar="NAME", help=_("Log them under this name, and not the replays' own."))
@flag("--follow", _("Keep taking new replays as the game saves them, until Ctrl+C."))
@count("--jobs", None, _("How many cores to use. Default: all that memory allows."), metavar="J")
@LOG
@JSON
def import_(
    paths: Sequence[Path], player: str | None, follow: bool, jobs: int | None, log: Path | None, as_json: bool
) -> None:
    from bot.cli.import_output import ImportOutput
    from bot.games.importer.session import ImportSession, ImportSettings

    report = ImportOutput(as_json, follow)
    session = ImportSession(ImportSettings(paths, player, follow, jobs), report, log)
    try:
        session.run()
    finally:
        report.close()
        tell(session.tally())
    if session.added and not as_json:
        tell(_("`sweepbot stats` sums them up, and `sweepbot replay ID` goes through one."))
    if session.bad:
        sys.exit(1)
