"""Runs the `sweepbot` command as a user would."""

import json
import logging
import os
import subprocess
import sys
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from bot.cli.main import run
from bot.cli.output import show_notices
from tests.needs import ROOT

# These only read and write files, so they can do without the second or two that a process takes to start.
OFFLINE = {
    "analyze",
    "bench",
    "forget",
    "generate",
    "import",
    "players",
    "rate",
    "read",
    "replay",
    "stats",
    "study",
}


def command_line(*arguments):
    return [sys.executable, "-m", "bot", *map(str, arguments)]


def sweepbot(*arguments, env=None, encoding="utf-8", typed=""):
    """`typed` is standard input. With `env` it runs in a process of its own, and None removes a variable."""
    words = list(map(str, arguments))
    if env is None and words and words[0] in OFFLINE and not {"--clipboard", "--lang"} & set(words):
        return _in_this_process(words, typed)
    merged = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | (env or {})
    result = subprocess.run(
        command_line(*words),
        env={name: str(value) for name, value in merged.items() if value is not None},
        input=typed,
        capture_output=True,
        encoding=encoding,
        errors="replace",
        timeout=300,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def _in_this_process(words, typed):
    with (
        patch.object(sys, "argv", ["sweepbot", *words]),
        patch.multiple(logging.getLogger("bot"), handlers=[], level=logging.NOTSET),
        CliRunner().isolation(typed, env={"COLUMNS": "80"}) as streams,
        pytest.raises(SystemExit) as ended,
    ):
        show_notices()
        try:
            run()
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
            stdout, stderr = (stream.getvalue().decode().replace("\r\n", "\n") for stream in streams[:2])
    return subprocess.CompletedProcess(words, ended.value.code or 0, stdout, stderr)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
