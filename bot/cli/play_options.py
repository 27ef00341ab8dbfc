"""Options of the commands that work on a game's window."""

import re
from math import isnan
from typing import Annotated

import typer

from bot.board.rules import Style
from bot.desktop.base import Input
from bot.desktop.keys import Keystroke, parse_keystroke
from bot.errors import BadInputError
from bot.geometry import Box, Point
from bot.language import _

_SLOWEST, _FASTEST = 0.01, 1e6

Region = Annotated[
    str | None,
    typer.Option(
        "--region", metavar="X,Y,W,H", help=_("Take the board whose middle is in this part of the screen.")
    ),
]
RestartKey = Annotated[
    str | None,
    typer.Option("--restart-key", metavar="K", help=_("The key for a new game, such as f2, n or ctrl+n.")),
]
RestartAt = Annotated[
    str | None,
    typer.Option("--restart-at", metavar="X,Y", help=_("Where on the screen the button for a new game is.")),
]
StyleOption = Annotated[
    Style, typer.Option("--style", help=_("efficient flags and chords, to win in the fewest clicks."))
]
InputOption = Annotated[
    Input,
    typer.Option("--input", help=_("How to send clicks: native is SendInput or XTEST, where there is one.")),
]
Flags = Annotated[bool, typer.Option("--flags", help=_("Flag the proven mines too."))]


def _checked(number: float | None) -> float | None:
    if number is not None and isnan(number):  # nan passes every test of range
        raise typer.BadParameter(_("Give a number."))
    return number


Speed = Annotated[
    float | None,
    typer.Option(
        "--speed",
        metavar="N",
        min=_SLOWEST,
        max=_FASTEST,
        callback=_checked,
        help=_("At most N clicks a second; 10 is easy to watch. Default: as fast as the game goes."),
    ),
]
Wait = Annotated[
    float,
    typer.Option(
        "--wait",
        metavar="SECONDS",
        min=0,
        callback=_checked,
        help=_("How long to wait for a board to come into view, or for a dialog to be closed."),
    ),
]


def parse_region(text: str | None) -> Box | None:
    """
    >>> parse_region("-1900, 20, 480, 256")
    Box(x=-1900, y=20, width=480, height=256)
    """
    if text is None:
        return None
    match _whole_numbers(text):
        case [x, y, width, height] if width > 0 and height > 0:
            return Box(x, y, width, height)
    message = _("{text!r} is no region. Give its left, top, width and height in pixels, like 100,80,480,256.")
    raise typer.BadParameter(message.format(text=text), param_hint="--region")


def parse_restart_at(text: str | None) -> Point | None:
    if text is None:
        return None
    match _whole_numbers(text):
        case [x, y]:
            return Point(x, y)
    message = _(
        "{text!r} is no point. Give its distance from the screen's left and top in pixels, like 640,120."
    )
    raise typer.BadParameter(message.format(text=text), param_hint="--restart-at")


def _whole_numbers(text: str) -> list[int]:
    """None at all, if any part is something else."""
    parts = re.split(r"\s*[,，]\s*|\s+", text.strip())
    return list(map(int, parts)) if all(re.fullmatch(r"-?\d{1,7}", part) for part in parts) else []


def parse_restart_key(text: str | None) -> Keystroke | None:
    try:
        return None if text is None else parse_keystroke(text)
    except BadInputError as error:
        raise typer.BadParameter(str(error), param_hint="--restart-key") from error
