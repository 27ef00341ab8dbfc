"""What numba needs to be told in order to compile kernels. Importing it takes a third of a second."""

import logging
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.core.registry import CPUDispatcher
from numba.extending import lower_builtin, type_callable, typeof_impl

from bot.support.compiling import background_compile, interpreted
from bot.support.compiling.compile_cache import KernelCache
from bot.support.language import _

_RECHECK_SECONDS = 1


def dispatcher_for(function: Callable[..., Any]) -> Any:
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = KernelCache(function)
    compiled._compile_for_args, compiled.next_check = partial(_code_for, compiled), 0.0
    return compiled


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


def _teach(function: Callable[[int], int], instruction: Callable[[Any, Any, Any], Any]) -> None:
    type_callable(function)(lambda _context: lambda bits: numba.int64(numba.int64))
    lower_builtin(function, numba.int64)(
        lambda context, builder, _, bits: instruction(context, builder, *bits)
    )


_teach(interpreted.count_bits, lambda _, builder, bits: builder.ctpop(bits))
_teach(
    interpreted.lowest_bit,
    lambda context, builder, bits: builder.cttz(bits, context.get_constant(numba.boolean, False)),
)

# Numba would work out a large record's type anew for each kernel that it loads.
_record_type = cache(numba.from_dtype)
typeof_impl.register(np.record)(lambda record, _: _record_type(record.dtype))
