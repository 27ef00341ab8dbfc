"""Where a command's boards come from: files, folders, links, standard input and the clipboard."""

import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.support.errors import BadInputError, FileError
from bot.support.language import _

if TYPE_CHECKING:
    from bot.analysis.subject import Content

Input = Path | str  # a file; or a link, or one of these two names
STANDARD_INPUT, CLIPBOARD = "-", "clipboard"


def _legend_in(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> Mapping[str, str] | None:
    if text is None:
        return None
    from bot.formats.legend import parse_legend

    try:
        return parse_legend(text)
    except BadInputError as error:
        raise click.BadParameter(str(error), param_hint="--legend") from error


LEGEND = click.option(
    "--legend",
    metavar="TEXT",
    callback=_legend_in,
    help=_('What the characters of a text mean, like "x=covered,!=flag": covered, blank, flag or mine.'),
)


def inputs_named(arguments: Iterable[str], clipboard: bool) -> list[Input]:
    from bot.formats.notations import is_link
    from bot.support.images import expand_folders

    inputs: list[Input] = []
    for argument in arguments:
        if argument == STANDARD_INPUT or (is_link(argument) and not os.path.lexists(argument)):
            inputs.append(argument)
        else:
            inputs += expand_folders([Path(argument)])
    return inputs + [CLIPBOARD] * clipboard


def content_of(source: Input) -> "Content":
    """A link is its own content. Nothing is ever fetched."""
    if source == STANDARD_INPUT:
        return _standard_input()
    return _clipboard() if source == CLIPBOARD else source


def _standard_input() -> "Content":
    from bot.formats.text import MAX_TEXT_BYTES, decode
    from bot.support.images import MAX_FILE_BYTES, decode_image

    content = sys.stdin.buffer.read(MAX_FILE_BYTES) if sys.stdin else b""
    try:
        return decode_image(content, STANDARD_INPUT)
    except BadInputError:
        if len(content) > MAX_TEXT_BYTES:
            raise
        return decode(content)


def _clipboard() -> "Content":
    import pyperclip

    from bot.support.images import load_clipboard

    try:
        return load_clipboard()
    except BadInputError:
        try:
            text: str = pyperclip.paste()
        except (pyperclip.PyperclipException, UnicodeError) as error:
            raise FileError(
                _("Cannot read the text on the clipboard. Save it as a file, and give that.")
            ) from error
        if not text.strip():
            raise
        return text
