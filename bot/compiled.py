"""How the project uses numba: kernels, and the records that they work on.

A *kernel* is a function that numba compiles to machine code on first use. It is ordinary Python,
limited to numbers, arrays and records, and nothing checks its indexes.

A *record* is a block of memory with named fields, like a C struct. Its arrays have a fixed
capacity, so kernels never allocate, and passing one costs a single pointer. Memory that is never
touched is never paid for, which lets the capacities be generous.
"""

import logging
import threading
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import event
from numba.extending import intrinsic

from bot.compile_cache import KernelCache
from bot.language import _

Function = TypeVar("Function", bound=Callable[..., Any])
Array = np.ndarray[Any, np.dtype[Any]]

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


def _dtype_of(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        _, item, *shape = get_args(hint)
        return np.dtype((_dtype_of(item), tuple(shape)))
    return hint.dtype if issubclass(hint, Record) else np.dtype(np.int64 if hint is int else hint)


def kernel(function: Function) -> Function:
    """Compile `function` on first use, and keep the result in the user's cache folder."""
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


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


@kernel
def scramble(bits: int) -> int:
    """A well-mixed 64-bit hash (the finaliser of SplitMix64)."""
    mixed = np.uint64(bits) + np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return as_int(mixed ^ (mixed >> np.uint64(31)))
