"""`sweepbot import`: review replays, and log them."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.log_options import LogFile
from bot.cli.options import Json
from bot.cli.output import tell
from bot.language import _


def import_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            readable=False,
            help=_("Replays (.avf, .evf, .evfs, .rmv, .mvf, .rawvf), folders and zips."),
        ),
    ],
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=_("Log them under this name, and not the replays' own.")),
    ] = None,
    follow: Annotated[
        bool,
        typer.Option("--follow", help=_("Keep taking new replays as the game saves them, until Ctrl+C.")),
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="J", help=_("How many cores to use. Default: all that memory allows.")),
    ] = None,
    log: LogFile = None,
    as_json: Json = False,
) -> None:
    """Review your replays, and log each game once."""
    from bot.cli.import_report import ImportReport
    from bot.importer.session import ImportSession, ImportSettings

    report = ImportReport(as_json, follow)
    session = ImportSession(ImportSettings(paths, player, follow, jobs), report, log)
    try:
        session.run()
    finally:
        report.close()
        tell(session.tally())
    if session.added and not as_json:
        tell(_("`sweepbot stats` sums them up, and `sweepbot replay ID` goes through one."))
    if session.bad:
        raise typer.Exit(1)
