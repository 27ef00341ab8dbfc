"""What a test needs beyond the package: missing, it skips on a user's machine and fails in CI."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"
SHARED = ROOT.parent / "shared"


def missing(reason):
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"CI must provide this: {reason}")
    pytest.skip(reason)


def shared(name):
    """The path of reference data that is kept outside the project."""
    if not SHARED.exists():
        pytest.skip("../shared is not here")
    return SHARED / name


def program(name):
    """The path of a program. Debian keeps games in a folder that root's PATH lacks."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if path is None:
        missing(f"{name} is not installed")
    return path


def module(name):
    if importlib.util.find_spec(name) is None:
        missing(f"the Python package {name} is not installed")
    return importlib.import_module(name)
