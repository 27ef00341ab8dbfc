"""`sweepbot replay`: go through a logged game or a replay file."""

import re
from pathlib import Path

import click

from bot.cli.help import command
from bot.cli.options import (
    JSON,
    LOG,
    output,
)
from bot.cli.output import for_each_file, present
from bot.cli.output_files import check_option, output_for, save_output
from bot.support.language import _
from bot.support.outputs import check_output


@command(_("Go through a logged game or a replay file: each guess, and what it teaches."))
@click.argument(
    "game",
    required=False,
    metavar="[ID|FILE]",
    help=_("An id as `stats --list` shows it, or a replay file. Default: the latest game."),
)
@LOG
@output("--gif", _("Animate it, with the guesses marked."))
@output("--html", _("Write the review as one web page, which plays the game offline."))
@JSON
def replay(game: str | None, log: Path | None, gif: Path | None, html: Path | None, as_json: bool) -> None:
    from bot.games.importer.replay_review import review_file
    from bot.games.log.game_log import GameLog
    from bot.report.game.report import GameReport

    outputs = [(out, kind) for out, kind in ((gif, "GIF"), (html, "HTML")) if out]
    if gif and gif == html:
        raise click.BadParameter(_("--gif and --html name the same file. Give each its own."))

    def present_all(reports: list[GameReport], source: Path) -> None:
        for number, report in enumerate(reports, 1):
            among = number if len(reports) > 1 else None
            files = [(output_for(out, source, [source], among), kind) for out, kind in outputs]
            for file, kind in files:
                check_output(file, kind, [source])
            present(report, as_json)
            for file, kind in files:
                save_output(file, kind, report.gif() if kind == "GIF" else report.html(), [source])

    def handle(file: Path) -> None:
        for out, kind in outputs:
            check_output(out, kind, [file])
        present_all([GameReport(each, file=file) for each in review_file(file)], file)

    if game and not re.fullmatch(r"[+-]?\d{1,99}", game):
        for_each_file([Path(game)], handle, as_json)
        return
    with GameLog(log, writing=False) as opened:
        for out, kind in outputs:
            check_option(out, kind, [opened.path])
        game_id = int(game) if game else opened.latest_id()
        report = GameReport(opened.game(game_id), game_id)
    present_all([report], opened.path)
