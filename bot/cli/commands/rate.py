"""`sweepbot rate`: how hard a board is, once its mines are known."""

from collections.abc import Sequence
from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.inputs import LEGEND, Input, content_of, inputs_named
from bot.cli.options import (
    CLIPBOARD,
    JSON,
    LOG,
    MINES,
    output,
)
from bot.cli.output import for_each_file, present
from bot.cli.output_files import output_for, save_output, without_earlier_outputs
from bot.support.language import _


@command(_("Rate a board whose mines are known: 3BV, ZiNi, and the fewest clicks and guesses."))
@click.argument(
    "files",
    nargs=-1,
    metavar="FILE...",
    help=_("Boards, replays, text, links, screenshots of finished games, or - for standard input."),
)
@CLIPBOARD
@click.option(
    "--game", "games", type=int, multiple=True, metavar="ID", help=_("Rate a logged game. May be repeated.")
)
@LOG
@MINES
@LEGEND
@output("--gif", _("Animate the solve, and then the fewest clicks."))
@output("--export", _("Write the board as .mbf."))
@click.option(
    "--time-limit",
    type=click.FloatRange(0),
    default=10.0,
    metavar="SECONDS",
    help=_("For each board's minimum guess count."),
)
@JSON
def rate(
    files: Sequence[str],
    clipboard: bool,
    games: Sequence[int],
    log: Path | None,
    mines: int | None,
    legend: dict[str, str] | None,
    gif: Path | None,
    export: Path | None,
    time_limit: float,
    as_json: bool,
) -> None:
    if not (files or games or clipboard):
        raise click.BadParameter(_("Give a file, or --game with the ID of a logged game."), param_hint="FILE")
    from bot.analysis.subject import layouts_in
    from bot.formats.mbf import to_mbf
    from bot.games.log.game_log import logged_layout
    from bot.lab.rating import rate_layout
    from bot.report.base import FileReport
    from bot.report.rating.report import RatingReport

    logged: dict[Input, int] = {Path(f"game {game}"): game for game in games}
    sources = [*without_earlier_outputs(inputs_named(files, clipboard), files, gif), *logged]
    inputs = [*sources, log]

    def handle(source: Input) -> None:
        layouts = (
            [logged_layout(logged[source], log)]
            if source in logged
            else layouts_in(content_of(source), mines, legend)
        )
        for place, layout in enumerate(layouts, 1):
            number = place if len(layouts) > 1 else None
            if export:
                save_output(output_for(export, source, sources, number), "MBF", to_mbf(layout), inputs)
            report = RatingReport(rate_layout(layout, time_limit))
            if gif:
                save_output(output_for(gif, source, sources, number), "GIF", report.gif(), inputs)
            present(FileReport(str(source), report, str(layout.spec)), as_json)

    for_each_file(sources, handle, as_json)
