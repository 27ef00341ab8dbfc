"""`sweepbot generate`: boards that need no guess."""

from pathlib import Path

import click

from bot.board.rules import Level
from bot.cli.help import command
from bot.cli.options import JSON, LEVEL, MINES, PATH, SIZE, board_spec, cell_in, choice, count, flag
from bot.cli.output import present
from bot.cli.output_files import save_output
from bot.lab.study_rules import Deduction
from bot.support.errors import BadInputError
from bot.support.language import _


@command(_("Make boards that can be cleared with no guess, as text, links and .mbf files."))
@LEVEL
@SIZE
@MINES
@count("--count", 1, _("How many boards."))
@count("--seed", None, _("The same seed gives the same boards."), least=0, metavar="S")
@click.option("--start", metavar="ROW,COL", help=_("The first click, from 0. Default: bottom right."))
@choice("--deduce", Deduction, None, _("The hardest reasoning allowed. Default: --needs, or else complete."))
@choice("--needs", Deduction, None, _("The reasoning that each board must need."))
@flag("--use-total", _("Let deduction use the mine total."))
@click.option("--out", type=PATH, metavar="FOLDER", help=_("Write each board there as .mbf."))
@JSON
def generate(
    level: Level,
    size: str | None,
    mines: int | None,
    count: int,
    seed: int | None,
    start: str | None,
    deduce: Deduction | None,
    needs: Deduction | None,
    use_total: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    spec, cell = board_spec(level, size, mines), None if start is None else cell_in(start, "--start")
    from bot.formats.mbf import to_mbf
    from bot.lab.generator import BoardRequest, boards
    from bot.report.generated import GeneratedReport

    try:
        request = BoardRequest.of(spec, cell, deduce, needs, use_total)
    except BadInputError as error:
        raise click.BadParameter(str(error)) from error
    for number, board in zip(range(1, count + 1), boards(request, seed), strict=False):
        file = None
        if out:  # the format has no room for the start, so the name tells it
            row, col = board.start
            file = out / f"board-{number:0{len(str(count))}}-start-R{row + 1}C{col + 1}.mbf"
            save_output(file, "MBF", to_mbf(board.layout))
        present(GeneratedReport(board, number, file), as_json)
