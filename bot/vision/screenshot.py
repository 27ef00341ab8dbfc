"""Reading one picture. Unlike a screen it may be cropped, turned, grey or of an unknown look."""

from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from os import PathLike
from pathlib import Path

import cv2
import numpy as np

from bot.board.position import Mask, Tile
from bot.support.errors import BadInputError
from bot.support.images import Pixels, as_bgr, load_image
from bot.support.language import _
from bot.vision.finder import Sighting, no_board, readers, sight_boards
from bot.vision.grid.lines import Grid
from bot.vision.grid.periods import periodic_patches
from bot.vision.grid.tilt import tilt_of
from bot.vision.match.features import LUMA
from bot.vision.match.templates import MATCH
from bot.vision.reader import BoardReader
from bot.vision.reading import ObscuredError, Reading
from bot.vision.skins import Skin, all_skins
from bot.vision.unknown.board import fit_unknown
from bot.vision.window.counter import with_any_counter

_COLOURLESS = 6  # levels between a pixel's channels
_MANY_DOUBTS = 0.1  # of the cells
_FEW_DOUBTS, _MOST_DOUBTED = 10, 0.35  # opened cells, and their share


def read_screenshot(
    source: str | PathLike[str] | Pixels, mines: int | None = None, whole: bool = False
) -> Reading:
    """Read the board in a picture file or a BGR array; the largest, if there are several.

    The mine total is `mines` if given, else the counter plus the flags, else that of the standard level
    of this size, else None. A side is open unless its edge is seen, or `whole` or `mines` says that this is
    the whole board. Raises a VisionError if there is no board in view.
    """
    if not isinstance(mines, Integral | None):
        raise BadInputError(
            _("{mines!r} is no mine total. Give a whole number, or None.").format(mines=mines)
        )
    image = load_image(Path(source)) if isinstance(source, str | PathLike) else as_bgr(source)
    patches = periodic_patches(image)
    if tilt := tilt_of(patches[0]) if patches else None:
        image = tilt.straighten(image)
        patches = periodic_patches(image)
    skins = list(map(_grey_skin, all_skins())) if _is_grey(image) else all_skins()
    sightings, unread = sight_boards(image, patches, skins, main_only=True)
    if all(_doubts(image, each).mean() >= _MANY_DOUBTS for each in sightings):
        sightings = _without_a_skin(image, sightings, unread)
    board = readers(image, sightings, whole or mines is not None)[0]
    reading = board.read(image[board.area.slices], mines)
    if not board.skin.counter:
        reading = with_any_counter(reading, image, board.lattice)
    return replace(reading, cells=tilt.put_back(reading.cells)) if tilt else reading


def _without_a_skin(image: Pixels, known: list[Sighting], unread: list[Grid]) -> list[Sighting]:
    """The board read as an unknown look, if that is far better: a skin may fit a stranger's blank cells."""
    grids = [*(Grid(each.fit.lattice, each.fit.lined) for each in known), *unread]
    fit = fit_unknown(image, grids)
    own = fit and Sighting.of(image, fit)
    # Where no skin says how the cells look, a part that was not understood is no sign of a dialog.
    if own and not isinstance(own.obstacle, ObscuredError):
        ours, others = _doubts(image, own), [_doubts(image, each) for each in known]
        if all(ours.size >= theirs.size and 4 * ours.mean() <= theirs.mean() for theirs in others):
            return [own]
    if sound := [each for each in known if each.obstacle or not _is_wrong_skin(image, each)]:
        return sound
    raise no_board(grids)


def _doubts(image: Pixels, sighting: Sighting) -> Mask:
    doubts = sighting.fit.costs.min(axis=2) >= MATCH
    if not sighting.obstacle:
        board = BoardReader(image, sighting.fit, sighting.closed_sides(whole=False))
        try:
            for cell in board.read(image[board.area.slices]).doubtful:
                doubts[cell] = True
        except ObscuredError:
            doubts[:] = True
    return np.asarray(doubts)


def _is_wrong_skin(image: Pixels, sighting: Sighting) -> bool:
    """Whether the doubts are about cells that do match the skin, which no mark or box would explain."""
    costs = sighting.fit.costs
    opened = (costs.min(axis=2) < MATCH) & (costs.argmin(axis=2) < Tile.COVERED)
    return bool(_doubts(image, sighting)[opened].sum() > max(_FEW_DOUBTS, _MOST_DOUBTED * opened.sum()))


def _is_grey(image: Pixels) -> bool:
    blue, green, red = cv2.split(np.ascontiguousarray(image[::3, ::3]))
    return bool(max(cv2.absdiff(blue, green).max(), cv2.absdiff(red, green).max()) < _COLOURLESS)


@lru_cache(maxsize=128)
def _grey_skin(skin: Skin) -> Skin:
    return replace(
        skin, pictures=(skin.pictures @ LUMA).round().astype(np.uint8)[..., None].repeat(3, axis=3)
    )
