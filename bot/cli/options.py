"""Options that several commands share."""

import re
from typing import Annotated

import typer

from bot.board.rules import BoardSpec, Level, Strength, standard_total
from bot.errors import BadInputError
from bot.language import _

Json = Annotated[bool, typer.Option("--json", help=_("Print one JSON object a line."))]
Games = Annotated[int, typer.Option("--games", min=1, help=_("How many games."))]
LevelOption = Annotated[Level, typer.Option("--level", help=_("A standard board."))]
Size = Annotated[str | None, typer.Option("--size", metavar="WxH", help=_("Any other board, with --mines."))]
Mines = Annotated[int | None, typer.Option("--mines", min=0, help=_("The board's mine total."))]
Whole = Annotated[
    bool, typer.Option("--whole", help=_("The picture shows the whole board, not a part of it."))
]
StrengthOption = Annotated[Strength, typer.Option("--strength", help=_("How hard to think about a guess."))]


def board_spec(level: Level, size: str | None, mines: int | None) -> BoardSpec:
    """The board that `--level`, `--size` and `--mines` ask for."""
    width, height = level.spec.width, level.spec.height
    if size is not None:
        match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", size)
        if not match:
            raise typer.BadParameter(
                _("{size!r} is no size. Write it like 30x16.").format(size=size), param_hint="--size"
            )
        width, height = int(match[1]), int(match[2])
    total = standard_total(width, height) if mines is None else mines
    if total is None:
        raise typer.BadParameter(_("This size has no standard mine total. Add --mines."), param_hint="--size")
    try:
        return BoardSpec(width, height, total)
    except BadInputError as error:
        raise typer.BadParameter(str(error)) from error
