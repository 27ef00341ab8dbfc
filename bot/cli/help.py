"""Commands whose help wraps properly in Chinese, where a character takes two columns."""

from collections.abc import Callable, Iterable
from unicodedata import east_asian_width

import click

_FILLER = "\0"  # follows each wide character while text is wrapped, so that its length is its width


def _filled(text: str) -> str:
    return "".join(each + _FILLER * (east_asian_width(each) in "WF") for each in text)


class _Formatter(click.HelpFormatter):
    def write_text(self, text: str) -> None:
        super().write_text(_filled(text))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        super().write_dl([(name, _filled(text)) for name, text in rows], col_max, col_spacing)

    def getvalue(self) -> str:
        return super().getvalue().replace(_FILLER, "")


class WideContext(click.Context):
    formatter_class = _Formatter


def command(text: str) -> Callable[[Callable[..., None]], click.Command]:
    """Named after its function. A name that Python keeps for itself ends in "_"."""

    def make(function: Callable[..., None]) -> click.Command:
        made = click.command(function.__name__.rstrip("_"), help=text, short_help=text)(function)
        made.context_class = WideContext
        return made

    return make
