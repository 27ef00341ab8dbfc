"""`sweepbot stats`: report on logged games."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bot.board.rules import Level
from bot.cli.log_options import LogFile
from bot.cli.options import Json
from bot.cli.output import show, show_json
from bot.cli.output_files import check_option, check_plot, save_output, save_plot
from bot.language import _

if TYPE_CHECKING:
    from bot.journal.statistics import Games

DAY_FORMATS = ["%Y-%m-%d", "%Y/%m/%d"]


def stats(
    log: LogFile = None,
    level: Annotated[Level | None, typer.Option(help=_("Only this level."))] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help=_("Only this player; sweepbot is 'bot'."))
    ] = None,
    since: Annotated[
        datetime | None, typer.Option(formats=DAY_FORMATS, metavar="YYYY-MM-DD", help=_("From this day on."))
    ] = None,
    until: Annotated[
        datetime | None,
        typer.Option(formats=DAY_FORMATS, metavar="YYYY-MM-DD", help=_("Up to and with this day.")),
    ] = None,
    source: Annotated[
        Literal["play", "watch", "import"] | None,
        typer.Option(help=_("Only the games that this command logged.")),
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help=_("The demo games, in place of the real ones."))
    ] = False,
    listed: Annotated[
        int | None,
        typer.Option("--list", min=1, metavar="N", help=_("List the latest N games with their ids.")),
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="OUT", help=_("Write a line a game, for Excel."))
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help=_("Draw the guesses, the win rate and the losses."))
    ] = None,
    as_json: Json = False,
) -> None:
    """Report on logged games: win rates, guesses, times, how they were lost and what to learn."""
    from bot.journal.database import distrusting_values
    from bot.journal.log import GameLog
    from bot.journal.selection import Selection, latest
    from bot.journal.spreadsheet import encode_csv
    from bot.journal.statistics import load_games
    from bot.render.log_report import why_empty

    if since and until and since > until:
        raise typer.BadParameter(_("--since is later than --until. Swap them."))
    selection = Selection(
        since.date() if since else None, until.date() if until else None, level, player, demo, source
    )
    with GameLog(log, writing=False) as opened, distrusting_values(opened.path):
        if csv:
            check_option(csv, "CSV", [opened.path])
        check_plot(plot, [opened.path])
        games = load_games(opened, selection)
        if not len(games) and not as_json:
            show(why_empty(opened, demo))
        elif listed:
            _list(latest(opened, selection, listed), as_json)
        else:
            _report(games, as_json)
        if csv:
            save_output(csv, "CSV", encode_csv(opened, selection), [opened.path])
        if plot:
            _write_plot(plot, games, opened.path)


def _report(games: "Games", as_json: bool) -> None:
    from bot.cli.stats_tables import show_statistics
    from bot.journal.statistics import Statistics, by_level_and_player

    groups = by_level_and_player(games)
    if as_json:
        each = [{"level": level, "player": player} | figures.summary() for level, player, figures in groups]
        show_json(Statistics(games).summary() | {"groups": each})
    else:
        show_statistics(groups)


def _list(games: list[dict[str, Any]], as_json: bool) -> None:
    from bot.cli.stats_tables import show_games

    if as_json:
        for game in games:
            show_json(game)
    else:
        show_games(games)


def _write_plot(path: Path, games: "Games", log: Path) -> None:
    from bot.journal.statistics import by_level_and_player
    from bot.render.log_plot import log_figure

    save_plot(path, log_figure(by_level_and_player(games)), [log])
