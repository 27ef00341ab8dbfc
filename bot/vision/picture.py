"""Reading a still picture. Unlike a game on screen it may be cropped, turned, drawn on or of an unknown look,
and there is no next frame to wait for."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from bot.images import Pixels
from bot.vision.finder import Sighting, no_board, readers, sight_boards
from bot.vision.grid.periods import periodic_patches
from bot.vision.grid.tilt import straightened
from bot.vision.match.features import LUMA
from bot.vision.reader import BoardReader
from bot.vision.skins import Skin, all_skins
from bot.vision.unknown.board import fit_unknown

_COLOURLESS = 6  # levels between a pixel's channels


def board_in(image: Pixels, whole: bool) -> tuple[BoardReader, Pixels]:
    """The picture's main board, and the pixels to read it from. `whole` closes every side."""
    patches = periodic_patches(image)
    if patches and (upright := straightened(image, patches[0])) is not None:
        image, patches = upright, periodic_patches(upright)
    skins = list(map(_grey_skin, all_skins())) if _is_grey(image) else all_skins()
    sightings, unread = sight_boards(image, patches, skins, still=True)
    if not sightings:
        if not (fit := fit_unknown(image, unread)):
            raise no_board(unread)
        sightings = [Sighting.of(image, fit)]
    board = readers(image, sightings, whole)[0]
    return board, image[board.area.slices]


def _is_grey(image: Pixels) -> bool:
    blue, green, red = cv2.split(np.ascontiguousarray(image[::3, ::3]))
    return bool(max(cv2.absdiff(blue, green).max(), cv2.absdiff(red, green).max()) < _COLOURLESS)


@lru_cache(maxsize=128)
def _grey_skin(skin: Skin) -> Skin:
    return replace(
        skin, pictures=(skin.pictures @ LUMA).round().astype(np.uint8)[..., None].repeat(3, axis=3)
    )
