"""Chooses the copies of Microsoft's C++ runtime that the download holds.

PyInstaller takes the first on the PATH, which on a build machine can be Java's. Qt brings its own too.
The first to load serves the whole process, and code built with a later compiler crashes on an old one.
"""

import os
import sys
from fnmatch import fnmatch
from pathlib import Path

import pefile

_NAMES = "msvcp140.dll", "msvcp140_*.dll", "vcruntime140*.dll"
_OLDEST = 14, 40  # its mutex changed here

Entry = tuple[str, str, str]  # PyInstaller's: the name in the download, the source, and the kind


def with_newest_runtime(files: list[Entry]) -> list[Entry]:
    """Each copy is replaced by the newest among the download's, Python's and Windows's."""
    chosen = [(name, _newest(name, files) or source, kind) for name, source, kind in files]
    # numba and Qt load it by name, and a fresh Windows lacks it.
    main = next((source for name, source, _kind in chosen if name.lower() == _NAMES[0]), None)
    if main is None or version_of(main) < _OLDEST:
        sys.exit("No recent msvcp140.dll found. Install Microsoft's current C++ runtime, and build again.")
    return chosen


def version_of(file: str) -> tuple[int, ...]:
    with pefile.PE(file) as program:
        info = program.VS_FIXEDFILEINFO[0]
        return *divmod(info.FileVersionMS, 1 << 16), *divmod(info.FileVersionLS, 1 << 16)


def _newest(name: str, files: list[Entry]) -> str | None:
    name = Path(name).name.lower()
    if not any(fnmatch(name, pattern) for pattern in _NAMES):
        return None
    bundled = [Path(source) for other, source, _kind in files if Path(other).name.lower() == name]
    installed = Path(sys.base_prefix, name), Path(os.environ["SYSTEMROOT"], "System32", name)
    # Wine has stand-ins of its own under these names.
    real = [each for each in (*bundled, *installed) if each.exists() and not _is_wines(each)]
    return max(map(str, real), key=version_of, default=None)


def _is_wines(file: Path) -> bool:
    return b"Wine builtin DLL" in file.read_bytes()[:128]
