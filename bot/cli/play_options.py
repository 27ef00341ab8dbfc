"""Options of the commands that work on a game's window."""

import re
from math import isnan
from typing import Annotated

import typer

from bot.desktop.base import Input
from bot.desktop.keys import Keystroke, parse_keystroke
from bot.errors import BadInputError
from bot.geometry import Box

_SLOWEST, _FASTEST = 0.01, 1e6

Region = Annotated[
    str | None,
    typer.Option(
        "--region", metavar="X,Y,W,H", help="Take the board whose middle is in this part of the screen."
    ),
]
RestartKey = Annotated[
    str | None,
    typer.Option("--restart-key", metavar="K", help="The key for a new game, such as f2, n or ctrl+n."),
]
InputOption = Annotated[
    Input,
    typer.Option("--input", help="How to send clicks: native is SendInput or XTEST, where there is one."),
]
Flags = Annotated[bool, typer.Option("--flags", help="Flag the proven mines too.")]


def _checked(number: float | None) -> float | None:
    if number is not None and isnan(number):  # nan passes every test of range
        raise typer.BadParameter("Give a number.")
    return number


Speed = Annotated[
    float | None,
    typer.Option(
        "--speed",
        metavar="N",
        min=_SLOWEST,
        max=_FASTEST,
        callback=_checked,
        help="At most N clicks a second; 10 is easy to watch. Default: as fast as the game goes.",
    ),
]
Wait = Annotated[
    float,
    typer.Option(
        "--wait",
        metavar="SECONDS",
        min=0,
        callback=_checked,
        help="How long to wait for a board to come into view.",
    ),
]


def parse_region(text: str | None) -> Box | None:
    """
    >>> parse_region("-1900, 20, 480, 256")
    Box(x=-1900, y=20, width=480, height=256)
    """
    if text is None:
        return None
    sides = re.split(r"\s*[,，]\s*|\s+", text.strip())
    if len(sides) == len(Box._fields) and all(re.fullmatch(r"-?\d{1,7}", side) for side in sides):
        region = Box(*map(int, sides))
        if region.width > 0 and region.height > 0:
            return region
    raise typer.BadParameter(
        f"{text!r} is no region. Give its left, top, width and height in pixels, like 100,80,480,256.",
        param_hint="--region",
    )


def parse_restart_key(text: str | None) -> Keystroke | None:
    try:
        return None if text is None else parse_keystroke(text)
    except BadInputError as error:
        raise typer.BadParameter(str(error), param_hint="--restart-key") from error
