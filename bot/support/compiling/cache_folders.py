"""Where compiled kernels are kept.

Each module has a folder named after its source, so an edit never meets stale code, and a cache can be
used wherever the program lies.
"""

import hashlib
import os
import platform
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

SOURCE_ROOT = Path(__file__).resolve().parents[3]
_NO_KERNEL_USES = (
    "bot.support.compiling.compile_cache",
    "bot.support.compiling.interpreted",
    "bot.support.errors",
    "bot.support.language",
)
_KEPT_VERSIONS = 4  # of one module: several installs may share the cache
_UNUSED_SECONDS = 30 * 24 * 3600


@cache
def module_folder(module: str) -> Path:
    """Numba misses a change to a callee in another file, so the name covers all imported sources."""
    modules = [module, "bot.support.compiling.compiler"]
    for importer in modules:
        imported = re.findall(r"^from (bot\.[\w.]+) import", _source(importer), re.MULTILINE)
        modules.extend(name for name in dict.fromkeys(imported) if name not in (*modules, *_NO_KERNEL_USES))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("sweepbot", False)
    version = _digest("".join(map(_source, modules)) + os.environ.get("NUMBA_BOUNDSCHECK", ""))
    folder = Path(root, _digest(module)[:6] + version[:12])
    with suppress(OSError):
        os.utime(folder)  # marks it as in use
    return folder


def installation_name() -> str:
    """Changes with the machine, Python and numba. Importing numba to ask it would take too long."""
    numba = find_spec("numba")
    installed = numba and numba.origin and Path(numba.origin).stat().st_mtime
    return _digest(f"{platform.node()} {sys.version} {installed}")[:12]


@cache
def clear_old(current: Path) -> None:
    ours = (each for each in current.parent.iterdir() if re.fullmatch("([0-9a-f]{6}){2,3}", each.name))
    used = {folder: folder.stat().st_mtime for folder in ours}
    versions = sorted((each for each in used if each.name[:6] == current.name[:6]), key=used.__getitem__)
    unused = [each for each in used if used[each] < time.time() - _UNUSED_SECONDS]
    for old in versions[:-_KEPT_VERSIONS] + unused:
        shutil.rmtree(old, ignore_errors=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@cache
def _source(module: str) -> str:
    path = SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else module
