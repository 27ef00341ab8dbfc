"""A picture that has been turned a little, as a scan or a photo of a screen is."""

import cmath
from typing import NamedTuple

import cv2
import numpy as np

from bot.support.geometry import Box, CellMap
from bot.support.images import Pixels
from bot.vision.grid.lattice import Floats
from bot.vision.grid.periods import RUN, Patch, upright_edges

MAX_TILT = 4  # degrees
_SLOPES = np.tan(np.radians(np.linspace(-MAX_TILT, MAX_TILT, 401)))
_REACH = 256  # pixels from the patch's middle; more only cost time
_WAVES = 6  # the strongest along a row speak for its lines
_SHARPER = 1.05  # a tilt is believed if it makes the lines this much sharper


class Tilt(NamedTuple):
    centre: complex
    radians: float

    def straighten(self, image: Pixels) -> Pixels:
        turn = cv2.getRotationMatrix2D((self.centre.real, self.centre.imag), np.degrees(self.radians), 1)
        size = image.shape[1::-1]
        return np.asarray(cv2.warpAffine(image, turn, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE))

    def put_back(self, cells: CellMap) -> CellMap:
        """From the straightened picture to the one that was given."""
        return cells.turned(cmath.rect(1, self.radians), self.centre)


def tilt_of(patch: Patch) -> Tilt | None:
    """None if its lines are upright."""
    crop = patch.grey[patch.box.intersection(Box(*patch.box.centre, 0, 0).grown(_REACH)).slices]
    sharpness = _sharpness(crop, patch.lag) + _sharpness(crop.T.copy(), patch.lag_down)[::-1]
    if sharpness.max() <= _SHARPER * sharpness[len(_SLOPES) // 2]:
        return None
    return Tilt(patch.shrink * complex(*patch.box.centre), float(np.arctan(_SLOPES[sharpness.argmax()])))


def _sharpness(grey: Pixels, pitch: int) -> Floats:
    """For each of _SLOPES, how well the rows' edges add up along lines that lean by so much.

    A lean turns each wave's phase steadily from row to row, which a second transform finds.
    """
    edges = upright_edges(grey)
    waves, frequencies = np.fft.rfft(edges, axis=1), np.fft.rfftfreq(edges.shape[1])
    harmonic = frequencies * pitch
    strength = np.abs(waves).sum(axis=0) * ((harmonic > 0.8) & (harmonic < 4.5))
    strongest = np.argsort(strength)[-_WAVES:]
    turns = np.fft.fftshift(np.fft.fftfreq(8 << len(edges).bit_length(), RUN))
    sums = np.fft.fftshift(np.abs(np.fft.fft(waves[:, strongest], len(turns), axis=0)) ** 2, axes=0)
    each = [np.interp(_SLOPES * frequencies[wave], turns, sums[:, n]) for n, wave in enumerate(strongest)]
    return np.asarray(np.sum(each, axis=0), np.float32)
