import subprocess
from contextlib import nullcontext

import pytest

from bot.cli import completion
from bot.support.errors import SweepbotError
from tests.command import sweepbot


def use_shell(monkeypatch, name):
    monkeypatch.setattr(completion.shellingham, "detect_shell", lambda: (name, name))


def test_bash_gets_one_line_and_keeps_the_rest(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    use_shell(monkeypatch, "bash")
    (tmp_path / ".bashrc").write_bytes(b"alias l=ls")
    completion.install_completion()
    completion.install_completion()
    assert (tmp_path / ".bashrc").read_bytes() == b'alias l=ls\neval "$(sweepbot --show-completion)"\n'


def test_a_command_is_completed():
    asked = {"_SWEEPBOT_COMPLETE": "bash_complete", "COMP_WORDS": "sweepbot ana", "COMP_CWORD": "1"}
    assert sweepbot(env=asked).stdout.split() == ["plain,analyze"]


@pytest.mark.parametrize("status", [0, 1])
def test_powershells_policy_is_left_alone(status, monkeypatch):
    commands = []

    def run(command, **_):
        commands.append(" ".join(command))
        return subprocess.CompletedProcess(command, status)

    use_shell(monkeypatch, "powershell")
    assert "Register-ArgumentCompleter" in completion.completion_script()
    monkeypatch.setattr(subprocess, "run", run)
    with pytest.raises(SweepbotError) if status else nullcontext():
        completion.install_completion()
    assert len(commands) == 1
    assert "Set-ExecutionPolicy" not in commands[0]
