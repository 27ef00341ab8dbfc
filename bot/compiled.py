"""How the project uses numba: kernels, and the records that they work on.

A *kernel* is a function that numba compiles to machine code on first use. It is ordinary Python,
limited to numbers, arrays and records, and nothing checks its indexes. A command that must
not wait runs it as plain Python until a background process has compiled it.

A *record* is a block of memory with named fields, like a C struct. Its arrays have a fixed
capacity, so kernels never allocate, and passing one costs a single pointer. Memory that is never
touched is never paid for, which lets the capacities be generous.
"""

import ctypes
import logging
import math
import threading
import time
from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba._helperlib import c_helpers
from numba.core import event
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic

from bot import background_compile, interpreted
from bot.compile_cache import KernelCache
from bot.language import _

Function = TypeVar("Function", bound=Callable[..., Any])
Array = np.ndarray[Any, np.dtype[Any]]

_PATIENCE_SECONDS = 20  # for one job in plain Python; after that, compiling is likely the quicker way
_RECHECK_SECONDS = 1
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
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = KernelCache(function)
    compiled._compile_for_args, compiled.next_check = partial(_code_for, compiled), 0.0
    return cast(Function, compiled)


def _code_for(compiled: Any, *arguments: Any) -> Any:
    """Numba calls this when it has no machine code loaded for the arguments, and then calls the result."""
    if background_compile.is_due() and not _has_arrived(compiled, arguments):
        background_compile.start()
        return partial(interpreted.run, compiled.py_func)
    return CPUDispatcher._compile_for_args(compiled, *arguments)


def _has_arrived(compiled: Any, arguments: tuple[Any, ...]) -> bool:
    if time.monotonic() < compiled.next_check:
        return False
    if compiled._cache.holds(tuple(map(numba.typeof, arguments)), compiled.targetctx):
        return True
    compiled.next_check = time.monotonic() + _RECHECK_SECONDS
    return False


def compiled_if_slow(job: Function) -> Function:
    """For a function without side effects. If it is too much for plain Python, it starts again compiled."""

    @wraps(job)
    def run(*arguments: Any, **options: Any) -> Any:
        if interpreted.limit.deadline < math.inf:
            return job(*arguments, **options)
        interpreted.limit.deadline = time.monotonic() + _PATIENCE_SECONDS
        try:
            return job(*arguments, **options)
        except interpreted.TooSlowError:
            vars(_per_thread).pop("records", None)
            background_compile.allow(None)
        finally:
            interpreted.limit.deadline = math.inf
        return job(*arguments, **options)

    return cast(Function, run)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs once that the wait is for the compiler. The command line shows the message."""

    told = False

    def on_start(self, _event: object) -> None:
        if not self.told:
            self.told = True
            logging.getLogger(__name__).info(
                _("Compiling the solver. This happens once, and takes a minute or two.")
            )

    def on_end(self, _event: object) -> None:
        """Numba requires this method."""


event.register("numba:compile", _CompileNotice())


def _count_bits(_context: object, _bits: object) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, bits: builder.ctpop(bits[0])


def _lowest_bit(_context: object, _bits: object) -> Any:
    return numba.int64(numba.int64), lambda context, builder, _, bits: builder.cttz(
        bits[0], context.get_constant(numba.boolean, False)
    )


# Single processor instructions, for kernels only: how many bits are set, and the index of the lowest.
count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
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
    count_bits: lambda bits: (bits & _WORD).bit_count(),
    lowest_bit: lambda bits: (bits & -bits).bit_length() - 1 if bits else 64,
    as_int: interpreted.wrapped,
    as_bool: bool,
    # Python has its own, which rounds differently from the C library's.
    math.lgamma: ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(c_helpers["lgamma"]),
    as_unsigned: lambda bits: bits & _WORD,
}
