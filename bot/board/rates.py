"""A share of games with its confidence interval."""

from math import sqrt
from typing import NamedTuple

from bot.support.language import _

Z_95 = 1.959963984540054


class Rate(NamedTuple):
    """`hits` out of `trials`.

    >>> print(Rate(41, 100))
    41.00% (31.87 to 50.80)
    """

    hits: int
    trials: int

    @property
    def value(self) -> float | None:
        return self.hits / self.trials if self.trials else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. scipy has it too, but importing scipy.stats costs half a second."""
        if not self.trials:
            return 0.0, 1.0
        centre = self.hits + Z_95**2 / 2
        spread = Z_95 * sqrt(self.hits * (self.trials - self.hits) / self.trials + Z_95**2 / 4)
        scale = self.trials + Z_95**2
        low = (centre - spread) / scale if self.hits else 0.0
        high = (centre + spread) / scale if self.hits < self.trials else 1.0
        return low, high

    def __str__(self) -> str:
        low, high = self.interval
        text = _("{rate:.2%} ({low:.2f} to {high:.2f})")
        return "-" if self.value is None else text.format(rate=self.value, low=100 * low, high=100 * high)
