"""`sweepbot rate`: how hard a board is, once its mines are known."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.board.rules import Cell
from bot.cli.inputs import Clipboard, Input, content_of, inputs_named
from bot.cli.log_options import LogFile
from bot.cli.options import Json, Mines
from bot.cli.output import for_each_file, show, show_json
from bot.cli.output_files import output_for, save_output, without_earlier_outputs
from bot.language import _, pgettext
from bot.render.words import cells_text

if TYPE_CHECKING:
    from bot.board.layout import Layout
    from bot.lab.rating import Rating

Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE...",
        help=_("Boards, replays, text, links, screenshots of finished games, or - for standard input."),
    ),
]
LoggedGames = Annotated[
    list[int] | None, typer.Option("--game", metavar="ID", help=_("Rate a logged game. May be repeated."))
]
Gif = Annotated[Path | None, typer.Option("--gif", metavar="OUT", help=_("Animate the solve."))]
Export = Annotated[Path | None, typer.Option("--export", metavar="OUT", help=_("Write the board as .mbf."))]
TimeLimit = Annotated[
    float,
    typer.Option("--time-limit", metavar="SECONDS", min=0, help=_("For each board's minimum guess count.")),
]


def rate(
    files: Files = None,
    clipboard: Clipboard = False,
    games: LoggedGames = None,
    log: LogFile = None,
    mines: Mines = None,
    gif: Gif = None,
    export: Export = None,
    time_limit: TimeLimit = 10.0,
    as_json: Json = False,
) -> None:
    """Rate a board whose mines are known: 3BV, ZiNi, guesses, and the fewest guesses possible."""
    if not (files or games or clipboard):
        raise typer.BadParameter(_("Give a file, or --game with the ID of a logged game."), param_hint="FILE")
    from bot.board.formats.mbf import to_mbf
    from bot.journal.log import logged_layout
    from bot.lab.rating import rate_layout
    from bot.subjects import layouts_in

    logged: dict[Input, int] = {Path(f"game {game}"): game for game in games or []}
    sources = [*without_earlier_outputs(inputs_named(files or [], clipboard), files or [], gif), *logged]
    inputs = [*sources, log]

    def handle(source: Input) -> None:
        layouts = (
            [logged_layout(logged[source], log)]
            if source in logged
            else layouts_in(content_of(source), mines)
        )
        for number, layout in enumerate(layouts, 1):
            report(source, layout, number if len(layouts) > 1 else None)

    def report(source: Input, layout: "Layout", number: int | None) -> None:
        if export:
            save_output(output_for(export, source, sources, number), "MBF", to_mbf(layout), inputs)
        rating = rate_layout(layout, time_limit)
        if gif:
            save_output(output_for(gif, source, sources, number), "GIF", _animation(rating), inputs)
        if as_json:
            show_json({"file": str(source)} | _fields(rating))
        else:
            show("\n".join([f"{source}: {layout.spec}", *_lines(rating)]))

    for_each_file(sources, handle, as_json)


def _animation(rating: "Rating") -> bytes:
    from bot.render.animation import encode_gif
    from bot.render.solve_animation import solve_frames

    return encode_gif(solve_frames(rating.layout, rating.start, rating.guesses, rating.dead_groups))


def _fields(rating: "Rating") -> dict[str, object]:
    spec, minimum = rating.layout.spec, rating.minimum
    return {
        "width": spec.width,
        "height": spec.height,
        "mines": spec.mines,
        "3bv": rating.measures.bbbv,
        "zini": rating.zini,
        "openings": rating.measures.openings,
        "islands": rating.measures.islands,
        "guesses": len(rating.guesses),
        "dead_guesses": len(rating.dead_groups),
        "min_guesses": len(minimum.guesses),
        "min_exact": minimum.exact,
        "min_lower_bound": minimum.at_least,
        "start": rating.start,
        "guess_cells": rating.guesses,
        "min_guess_cells": minimum.guesses,
        "dead_groups": [sorted(group) for group in rating.dead_groups.values()],
    }


def _lines(rating: "Rating") -> list[str]:
    from rich.cells import set_cell_size

    measures, minimum = rating.measures, rating.minimum
    bounds = _("{low} to {high}: the search met a limit (see --time-limit)").format(
        low=minimum.at_least, high=len(minimum.guesses)
    )
    figures = {
        "3BV": measures.bbbv,
        "ZiNi": "-" if rating.zini is None else rating.zini,
        _("Openings"): measures.openings,
        _("Islands"): measures.islands,
        pgettext("the first cell", "Start"): rating.start,
        _("Guesses"): _counted(rating.guesses),
        _("Dead guesses"): _counted(list(rating.dead_groups)),
        _("Minimum guesses"): _counted(minimum.guesses) if minimum.exact else bounds,
    }
    return [f"  {set_cell_size(name, 17)}{figure}" for name, figure in figures.items()]


def _counted(cells: list[Cell]) -> str:
    return _("{count}, at {cells}").format(count=len(cells), cells=cells_text(cells)) if cells else "0"
