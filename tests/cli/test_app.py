import os
import subprocess
import sys

import pytest

import bot
from tests.command import command_line, sweepbot
from tests.needs import ROOT


def test_version():
    assert sweepbot("--version").stdout == f"sweepbot {bot.__version__}\n"


def test_help_and_import_load_nothing_heavy():
    script = (
        "import sys, bot.cli.group; print(*{'numpy', 'numba', 'cv2', 'mss', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b""


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_output_survives_a_narrow_pipe(encoding, tmp_path):
    result = sweepbot(
        "analyze", tmp_path / "雷💣[red].txt", env={"PYTHONIOENCODING": encoding, "NO_COLOR": 1}
    )
    assert result.returncode == 1
    assert "[red].txt" in result.stderr
    assert "\x1b" not in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="closes a POSIX pipe")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_output_survives_a_closed_pipe(options):
    reader, writer = os.pipe()
    os.close(reader)
    command = command_line("stats", *options)
    result = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert b"Traceback" not in result.stderr
    assert b"BrokenPipe" not in result.stderr
