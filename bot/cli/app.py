"""The `sweepbot` command: its subcommands, and the one place where errors become exit statuses."""

import gc
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from bot import __version__
from bot.cli.output import STOPPED_BY_USER, make_streams_safe, report_error, show_notices
from bot.errors import SweepbotError

COMMANDS = "demo play watch read analyze learn stats replay rate study bench doctor"

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for name in COMMANDS.split():
    app.command(name)(getattr(import_module(f"bot.cli.commands.{name}"), name))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"sweepbot {__version__}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def sweepbot(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play Minesweeper through the screen and the mouse, solve screenshots, and count guesses."""


def main() -> None:
    make_streams_safe()
    show_notices()
    try:
        app(prog_name="sweepbot")
    except SweepbotError as error:
        report_error(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(STOPPED_BY_USER)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    finally:
        gc.freeze()  # or the interpreter spends a third of a second on numba's objects as it exits
