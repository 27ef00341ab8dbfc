import subprocess
import sys

import pytest
import typer

from bot.cli import completion
from bot.errors import SweepbotError


@pytest.mark.skipif(sys.platform == "win32", reason="would change the user's own shell")
def test_bash_gets_its_script(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(completion.shells, "_get_shell_name", lambda: "bash")
    with pytest.raises(typer.Exit):
        completion.install_completion(True)
    assert "_SWEEPBOT_COMPLETE" in (tmp_path / ".bash_completions/sweepbot.sh").read_text(encoding="utf-8")


@pytest.mark.parametrize(("status", "outcome"), [(0, typer.Exit), (1, SweepbotError)])
def test_powershells_policy_is_left_alone(status, outcome, monkeypatch):
    commands = []

    def run(command, **_):
        commands.append(" ".join(command))
        return subprocess.CompletedProcess(command, status)

    monkeypatch.setattr(completion.shells, "_get_shell_name", lambda: "powershell")
    monkeypatch.setattr(subprocess, "run", run)
    with pytest.raises(outcome):
        completion.install_completion(True)
    assert len(commands) == 1
    assert "Set-ExecutionPolicy" not in commands[0]
