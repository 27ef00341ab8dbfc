"""Runs the `sweepbot` command as a user would, in a process of its own."""

import json
import os
import subprocess
import sys

from tests.needs import ROOT


def command_line(*arguments):
    return [sys.executable, "-m", "bot", *map(str, arguments)]


def sweepbot(*arguments, env=None, timeout=300, encoding="utf-8", typed=""):
    """`env` adds to the environment; a value of None removes a variable. `typed` is standard input."""
    merged = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | (env or {})
    result = subprocess.run(
        command_line(*arguments),
        env={name: str(value) for name, value in merged.items() if value is not None},
        input=typed,
        capture_output=True,
        encoding=encoding,
        errors="replace",
        timeout=timeout,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
