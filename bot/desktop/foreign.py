"""Binds a C library's functions from a table of their signatures."""

from collections.abc import Mapping
from ctypes import CDLL
from typing import Any

Signatures = Mapping[str, tuple[Any, ...]]  # name: (result type, *argument types)


def bind(library: CDLL, signatures: Signatures) -> CDLL:
    """A function that this version of the library lacks is left out; ask with `hasattr`."""
    for name, (result, *arguments) in signatures.items():
        if function := getattr(library, name, None):
            function.restype, function.argtypes = result, arguments
    return library
