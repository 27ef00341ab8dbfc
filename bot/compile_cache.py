"""Where compiled kernels are kept. A cache that fails only ever costs another compile.

Each install has a folder, and in it each module has one that is named after its source.
"""

import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import FunctionCache

_SOURCE_ROOT = Path(__file__).resolve().parent.parent
_UNUSED_SECONDS = 14 * 24 * 3600  # after which another install's folder is cleared away


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder = _module_folder(function.__module__)
        usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(self._folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = usual_folder

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            _clear_old(self._folder)
            super().save_overload(signature, compiled)


@cache
def _module_folder(module: str) -> Path:
    """Numba misses a change to a callee in another file, so the name covers all imported sources."""
    modules = [module]
    for importer in modules:
        imported = re.findall(r"^from (bot\.[\w.]+) import", _source(importer), re.MULTILINE)
        modules.extend(name for name in dict.fromkeys(imported) if name not in modules)
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("sweepbot", False)
    install = Path(root, _digest(f"{_SOURCE_ROOT} {sys.version} {numba.config.BOUNDSCHECK}"))
    with suppress(OSError):
        os.utime(install)
    return install / f"{_digest(module)[:6]}-{_digest(''.join(map(_source, modules)))}"


@cache
def _clear_old(folder: Path) -> None:
    earlier = set(folder.parent.glob(f"{folder.name.partition('-')[0]}-*")) - {folder}
    installs = folder.parent.parent.glob("[0-9a-f]" * 12)
    for old in *earlier, *(each for each in installs if each.stat().st_mtime < time.time() - _UNUSED_SECONDS):
        shutil.rmtree(old, ignore_errors=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


@cache
def _source(module: str) -> str:
    path = _SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else module
