"""The `sweepbot` command: its subcommands, and the options that come before them."""

from importlib import import_module
from inspect import cleandoc
from typing import Annotated, Literal

import typer
from typer._completion_classes import completion_init

from bot import __version__
from bot.cli.completion import install_completion, show_completion
from bot.cli.typer_words import TranslatedCommand, TranslatedGroup
from bot.language import _

COMMANDS = "app demo play watch read analyze learn import_ stats replay forget rate study bench doctor"

completion_init()
app = typer.Typer(
    cls=TranslatedGroup,
    help=_("Play Minesweeper through the screen and the mouse, solve screenshots, and count guesses."),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name in COMMANDS.split():  # a name that Python keeps for itself ends in "_"
    function = getattr(import_module(f"bot.cli.commands.{name}"), name)
    text = _(cleandoc(function.__doc__))
    app.command(name.rstrip("_"), cls=TranslatedCommand, help=text, short_help=text.partition("\n")[0])(
        function
    )


def _print_version(asked: bool) -> None:
    if asked:
        print(f"sweepbot {__version__}")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_print_version, is_eager=True, help=_("Show the version."))
]
Language = Annotated[
    Literal["zh", "en"] | None,
    typer.Option("--lang", help=_("Chinese or English. By default SWEEPBOT_LANG, or else the system's.")),
]
Install = Annotated[
    bool,
    typer.Option(
        "--install-completion", callback=install_completion, help=_("Set up Tab completion in this shell.")
    ),
]
Show = Annotated[
    bool,
    typer.Option(
        "--show-completion", callback=show_completion, help=_("Print this shell's completion script.")
    ),
]


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def sweepbot(
    version: Version = False, lang: Language = None, install: Install = False, show: Show = False
) -> None:
    """Each option has acted by now, in its callback or in `main`."""
