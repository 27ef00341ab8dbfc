"""A library that will not load gets a message with its cure, from any command."""

import os
import sys

import pytest

from bot.support import dependencies
from tests.command import sweepbot
from tests.needs import FIXTURES, ROOT

NO_DLL = "raise ImportError('DLL load failed: The specified module could not be found.')"


def with_broken(module, source, folder):
    (folder / f"{module}.py").write_text(source, encoding="utf-8")
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


@pytest.mark.parametrize(
    ("module", "source", "cure"),
    [
        ("cv2", NO_DLL, "opencv-python-headless"),
        ("llvmlite", "raise OSError('Could not find/load shared object file')", "llvmlite cannot be loaded"),
        ("numba", "raise ModuleNotFoundError(name='numba')", "pip install numba"),
    ],
)
def test_a_command_names_the_library_and_the_cure(module, source, cure, tmp_path):
    picture = FIXTURES / "screenshots/winemine-playing.png"
    for command in ["analyze", picture] if module == "cv2" else ["bench", "--games", 1], ["doctor"]:
        result = sweepbot(*command, env=with_broken(module, source, tmp_path))
        assert result.returncode == 1
        assert cure in result.stdout + result.stderr


def test_windows_is_told_of_the_cpp_runtime(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    error = ImportError("DLL load failed while importing _typeconv", name="numba.core.typeconv._typeconv")
    assert "MSVCP140.dll" in str(dependencies.load_failure(error))


def test_any_other_error_is_not_blamed_on_a_library():
    assert dependencies.load_failure(OSError("the disk is gone")) is None
