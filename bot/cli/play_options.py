"""Options of the commands that work on a game's window."""

import re
from collections.abc import Callable
from math import isnan
from typing import Any

import click

from bot.board.rules import Style
from bot.cli.options import Decorator, choice, flag
from bot.desktop.base import Input
from bot.desktop.keys import Keystroke, parse_keystroke
from bot.support.errors import BadInputError
from bot.support.geometry import Box, Point
from bot.support.language import _

_SLOWEST, _FASTEST = 0.01, 1e6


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
    raise click.BadParameter(message.format(text=text), param_hint="--region")


def parse_restart_at(text: str | None) -> Point | None:
    if text is None:
        return None
    match _whole_numbers(text):
        case [x, y]:
            return Point(x, y)
    message = _(
        "{text!r} is no point. Give its distance from the screen's left and top in pixels, like 640,120."
    )
    raise click.BadParameter(message.format(text=text), param_hint="--restart-at")


def _whole_numbers(text: str) -> list[int]:
    """None at all, if any part is something else."""
    parts = re.split(r"\s*[,，]\s*|\s+", text.strip())
    return list(map(int, parts)) if all(re.fullmatch(r"-?\d{1,7}", part) for part in parts) else []


def parse_restart_key(text: str | None) -> Keystroke | None:
    try:
        return None if text is None else parse_keystroke(text)
    except BadInputError as error:
        raise click.BadParameter(str(error), param_hint="--restart-key") from error


def _number(number: float | None) -> float | None:
    if number is not None and isnan(number):  # nan passes every test of range
        raise click.BadParameter(_("Give a number."))
    return number


def _parsed(name: str, parse: Callable[[Any], object], metavar: str, help: str, **more: Any) -> Decorator:
    return click.option(
        name, callback=lambda _context, _option, text: parse(text), metavar=metavar, help=help, **more
    )


def wait_option(seconds: float) -> Decorator:
    help = _("How long to wait for a board to come into view, or for a dialog to be closed.")
    return _parsed("--wait", _number, "SECONDS", help, type=click.FloatRange(0), default=seconds)


REGION = _parsed(
    "--region", parse_region, "X,Y,W,H", _("Take the board whose middle is in this part of the screen.")
)
RESTART_KEY = _parsed(
    "--restart-key", parse_restart_key, "K", _("The key for a new game, such as f2, n or ctrl+n.")
)
RESTART_AT = _parsed(
    "--restart-at", parse_restart_at, "X,Y", _("Where on the screen the button for a new game is.")
)
STYLE = choice("--style", Style, Style.PLAIN, _("efficient flags and chords, to win in the fewest clicks."))
INPUT = choice(
    "--input",
    Input,
    Input.AUTO,
    _("How to send clicks: native is SendInput or XTEST, where there is one."),
    "method",
)
FLAGS = flag("--flags", _("Flag the proven mines too."))
SPEED = _parsed(
    "--speed",
    _number,
    "N",
    _("At most N clicks a second; 10 is easy to watch. Default: as fast as the game goes."),
    type=click.FloatRange(_SLOWEST, _FASTEST),
)
