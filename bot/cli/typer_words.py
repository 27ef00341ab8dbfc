"""Typer's own words in the user's language. It builds them in English, so they are matched afterwards."""

import re
from collections.abc import Iterable
from unicodedata import east_asian_width

import typer
from typer._click import Context, HelpFormatter
from typer._click.exceptions import NoArgsIsHelpError
from typer.core import TyperCommand, TyperGroup

from bot.cli.output import report_error, tell
from bot.language import Message, _

_FILLER = "\0"  # follows each wide character while text is wrapped, so that its length is its width
_HEADINGS = {each.english: each for each in (_("Arguments"), _("Options"), _("Commands"))}
_HELP_WORDS = _("Show this message and exit."), _("[default: {value}]"), _("[required]")
_ERROR_WORDS = (
    _("Invalid value for {name}:"),
    _("Invalid value:"),
    _("Missing argument {name}."),
    _("Missing option {name}."),
    _("Missing command."),
    _("No such command {name}."),
    _("Did you mean {names}?"),
    _("No such option:"),
    _("(Possible options: {names})"),
    _("Got unexpected extra argument(s) ({words})"),
    _("Option {name} requires an argument."),
    _("Option {name} does not take a value."),
    _("is not one of {choices}."),
    _("is not in the range {range}."),
    _("is not a valid int range."),
    _("is not a valid int."),
    _("is not a valid float range."),
    _("is not a valid float."),
    _("is not readable."),
)


def report_usage_error(error: typer.TyperException) -> int:
    """Returns the exit status."""
    if isinstance(error, NoArgsIsHelpError):
        tell(error.format_message())
        return error.exit_code
    if context := getattr(error, "ctx", None):
        tell(context.get_usage())
        tell(_("Try '{command} --help' for help.").format(command=context.command_path) + "\n")
    report_error(Exception(_translated(error.format_message(), _ERROR_WORDS)))
    return error.exit_code


def _translated(text: str, phrases: Iterable[Message]) -> str:
    for phrase in phrases:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(phrase.english))
        if pattern.endswith(r"\."):
            pattern += r"(?!\S)"  # not the point in a number
        if found := re.search(pattern, text):
            text = text.replace(found[0], phrase.format(**found.groupdict()))
    return text


def _filled(text: str) -> str:
    return "".join(each + _FILLER * (east_asian_width(each) in "WF") for each in text)


class _Formatter(HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, _filled(_("Usage:")) + " ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(_HEADINGS.get(heading, heading))

    def write_text(self, text: str) -> None:
        super().write_text(_filled(text))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = [(name, _filled(_translated(text, _HELP_WORDS))) for name, text in rows]
        super().write_dl(rows, col_max, col_spacing)

    def getvalue(self) -> str:
        return super().getvalue().replace(_FILLER, "")


class _TranslatedContext(Context):
    formatter_class = _Formatter


class TranslatedCommand(TyperCommand):
    context_class = _TranslatedContext


class TranslatedGroup(TyperGroup):
    context_class = _TranslatedContext
