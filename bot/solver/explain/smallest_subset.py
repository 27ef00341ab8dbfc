"""Cuts a list down to the few items that matter."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def fewest(
    items: Sequence[Item], suffice: Callable[[list[Item]], bool], give_up: Callable[[], bool]
) -> list[Item]:
    """Drop ever shorter runs of `items` for as long as the rest still suffice.

    After `give_up` the result still suffices, but is longer than it need be.

    >>> fewest(range(100), lambda kept: {7, 42} <= set(kept), give_up=lambda: False)
    [7, 42]
    """
    kept, run = list(items), len(items)
    while run:
        start = 0
        while start < len(kept) and not give_up():
            rest = kept[:start] + kept[start + run :]
            if suffice(rest):
                kept = rest
            else:
                start += run
        run //= 2
    return kept
