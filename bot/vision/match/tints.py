"""How a screen's colours stray from a skin's: night lights warm them, and HDR washes them out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bot.vision.grid.lattice import Floats

_DARK = 24  # a channel darker than this tells nothing about a gain
_SLIGHT = 0.04
# What is unremarkable in each direction, as a logarithm. Screens are often warmed, but seldom cooled.
_BRIGHTER, _WARMER, _COOLER, _GREENER = 0.35, 0.8, 0.18, 0.13
_GREEN_SHARE = 0.42  # a night light takes this much from green as it does from blue


class Tone(NamedTuple):
    """A curve on every channel alike: a gamma, and then a share `wash` of the way to white."""

    gamma: float = 1.0
    wash: float = 0.0
    oddness: float = 0.0

    def apply(self, colours: ArrayLike) -> Floats:
        curved = (np.asarray(colours, np.float32) / 255) ** self.gamma
        return np.asarray(255 * (curved * (1 - self.wash) + self.wash), np.float32)


TONES = Tone(), Tone(gamma=0.8, oddness=0.25), Tone(gamma=1.25, oddness=0.25), Tone(wash=0.28, oddness=0.5)


class Tint(NamedTuple):
    """A tone, and then a gain on each of blue, green and red."""

    gains: Floats = np.ones(3, np.float32)
    tone: Tone = TONES[0]

    def apply(self, colours: ArrayLike) -> Floats:
        return np.asarray(np.minimum(self.tone.apply(colours) * self.gains, 255), np.float32)

    def refitted(self, drawn: Floats, seen: Floats) -> "Tint":
        """With the gains that take most of the drawn colours, one a row, to those seen."""
        gains = np.sort(_gains(self.tone.apply(drawn), seen), axis=0)
        return Tint(gains[len(gains) // 2], self.tone)

    @property
    def is_slight(self) -> bool:
        return self.tone == TONES[0] and bool(np.abs(self.gains - 1).max() < _SLIGHT)

    @property
    def oddness(self) -> float:
        """The cost of believing in it."""
        return self.tone.oddness + float(_oddness(self.gains))


def likeliest_tints(drawn: Floats, seen: Floats, limit: float) -> list[Tint]:
    """Those less odd than `limit` that take one of the drawn colours to the one seen, the least odd first."""
    gains = _gains(np.stack([tone.apply(drawn) for tone in TONES]), seen)
    oddness = _oddness(gains) + [[tone.oddness] for tone in TONES]
    order = zip(*np.unravel_index(np.argsort(oddness, axis=None), oddness.shape), strict=True)
    return [Tint(gains[tone, colour], TONES[tone]) for tone, colour in order if oddness[tone, colour] < limit]


def _gains(drawn: Floats, seen: Floats) -> Floats:
    return np.where(drawn > _DARK, np.maximum(seen, 1) / np.maximum(drawn, 1), np.float32(1))


def _oddness(gains: Floats) -> Floats:
    blue, green, red = np.log(gains).T
    warmth = red - blue
    cast = warmth / np.where(warmth > 0, _WARMER, _COOLER)
    return np.asarray(
        (red / _BRIGHTER) ** 2 + cast**2 + ((red - green - _GREEN_SHARE * warmth) / _GREENER) ** 2
    ).T
