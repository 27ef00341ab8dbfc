"""Shell completion. Typer's installer would set PowerShell's execution policy to Unrestricted."""

import subprocess

import typer
from typer import _completion_shared as shells

from bot.cli.output import show
from bot.errors import SweepbotError
from bot.language import _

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


def show_completion(asked: bool) -> None:
    if asked:
        print(
            shells.get_completion_script(
                prog_name="sweepbot", complete_var="_SWEEPBOT_COMPLETE", shell=_shell()
            )
        )
        raise typer.Exit


def install_completion(asked: bool) -> None:
    if not asked:
        return
    if (shell := _shell()) not in _POWERSHELLS:
        path = str(shells.install(shell, "sweepbot")[1])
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
    raise typer.Exit


def _shell() -> str:
    shell = shells._get_shell_name()
    if shell not in ("bash", "zsh", "fish", *_POWERSHELLS):
        raise SweepbotError(
            _("This shell cannot complete commands. Run this in bash, zsh, fish or PowerShell.")
        )
    return shell
