"""Options that several commands share."""

import re
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from bot.board.rules import BoardSpec, Cell, Level, Rule, Strength, standard_total
from bot.support.errors import BadInputError
from bot.support.language import _

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
PATH = click.Path(path_type=Path, readable=False)  # the command itself says why a file cannot be read


def flag(name: str, help: str) -> Decorator:
    return click.option(name, is_flag=True, help=help)


def choice(name: str, kind: type[StrEnum], default: StrEnum | None, help: str, *called: str) -> Decorator:
    return click.option(
        name,
        *called,
        type=click.Choice([each.value for each in kind]),
        default=default and default.value,
        callback=lambda _context, _option, value: value and kind(value),
        help=help,
    )


def output(name: str, help: str) -> Decorator:
    """A file to write, which must go through `save_output`."""
    return click.option(name, type=PATH, metavar="OUT", help=help)


def count(name: str, default: int | None, help: str, least: int = 1, metavar: str = "N") -> Decorator:
    return click.option(name, type=click.IntRange(least), default=default, metavar=metavar, help=help)


JSON = click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object a line."))
LEVEL = choice("--level", Level, Level.EXPERT, _("A standard board."))
SIZE = click.option("--size", metavar="WxH", help=_("Any other board, with --mines."))
MINES = count("--mines", None, _("The board's mine total."), least=0, metavar="M")
WHOLE = flag("--whole", _("The picture shows the whole board, not a part of it."))
RULE = choice("--rule", Rule, Rule.SAFE, _("What the game promises about the first click."))
STRENGTH = choice(
    "--strength", Strength, Strength.STRONG, _("How hard to think about a guess, and about saving clicks.")
)
CLIPBOARD = flag("--clipboard", _("Take the screenshot, text or link from the clipboard."))
LOG = click.option(
    "--log", type=PATH, metavar="FILE", help=_("The game log. Default: the one in the data folder.")
)


def board_spec(level: Level, size: str | None, mines: int | None) -> BoardSpec:
    """The board that `--level`, `--size` and `--mines` ask for."""
    width, height = level.spec.width, level.spec.height
    if size is not None:
        match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", size)
        if not match:
            raise click.BadParameter(
                _("{size!r} is no size. Write it like 30x16.").format(size=size), param_hint="--size"
            )
        width, height = int(match[1]), int(match[2])
    total = standard_total(width, height) if mines is None else mines
    if total is None:
        raise click.BadParameter(_("This size has no standard mine total. Add --mines."), param_hint="--size")
    try:
        return BoardSpec(width, height, total)
    except BadInputError as error:
        raise click.BadParameter(str(error)) from error


def cell_in(text: str, option: str) -> Cell:
    if match := re.fullmatch(r"[\s(（]*(\d{1,9})\s*[,，\s]\s*(\d{1,9})[\s)）]*", text):
        return int(match[1]), int(match[2])
    problem = _("{text!r} is no cell. Write its row and column like 3,12, counted from 0.")
    raise click.BadParameter(problem.format(text=text), param_hint=option)
