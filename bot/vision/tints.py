"""How a screen's colours stray from a skin's: night lights warm them, and HDR washes them out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bot.vision.lattice import Floats

WASHES = 0.0, 0.28, -0.2
_DARK = 24  # a channel darker than this tells nothing about a gain
_SLIGHT = 0.04
# What is unremarkable in each direction, as a logarithm. Screens are often warmed, but seldom cooled.
_BRIGHTER, _WARMER, _COOLER, _GREENER, _WASHED = 0.35, 0.8, 0.18, 0.13, 0.4
_GREEN_SHARE = 0.42  # a night light takes this much from green as it does from blue


class Tint(NamedTuple):
    """Colours move a share `wash` of the way to white, and then blue, green and red are multiplied."""

    gains: Floats = np.ones(3, np.float32)
    wash: float = 0.0

    @classmethod
    def between(cls, drawn: Floats, seen: Floats, wash: float) -> "Tint":
        """The tint with this wash that takes most of the drawn colours, one a row, to those seen."""
        washed = cls(wash=wash).apply(drawn)
        ratios = np.sort(np.where(washed > _DARK, seen.clip(min=1) / washed.clip(min=1), 1), axis=0)
        return cls(ratios[len(ratios) // 2].astype(np.float32), wash)

    def apply(self, colours: ArrayLike) -> Floats:
        washed = np.asarray(colours, np.float32) * (1 - self.wash) + 255 * self.wash
        return np.asarray((washed * self.gains).clip(0, 255), np.float32)

    @property
    def is_slight(self) -> bool:
        return not self.wash and bool(np.abs(self.gains - 1).max() < _SLIGHT)

    @property
    def oddness(self) -> float:
        """The cost of believing in it."""
        blue, green, red = np.log(self.gains).tolist()
        warmth = red - blue
        strays = (
            red / _BRIGHTER,
            warmth / (_WARMER if warmth > 0 else _COOLER),
            (red - green - _GREEN_SHARE * warmth) / _GREENER,
            self.wash / _WASHED,
        )
        return float(sum(stray**2 for stray in strays))
