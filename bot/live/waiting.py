"""Waiting for the screen without a fixed sleep."""

from collections.abc import Callable, Iterator
from time import perf_counter

Pause = Callable[[float], None]  # `time.sleep`, or one that can be stopped

_PAUSE_SHARE = 0.1
_LONGEST_PAUSE = 0.02


def polls(pause: Pause, limit: float) -> Iterator[float]:
    """Yield the seconds waited so far: at once, then ever less often, and a last time past `limit`."""
    began = perf_counter()
    while (waited := perf_counter() - began) < limit:
        yield waited
        pause(rest_after(perf_counter() - began))
    yield waited


def rest_after(waited: float) -> float:
    """A small share of the wait so far: a quick game is not held up, and a slow one costs no CPU."""
    return min(waited * _PAUSE_SHARE, _LONGEST_PAUSE)
