"""The `sweepbot` command: its subcommands, and the options that come before them."""

from collections.abc import Callable
from importlib import import_module

import click

from bot import __version__
from bot.cli.completion import completion_script, install_completion
from bot.cli.help import WideContext
from bot.cli.options import Decorator
from bot.support.language import LANGUAGES, _

COMMANDS = (
    "app demo play watch read analyze learn import_ stats replay players forget rate generate "
    "study bench doctor"
)


class _Group(click.Group):
    context_class = WideContext

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # as in COMMANDS, not by name


def _action(name: str, act: Callable[[], None], help: str) -> Decorator:
    def callback(context: click.Context, _option: click.Parameter, asked: bool) -> None:
        if asked and not context.resilient_parsing:
            act()
            context.exit()

    return click.option(name, is_flag=True, is_eager=True, expose_value=False, callback=callback, help=help)


@click.group(
    cls=_Group,
    help=_("Play Minesweeper through the screen and the mouse, solve screenshots, and count guesses."),
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@_action("--version", lambda: print(f"sweepbot {__version__}"), _("Show the version."))
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    help=_("Chinese or English. By default SWEEPBOT_LANG, or else the system's."),
)
@_action("--install-completion", install_completion, _("Set up Tab completion in this shell."))
@_action("--show-completion", lambda: print(completion_script()), _("Print this shell's completion script."))
def sweepbot(lang: str | None) -> None:
    """`main` has chosen the language by now."""


for name in COMMANDS.split():
    sweepbot.add_command(getattr(import_module(f"bot.cli.commands.{name}"), name))
