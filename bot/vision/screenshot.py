"""Reading one picture. Unlike a screen it may be cropped, turned, grey or of an unknown look."""

from contextlib import suppress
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
from bot.vision.check.consistency import FEWEST_KIN
from bot.vision.check.edges import has_usual_size
from bot.vision.check.wholeness import hidden_cells
from bot.vision.finder import Sighting, no_board, readers, sight_boards
from bot.vision.grid.lattice import TILE
from bot.vision.grid.lines import Grid, lined_cells
from bot.vision.grid.periods import periodic_patches
from bot.vision.grid.tilt import tilt_of
from bot.vision.match.features import LUMA, describe
from bot.vision.match.fitting import Fit
from bot.vision.match.templates import MATCH
from bot.vision.reader import BoardReader
from bot.vision.reading import NoBoardError, ObscuredError, Reading, VisionError
from bot.vision.skins import Skin, all_skins
from bot.vision.unknown.board import UNKNOWN_SKIN, fit_unknown
from bot.vision.unknown.labelling import DIGITS
from bot.vision.unknown.second_look import with_second_look
from bot.vision.window.counter import Ink, with_any_counter

_COLOURLESS = 6  # levels between a pixel's channels
_MOST_ENLARGED = 1920 * 1200  # pixels
_LEGIBLE = 4  # pixels of a digit's height; in fewer a 3 passes for a 2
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
    try:
        return _read(image, mines, whole)
    except NoBoardError:
        # Cells too small for the search show once they are enlarged.
        if image.shape[0] * image.shape[1] <= _MOST_ENLARGED:
            with suppress(VisionError):
                reading = _read(
                    np.asarray(cv2.resize(image, None, None, 2, 2, cv2.INTER_CUBIC)), mines, whole, 2
                )
                if reading.grid.width < 2 * TILE * reading.position.width:  # larger ones have had their try
                    return replace(reading, cells=reading.cells.turned(0.5))
        raise


def _read(image: Pixels, mines: int | None, whole: bool, zoom: int = 1) -> Reading:
    patches = periodic_patches(image)
    if tilt := tilt_of(patches[0]) if patches else None:
        image = tilt.straighten(image)
        patches = periodic_patches(image)
    skins = list(map(_grey_skin, all_skins())) if _is_grey(image) else all_skins()
    sightings = _with_the_model(image, *sight_boards(image, patches, skins, main_only=True))
    board = readers(image, sightings, whole or mines is not None)[0]
    reading = board.read(image[board.area.slices], mines)
    if board.skin.name == UNKNOWN_SKIN and _digit_height(image, board, reading) < zoom * _LEGIBLE:
        raise no_board([])
    if not board.skin.counter:
        reading = with_any_counter(reading, image, board.lattice)
    return replace(reading, cells=tilt.put_back(reading.cells)) if tilt else reading


def _digit_height(image: Pixels, board: BoardReader, reading: Reading) -> float:
    """In pixels."""
    if not len(digits := np.flatnonzero(np.isin(reading.position.tiles, DIGITS))[:_FEW_DOUBTS]):
        return np.inf
    spread = np.median(describe(board.lattice.tiles(image, digits)).size)
    return float(12**0.5 * spread * board.lattice.y.pitch / TILE)


def _with_the_model(image: Pixels, known: list[Sighting], unread: list[Grid]) -> list[Sighting]:
    """The boards that skins have read, checked; or the model's own board, if that is far better."""
    rivals = [(each, _doubts(image, each)) for each in known]
    if any(_is_trusted(*rival) for rival in rivals):
        return [_checked(image, *rival) for rival in rivals]
    # A skin may fit a stranger's blank cells, or only a part of its board.
    grids = [*(Grid(each.fit.lattice, each.fit.lined) for each in known), *unread]
    fit = fit_unknown(image, grids, fresh_too=not known)
    for skin in (each.fit.skin for each in known if each.fit.counter):
        # Lamps or a plate show whose game it is, but any game may label a number.
        style = skin.counter
        if fit and style and style.ink is not Ink.LABELLED and (counter := style.find(image, fit.lattice)):
            fit = fit._replace(skin=skin, counter=counter)
    own = fit and Sighting.of(image, fit)
    rivals = [(each, doubts) for each, doubts in rivals if each.obstacle or not _is_wrong_skin(each, doubts)]
    if own and all(not own.obstacle and _is_better(image, own, *rival) for rival in rivals):
        return [own]
    if not rivals:
        raise no_board(grids)
    return [_checked(image, *rival) for rival in rivals]


