"""`sweepbot stats`: report on logged games."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from bot.board.rules import Level
from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LOG,
    choice,
    flag,
    output,
)
from bot.cli.output import present
from bot.cli.output_files import check_option, check_plot, save_output, save_plot
from bot.support.language import _

_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])


@command(_("Report on logged games: win rates, guesses, times, how they were lost and what to learn."))
@LOG
@choice("--level", Level, None, _("Only this level."))
@click.option("--player", metavar="NAME", help=_("Only this player; sweepbot is 'bot'."))
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help=_("From this day on."))
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help=_("Up to and with this day."))
@click.option(
    "--source",
    type=click.Choice(["play", "watch", "import", "app"]),
    help=_("Only the games that this command logged."),
)
@click.option(
    "--mode",
    type=click.Choice(["standard", "no_guess", "forgiving", "known_board", "cheat", "other", "all"]),
    default="standard",
    callback=lambda _context, _option, value: None if value == "all" else value,
    help=_("Only the games of this mode."),
)
@flag("--full", _("Every table, for every level and player."))
@flag("--demo", _("The demo games, in place of the real ones."))
@click.option(
    "--list", "listed", type=click.IntRange(1), metavar="N", help=_("List the latest N games with their ids.")
)
@output("--csv", _("Write a line a game, for Excel."))
@output("--plot", _("Draw the trends, the guesses, the win rate and the losses."))
@JSON
def stats(
    log: Path | None,
    since: datetime | None,
    until: datetime | None,
    full: bool,
    listed: int | None,
    csv: Path | None,
    plot: Path | None,
    as_json: bool,
    **chosen: Any,
) -> None:
    from bot.games.log.database import distrusting_values
    from bot.games.log.game_log import GameLog
    from bot.games.log.selection import Selection
    from bot.games.log.spreadsheet import encode_csv
    from bot.report.stats.report import GameListReport, StatsReport

    if since and until and since > until:
        raise click.BadParameter(_("--since is later than --until. Swap them."))
    selection = Selection(since.date() if since else None, until.date() if until else None, **chosen)
    with GameLog(log, writing=False) as opened, distrusting_values(opened.path):
        if csv:
            check_option(csv, "CSV", [opened.path])
        check_plot(plot, [opened.path])
        report = StatsReport(opened, selection, full)
        present(GameListReport(opened, selection, listed) if listed else report, as_json)
        if csv:
            save_output(csv, "CSV", encode_csv(opened, selection), [opened.path])
        wins = report.progress.wins if plot else []
    if plot:
        from bot.report.stats.plot import log_figure

        save_plot(plot, log_figure(report.groups, wins), [opened.path])
