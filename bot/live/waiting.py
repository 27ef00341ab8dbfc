"""Waiting for the screen without a fixed sleep."""

from collections.abc import Callable, Iterator
from time import perf_counter

Pause = Callable[[float], None]  # `time.sleep`, or one that can be stopped
Tell = Callable[[str], None]  # gives the user a notice

_PAUSE_SHARE = 0.1
_LONGEST_PAUSE = 0.02


def polls(pause: Pause, limit: float = float("inf")) -> Iterator[float]:
    """Yield the seconds waited so far: at once, then ever less often, and a last time past `limit`.

    Each pause is a small share of the wait so far: a quick game is not held up, and a slow one costs no CPU.
    """
    began = perf_counter()
    while (waited := perf_counter() - began) < limit:
        yield waited
        pause(min((perf_counter() - began) * _PAUSE_SHARE, _LONGEST_PAUSE))
    yield waited
