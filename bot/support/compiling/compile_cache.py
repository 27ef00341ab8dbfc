"""Saving and loading compiled kernels. A cache that fails only ever costs another compile.

The Windows download brings one along, in `SHIPPED`.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from numba.core import caching
from numba.core.runtime import rtsys

from bot.support.compiling.cache_folders import clear_old, module_folder

SHIPPED = Path(__file__).resolve().with_name("compiled_kernels")
_LONGEST_COMPILE_SECONDS = 900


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
            clear_old(Path(self.cache_path))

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
