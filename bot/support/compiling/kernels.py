"""How the project uses numba: kernels, and the records that they work on.

A *kernel* is a function that numba compiles to machine code on first use. It is ordinary Python,
limited to numbers, arrays and records, and nothing checks its indexes. A command that must
not wait runs it as plain Python until a background process has compiled it.

A *record* is a block of memory with named fields, like a C struct. Its arrays have a fixed
capacity, so kernels never allocate, and passing one costs a single pointer. Memory that is never
touched is never paid for, which lets the capacities be generous.
"""

import math
import threading
import time
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from bot.support.compiling import background_compile, interpreted
from bot.support.compiling.interpreted import count_bits as count_bits
from bot.support.compiling.interpreted import lowest_bit as lowest_bit

Function = TypeVar("Function", bound=Callable[..., Any])
Array = np.ndarray[Any, np.dtype[Any]]

_PATIENCE_SECONDS = 20  # for one job in plain Python; after that, compiling is likely the quicker way
_WORD = (1 << 64) - 1

_per_thread = threading.local()


class Record:
    """Subclasses declare fields: `int`, `float`, `bool`, a record, or `Annotated[Array, item, *shape]`."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = [(name, _dtype_of(hint)) for name, hint in hints.items() if name != "dtype"]
        cls.dtype = np.dtype(fields, align=True)

    @classmethod
    def new(cls) -> Self:
        """A record of zeros."""
        return cast(Self, np.zeros(1, cls.dtype).view(np.recarray)[0])

    @classmethod
    def scratch(cls) -> Self:
        """This thread's reusable record. It holds whatever its last user left in it."""
        records = vars(_per_thread).setdefault("records", {})
        if cls not in records:
            records[cls] = cls.new()
        return cast(Self, records[cls])


class Weights(Record):
    """A network's. Sums and products of its arrays round to 32 bits in plain Python too."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        interpreted.NUMPY_RECORDS.add(cls.dtype)


def _dtype_of(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        _, item, *shape = get_args(hint)
        return np.dtype((_dtype_of(item), tuple(shape)))
    return hint.dtype if issubclass(hint, Record) else np.dtype(np.int64 if hint is int else hint)


def kernel(function: Function) -> Function:
    """Compile `function` on first use, and keep the result in the user's cache folder."""
    return cast(Function, _LateKernel(function) if background_compile.head_start > 0 else _compiled(function))


def _compiled(function: Callable[..., Any]) -> Any:
    from bot.support.compiling.compiler import dispatcher_for

    return dispatcher_for(function)


class _LateKernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.py_func = function

    def __call__(self, *arguments: Any) -> Any:
        if background_compile.head_start <= 0:
            return self._dispatcher(*arguments)
        if background_compile.is_due():
            background_compile.start()
        began = time.thread_time()
        result = interpreted.run(self.py_func, *arguments)
        background_compile.head_start -= time.thread_time() - began
        return result

    @cached_property
    def _dispatcher(self) -> Any:
        return _compiled(self.py_func)

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when another kernel calls this one."""
        return self._dispatcher._numba_type_


def compiled_if_slow(job: Function) -> Function:
    """For a function without side effects. If it is too much for plain Python, it starts again compiled."""

    @wraps(job)
    def run(*arguments: Any, **options: Any) -> Any:
        while interpreted.limit.deadline == math.inf:
            early = max(background_compile.head_start, 0)
            interpreted.limit.deadline = time.thread_time() + (early or _PATIENCE_SECONDS)
            try:
                return job(*arguments, **options)
            except interpreted.TooSlowError:
                vars(_per_thread).pop("records", None)
                background_compile.head_start = 0
                if not early:
                    background_compile.allow(None)
            finally:
                interpreted.limit.deadline = math.inf
        return job(*arguments, **options)

    return cast(Function, run)


# Numba compiles a kernel anew for each integer type, and each constant, that it is called with.
as_int = cast(Callable[[Any], int], np.int64)
as_bool = cast(Callable[[Any], bool], np.bool_)
as_unsigned = cast(Callable[[Any], int], np.uint64)
# A range whose turns do not depend on each other. Plain Python takes them at once, as a slice of `Weights`.
each_of = range


@kernel
def scramble(bits: int) -> int:
    """A well-mixed 64-bit hash (the finaliser of SplitMix64)."""
    mixed = as_unsigned(as_unsigned(bits) + as_unsigned(0x9E3779B97F4A7C15))
    mixed = as_unsigned((mixed ^ (mixed >> as_unsigned(30))) * as_unsigned(0xBF58476D1CE4E5B9))
    mixed = as_unsigned((mixed ^ (mixed >> as_unsigned(27))) * as_unsigned(0x94D049BB133111EB))
    return as_int(mixed ^ (mixed >> as_unsigned(31)))


interpreted.STAND_INS |= {
    as_int: interpreted.wrapped,
    as_bool: bool,
    as_unsigned: lambda bits: bits & _WORD,
}
