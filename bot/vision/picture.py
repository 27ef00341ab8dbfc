"""Reading a still picture. Unlike a game on screen it may be cropped, turned, drawn on or of an unknown look,
and there is no next frame to wait for."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from bot.images import Pixels
from bot.vision.finder import Sighting, no_board, readers, sight_boards
from bot.vision.grid.lines import Grid
from bot.vision.grid.periods import periodic_patches
from bot.vision.grid.tilt import straightened
from bot.vision.match.features import LUMA
from bot.vision.match.fitting import Fit
from bot.vision.match.templates import MATCH
from bot.vision.reader import BoardReader
from bot.vision.reading import ObscuredError
from bot.vision.skins import Skin, all_skins
from bot.vision.unknown.board import fit_unknown

_COLOURLESS = 6  # levels between a pixel's channels
_MANY_UNMATCHED = 0.1  # of the cells


def board_in(image: Pixels, whole: bool) -> tuple[BoardReader, Pixels]:
    """The picture's main board, and the pixels to read it from. `whole` closes every side."""
    patches = periodic_patches(image)
    if patches and (upright := straightened(image, patches[0])) is not None:
        image, patches = upright, periodic_patches(upright)
    skins = list(map(_grey_skin, all_skins())) if _is_grey(image) else all_skins()
    sightings, unread = sight_boards(image, patches, skins, still=True)
    if not sightings:
        fit = fit_unknown(image, unread)
        sightings = [Sighting.of(image, fit)] if fit else []
        # Where no skin says how the cells look, a part that was not understood is no sign of a dialog.
        if not sightings or isinstance(sightings[0].obstacle, ObscuredError):
            raise no_board(unread)
    elif len(sightings) == 1:
        sightings = [_better_as_unknown(image, sightings[0]) or sightings[0]]
    board = readers(image, sightings, whole)[0]
    return board, image[board.area.slices]


def _better_as_unknown(image: Pixels, known: Sighting) -> Sighting | None:
    """A skin may fit a stranger's blank cells and none of its digits."""
    lattice, unmatched = known.fit.lattice, _unmatched(known.fit)
    if unmatched < _MANY_UNMATCHED * lattice.cells:
        return None
    fit = fit_unknown(image, [Grid(lattice, known.fit.lined)])
    if not fit or fit.lattice.cells < lattice.cells or 4 * _unmatched(fit) > unmatched:
        return None
    return Sighting.of(image, fit)


def _unmatched(fit: Fit) -> int:
    return int(np.count_nonzero(fit.costs.min(axis=2) >= MATCH))


def _is_grey(image: Pixels) -> bool:
    blue, green, red = cv2.split(np.ascontiguousarray(image[::3, ::3]))
    return bool(max(cv2.absdiff(blue, green).max(), cv2.absdiff(red, green).max()) < _COLOURLESS)


@lru_cache(maxsize=128)
def _grey_skin(skin: Skin) -> Skin:
    return replace(
        skin, pictures=(skin.pictures @ LUMA).round().astype(np.uint8)[..., None].repeat(3, axis=3)
    )
