"""Runs a kernel's own source as plain Python, to the same result, while it is not compiled yet.

Numpy's scalars are slow, and keep their narrow types where numba widens them. So a kernel gets views of
the same memory that give Python's numbers, and the few operations that differ are replaced.
"""

import ast
import ctypes
import marshal
import math
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from bot.support.compiling.cache_folders import module_folder
from bot.support.errors import SweepbotError
from bot.support.paths import write_file

_WORD, _SIGN = (1 << 64) - 1, 1 << 63

STAND_INS: dict[Any, Callable[..., Any]] = {}  # for what kernels call that Python would do differently
NUMPY_RECORDS: set[np.dtype[Any]] = set()  # those whose arrays stay numpy's


class TooSlowError(Exception):
    """The deadline has passed. The kernel's records are left half written."""


class _Limit(threading.local):
    deadline = math.inf  # by `time.thread_time`


limit = _Limit()


def run(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call the function that a kernel was made from."""
    return _translated(function)(*map(_plain, arguments))


def wrapped(number: Any) -> int:
    """As a signed 64-bit integer."""
    return (int(number) + _SIGN & _WORD) - _SIGN


def count_bits(bits: int) -> int:
    """How many are set. Compiled, this and `lowest_bit` are single processor instructions."""
    return (bits & _WORD).bit_count()


def lowest_bit(bits: int) -> int:
    """The index of the lowest that is set."""
    return (bits & -bits).bit_length() - 1 if bits else 64


def _plain(value: Any) -> Any:
    if isinstance(value, np.void):
        return _outer_view(value.dtype, np.frombuffer(value.data, np.uint8).ctypes.data)
    if isinstance(value, np.ndarray):
        return _numbers(value)
    return value.item() if isinstance(value, np.generic) else value


def _numbers(array: Any) -> Any:
    return memoryview(array) if array.ndim == 1 else _Grid(array)


class _Grid:
    """An array of several dimensions, since a memoryview has no rows."""

    def __init__(self, array: Any) -> None:
        self._array, self._items, self.shape = array, memoryview(array), array.shape

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index] if type(index) is tuple else _numbers(self._array[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        self._items[index] = value


class _Records(dict[Any, Any]):
    """An array of records, each of which gets its view on first use."""

    def __init__(self, array: Any) -> None:
        self._view, self._address = _view_type(array.dtype), array.ctypes.data
        self.shape, self._strides = array.shape, array.strides

    def __missing__(self, index: Any) -> Any:
        places = index if type(index) is tuple else (index,)
        address = self._address
        for place, length, stride in zip(places, self.shape, self._strides, strict=True):
            address += range(length)[place] * stride
        self[index] = view = self._view.from_address(address)
        return view


@lru_cache(maxsize=32)
def _outer_view(dtype: np.dtype[Any], address: int) -> Any:
    """A view holds only addresses, so it suits any record of its type that comes to lie there."""
    return _view_type(dtype).from_address(address)


@cache
def _view_type(dtype: Any) -> Any:
    fields, parts, end = list[tuple[str, Any]](), {}, 0
    for name in dtype.names:
        kind, offset = dtype.fields[name]
        if kind.names or kind.shape:
            parts[name] = cached_property(_part_getter(kind, offset, dtype in NUMPY_RECORDS))
        else:
            fields += (f"_{name}", ctypes.c_char * (offset - end)), (name, np.ctypeslib.as_ctypes_type(kind))
            end = offset + kind.itemsize
    return type("View", (ctypes.Structure,), {"_fields_": fields, **parts})


def _part_getter(kind: Any, offset: int, stays_numpy: bool) -> Callable[[Any], Any]:
    memory: Any = ctypes.c_char * kind.itemsize

    def part(record: Any) -> Any:
        address = ctypes.addressof(record) + offset
        if kind.names:
            return _view_type(kind).from_address(address)
        array = np.ndarray(kind.shape, kind.base, memory.from_address(address))
        return array if stays_numpy else _Records(array) if kind.base.names else _numbers(array)

    return part


def _slice(array: Any, start: int | None, stop: int | None, *row: int) -> Any:
    if type(array) is not _Records:
        return (array[row[0]] if row else array)[start:stop]
    return [array[(*row, place) if row else place] for place in range(array.shape[-1])[start:stop]]


def _divide(top: float, bottom: float) -> float:
    return top / bottom if bottom else top * math.copysign(math.inf, bottom)


def _floor_divide(top: int, bottom: int) -> int:
    return top // bottom if bottom else 0


def _power(base: float, exponent: int) -> float:
    """By squaring, which rounds as numba does."""
    if exponent < 0:
        return 1 / _power(base, -exponent)
    result: float = 1
    while exponent:
        result, base, exponent = result * base if exponent & 1 else result, base * base, exponent >> 1
    return result


def _never_raising(function: Callable[[float], float]) -> Callable[[float], float]:
    def total(number: float) -> float:
        try:
            return function(number)
        except (ValueError, OverflowError):
            with np.errstate(all="ignore"):
                return float(getattr(np, function.__name__)(number))

    return total


def _check_time() -> None:
    if time.thread_time() > limit.deadline:
        raise TooSlowError


STAND_INS.update({each: _never_raising(each) for each in (math.exp, math.log, math.log1p, math.sqrt)})
# Python's own rounds differently from the C library's, which numba calls.
_C_LIBRARY = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
STAND_INS[math.lgamma] = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(("lgamma", _C_LIBRARY))
_OPERATORS = {ast.Div: _divide, ast.FloorDiv: _floor_divide, ast.Pow: _power}
_HELPERS = {each.__name__: each for each in (*_OPERATORS.values(), _slice, _check_time, np.asarray)}


def _call(helper: Callable[..., Any], *arguments: ast.expr | None) -> ast.Call:
    given = [each or ast.Constant(None) for each in arguments]
    return ast.Call(ast.Name(helper.__name__, ast.Load()), given, [])


class _Translation(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.decorator_list, node.returns = [], None
        self.generic_visit(node)
        if any(isinstance(each, ast.For | ast.While) for each in ast.walk(node)):
            node.body.insert(0, ast.Expr(_call(_check_time)))
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        helper: Any = _OPERATORS.get(type(node.op))
        return _call(helper, node.left, node.right) if helper else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        *row, last = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if not isinstance(last, ast.Slice):
            return node
        if isinstance(node.ctx, ast.Store):
            return ast.Subscript(_call(np.asarray, node.value), node.slice, node.ctx)
        return _call(_slice, node.value, last.lower, last.upper, *row)


@cache
def _programs(module: str, file: str) -> dict[str, CodeType]:
    """For each function of a module, code that defines its translation. They are slow to make, so kept."""
    kept = module_folder(module) / f"{module_folder(__name__).name}.{sys.implementation.cache_tag}"
    programs: dict[str, CodeType] = {}
    with suppress(OSError, EOFError, ValueError, TypeError):
        return dict(marshal.loads(kept.read_bytes()))
    for each in ast.parse(Path(file).read_bytes()).body:
        if isinstance(each, ast.FunctionDef):
            tree = ast.fix_missing_locations(ast.Module([_Translation().visit(each)], []))
            programs[each.name] = compile(tree, file, "exec")
    with suppress(SweepbotError):
        write_file(kept, marshal.dumps(programs))
    return programs


@cache
def _translated(function: Callable[..., Any]) -> Callable[..., Any]:
    code = function.__code__
    names: dict[str, Any] = dict(_HELPERS)
    for name in code.co_names:
        if name in function.__globals__:
            names[name] = _global(function.__globals__[name], names, name)
    exec(_programs(function.__module__, code.co_filename)[function.__name__], names)
    translated: Callable[..., Any] = names[function.__name__]
    return translated


def _global(value: Any, names: dict[str, Any], name: str) -> Any:
    if value is range:  # under another name, `each_of`
        return lambda length: (slice(length),)
    if not callable(value):
        return _plain(value)
    if value in STAND_INS or not hasattr(value, "py_func"):
        return STAND_INS.get(value, value)

    def first_call(*arguments: Any) -> Any:
        names[name] = _translated(value.py_func)
        return names[name](*arguments)

    return first_call