def _is_trusted(sighting: Sighting, doubts: Mask) -> bool:
    """A flat skin resembles many games, so with digits of another font it must leave no doubt."""
    fit = sighting.fit
    digits = fit.costs.min(axis=2)[np.isin(fit.costs.argmin(axis=2), DIGITS) & ~fit.unmatched]
    is_its_game = fit.counter or not len(digits) or np.median(digits) < MATCH / 3
    is_clear = doubts.mean() <= (_MANY_DOUBTS if is_its_game else 0)
    return bool(is_clear and not sighting.obstacle and not _may_be_a_corner(fit))


def _may_be_a_corner(fit: Fit) -> bool:
    """Of a stranger's board, whose covered cells are like the skin's."""
    digits = np.isin(fit.costs.argmin(axis=2), DIGITS) & ~fit.unmatched
    return bool(digits.sum() < FEWEST_KIN and not has_usual_size(fit))


def _checked(image: Pixels, sighting: Sighting, doubts: Mask) -> Sighting:
    fit = sighting.fit if sighting.obstacle else with_second_look(image, sighting.fit, doubts)
    return sighting if fit is sighting.fit else Sighting.of(image, fit)


def _doubts(image: Pixels, sighting: Sighting) -> Mask:
    doubts = sighting.fit.unmatched
    if not sighting.obstacle:
        board = BoardReader(image, sighting.fit, sighting.closed_sides(whole=False))
        try:
            for cell in board.read(image[board.area.slices]).doubtful:
                doubts[cell] = True
        except ObscuredError:
            doubts[:] = True
    return np.asarray(doubts)


def _is_better(image: Pixels, own: Sighting, rival: Sighting, theirs: Mask) -> bool:
    """Whether the model's board beats a skin's. A skin that reads the digits is not lightly dropped."""
    ours, lattice = _doubts(image, own), own.fit.lattice
    reads_digits = np.isin(rival.fit.costs.argmin(axis=2), DIGITS)[~theirs].any()
    if rival.obstacle and reads_digits:
        grey = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)
        if (rival.fit.counter or ours.any()) and hidden_cells(~lined_cells(grey, lattice, lattice)).any():
            return False  # a plain window can pass for the zeros of a game without lines
        if theirs.mean() < _MANY_DOUBTS:
            return bool(ours.size >= theirs.size and ours.sum() <= theirs.sum())
    if _may_be_a_corner(rival.fit) and lattice.box.contains(rival.fit.lattice.box.centre):
        if ours.size >= 2 * theirs.size:
            return True
        if ours.size == theirs.size and not theirs.any():
            return False
    return bool(ours.size >= theirs.size and (2 if reads_digits else 1) * ours.mean() <= theirs.mean())


def _is_wrong_skin(sighting: Sighting, doubts: Mask) -> bool:
    """Whether the doubts are about cells that do match the skin, which no mark or box would explain."""
    opened = ~sighting.fit.unmatched & (sighting.fit.costs.argmin(axis=2) < Tile.COVERED)
    return bool(doubts[opened].sum() > max(_FEW_DOUBTS, _MOST_DOUBTED * opened.sum()))


def _is_grey(image: Pixels) -> bool:
    blue, green, red = cv2.split(np.ascontiguousarray(image[::3, ::3]))
    return bool(max(cv2.absdiff(blue, green).max(), cv2.absdiff(red, green).max()) < _COLOURLESS)


@lru_cache(maxsize=128)
def _grey_skin(skin: Skin) -> Skin:
    """Without its colours it fits many games, whose labelled numbers may count anything."""
    pictures = (skin.pictures @ LUMA).round().astype(np.uint8)[..., None].repeat(3, axis=3)
    is_labelled = skin.counter and skin.counter.ink is Ink.LABELLED
    return replace(skin, pictures=pictures, counter=None if is_labelled else skin.counter)
