"""Where compiled kernels are kept. A cache that fails only ever costs another compile.

Each module has a folder named after its source, so an edit never meets stale code, and a cache can be
used wherever the program lies. The Windows download brings one along, in `SHIPPED`.
"""

import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import numba
import platformdirs
from numba.core import caching
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

_SOURCE_ROOT = Path(__file__).resolve().parent.parent
SHIPPED = Path(__file__).resolve().with_name("compiled_kernels")
_LONGEST_COMPILE_SECONDS = 900
_NO_KERNEL_USES = "bot.compile_cache", "bot.interpreted", "bot.errors", "bot.language"
_KEPT_VERSIONS = 4  # of one module: several installs may share the cache
_UNUSED_SECONDS = 30 * 24 * 3600


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self.folder = module_folder(function.__module__)

    @classmethod
    def from_function(cls, function: Callable[..., Any], _: str) -> Self:
        return cls(function)

    def get_cache_path(self) -> str:
        return str(self.folder)

    def get_source_stamp(self) -> str:
        return self.folder.name

    def get_disambiguator(self) -> str:
        return "kernel"


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """After a miss it holds a lock until the kernel is saved, so that workers compile once between them."""

    _impl_class = _Storage

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._locks = ExitStack()

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all that it compiles with, which takes longer than the rest of `analyze`.
        rtsys.initialize(context)
        if compiled := self._load(signature, context) or self._load_shipped(signature, context):
            return compiled
        self._lock()
        if compiled := self._load(signature, context):
            self._locks.close()
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with self._locks, suppress(Exception):  # nowhere to write, or a damaged index that stays
            super().save_overload(signature, compiled)
            _clear_old(Path(self.cache_path))

    def holds(self, signature: Any, context: Any) -> bool:
        with suppress(Exception):  # a damaged index
            return self._index_key(signature, context.codegen()) in self._cache_file._load_index()
        return False

    def unlock(self) -> None:
        """After a compile that was given up, in a process that lives on."""
        self._locks.close()

    def _load(self, signature: Any, context: Any) -> Any:
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def _load_shipped(self, signature: Any, context: Any) -> Any:
        version = Path(self.cache_path).name
        files = caching.IndexDataCacheFile(str(SHIPPED / version), self._impl.filename_base, version)
        with suppress(Exception):
            if saved := files.load(self._index_key(signature, context.codegen())):
                return self._impl.rebuild(context, saved)
        return None

    def _lock(self) -> None:
        from filelock import FileLock  # it brings asyncio, which a warm start can do without

        path = Path(self.cache_path, f"{self._impl.filename_base}.lock")
        with suppress(OSError):  # a timeout is one too
            self._locks.enter_context(FileLock(path, _LONGEST_COMPILE_SECONDS, is_singleton=True))


@cache
def module_folder(module: str) -> Path:
    """Numba misses a change to a callee in another file, so the name covers all imported sources."""
    modules = [module]
    for importer in modules:
        imported = re.findall(r"^from (bot\.[\w.]+) import", _source(importer), re.MULTILINE)
        modules.extend(name for name in dict.fromkeys(imported) if name not in (*modules, *_NO_KERNEL_USES))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("sweepbot", False)
    version = _digest("".join(map(_source, modules)) + str(numba.config.BOUNDSCHECK))
    folder = Path(root, _digest(module)[:6] + version[:12])
    with suppress(OSError):
        os.utime(folder)  # marks it as in use
    return folder


def machine_name() -> str:
    """Stands for all that a kernel is compiled for, besides its source."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    return _digest(f"{sys.version} {numba.__version__} {processor}")[:12]


@cache
def _clear_old(current: Path) -> None:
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
    path = _SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else module
