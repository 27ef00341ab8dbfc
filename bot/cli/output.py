"""Printing: results on standard output, everything else on standard error, and text stays text."""

import io
import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from bot.support.errors import SweepbotError
from bot.support.language import _, escape_controls, in_english

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from bot.report.base import Report

File = TypeVar("File", bound=Path | str)

STOPPED_BY_USER = 130  # an exit status


def make_streams_safe() -> None:
    """A GBK or cp1252 pipe lacks many characters, and that must never crash a print."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def console(stderr: bool = False) -> "Console":
    """A console that takes no markup, so that brackets in a file name stay brackets."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(result: "RenderableType" = "") -> None:
    """Print a result for people to read."""
    from rich.text import Text

    if isinstance(result, str):
        result = escape_controls(result, keep="\n")
    console().print(result, soft_wrap=isinstance(result, str | Text))


def show_json(fields: Mapping[str, object]) -> None:
    sys.set_int_max_str_digits(0)  # a large board's layouts run to more digits than Python prints
    print(json.dumps(in_english(dict(fields)), allow_nan=False), flush=True)


def present(report: "Report", as_json: bool = False) -> None:
    if as_json:
        for fields in report.json():
            show_json(fields)
    else:
        for remark in report.remarks():
            tell(remark)
        for part in report.text():
            show(part)
    for warning in report.warnings():
        tell(warning, "yellow")


def tell(message: str, style: str | None = None) -> None:
    """Print progress, a notice or a warning."""
    console(stderr=True).print(escape_controls(message, keep="\n"), style=style, soft_wrap=True)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def show_notices() -> None:
    """Pass on what the lower layers log, such as that the solver is compiling."""
    logger = logging.getLogger("bot")
    logger.setLevel(logging.INFO)
    logger.addHandler(_Notices())


def report_error(error: Exception) -> None:
    tell(_("Error: {error}").format(error=error), style="red")


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each further amount done."""
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)


def for_each_file(files: Iterable[File], handle: Callable[[File], None], as_json: bool) -> None:
    """Handle every file, going on past bad ones; exit with status 1 at the end if there was any."""
    failed = False
    for file in files:
        try:
            handle(file)
        except SweepbotError as error:
            failed = True
            if as_json:
                show_json({"file": str(file), "error": str(error)})
            else:
                report_error(error if str(file) in str(error) else SweepbotError(f"{file}: {error}"))
    if failed:
        sys.exit(1)
