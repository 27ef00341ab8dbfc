"""Shell completion. Installing it leaves PowerShell's execution policy alone."""

import subprocess
from contextlib import suppress
from pathlib import Path

import click
import shellingham
from click.shell_completion import get_completion_class

from bot.cli.output import show
from bot.support.errors import SweepbotError
from bot.support.language import _
from bot.support.paths import explaining_write_errors

_POWERSHELLS = "powershell", "pwsh"
_POWERSHELL_LINE = "sweepbot --show-completion | Out-String | Invoke-Expression"
# PowerShell writes its own profile, so neither the path nor the file's encoding passes through a pipe.
_ADD_TO_PROFILE = f"""
$ErrorActionPreference = 'Stop'
if ((Get-ExecutionPolicy) -in 'Restricted', 'AllSigned') {{ exit 1 }}
New-Item -Force -ItemType Directory (Split-Path $PROFILE) | Out-Null
if (@(Get-Content -LiteralPath $PROFILE -ErrorAction Ignore) -notcontains '{_POWERSHELL_LINE}') {{
    Add-Content -LiteralPath $PROFILE -Value '', '{_POWERSHELL_LINE}'
}}
"""


_START_FILES = {
    "bash": ("~/.bashrc", 'eval "$(sweepbot --show-completion)"'),
    "zsh": ("~/.zshrc", 'autoload -Uz compinit && compinit; eval "$(sweepbot --show-completion)"'),
    "fish": ("~/.config/fish/completions/sweepbot.fish", "sweepbot --show-completion | source"),
}


def completion_script() -> str:
    kind = get_completion_class("powershell" if (shell := _shell()) in _POWERSHELLS else shell)
    assert kind
    return kind(click.Command("sweepbot"), {}, "sweepbot", "_SWEEPBOT_COMPLETE").source()


def install_completion() -> None:
    if (shell := _shell()) not in _POWERSHELLS:
        path, line = _START_FILES[shell]
        with explaining_write_errors(file := Path(path).expanduser()):
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a+b") as start_file:
                start_file.seek(0)
                if line.encode() not in start_file.read():
                    start_file.write(f"\n{line}\n".encode())
    elif subprocess.run([shell, "-NoProfile", "-Command", _ADD_TO_PROFILE], capture_output=True).returncode:
        raise SweepbotError(
            _(
                "PowerShell may not run or write a profile here, and sweepbot leaves that setting alone. "
                "For completion in one window, run: {line}"
            ).format(line=_POWERSHELL_LINE)
        )
    else:
        path = "$PROFILE"
    show(_("Completion is installed in {path}. It works in the next terminal.").format(path=path))


def _shell() -> str:
    with suppress(shellingham.ShellDetectionFailure):
        if (shell := str(shellingham.detect_shell()[0])) in (*_START_FILES, *_POWERSHELLS):
            return shell
    raise SweepbotError(_("This shell cannot complete commands. Run this in bash, zsh, fish or PowerShell."))
