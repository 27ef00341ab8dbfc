"""Which cells of a board differ from covered ones, since when, and in which look."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.position import Mask
from bot.board.rules import Cell
from bot.live.changed_cells import NUMBER_SECONDS
from bot.live.looks import INSIDE, UNMET, Looks
from bot.support.images import Pixels
from bot.vision.grid.lattice import TILE, Indices, Lattice

NOISE, _STIR = 6, 14  # levels: of a cell that is the same, and of one that stands still
_CHANGED_INSIDE, _CHANGED_RIM = 0.02, 0.2  # shares of the pixels
_SLIP = 2  # pixels of a tile
_SHAKEN_SECONDS, _FOREIGN = 0.3, 40  # and the levels by which such a cell must differ from a covered one


class CellStates(NamedTuple):
    """An entry for each cell."""

    changed: Mask
    looks: Indices
    ages: NDArray[np.float64]  # seconds for which it has looked so
    shaken: Mask  # only its colour has stood still, so its look may hold bits of others
    pointed: Mask  # the pointer was on it as it changed


class CellTracker:
    """`fresh` has each cell's picture while it is covered. Arrays inside are flat, in reading order."""

    def __init__(self, lattice: Lattice, fresh: Pixels) -> None:
        self._lattice, self._fresh = lattice, fresh
        self._pictures = fresh.copy()  # as last looked at
        self._standing = fresh.copy()  # as at `_since`, from which a slow fade creeps away
        self._fresh_colours = fresh[INSIDE].mean(axis=(1, 2))
        self._colours = self._fresh_colours.copy()  # as at `_coloured_since`
        self._since, self._coloured_since, self._changed_since = np.zeros((3, lattice.cells))
        self._look_of, self._shaken_look = np.full((2, lattice.cells), UNMET, np.intp)
        self._changed, self._inside, self._rim, self._pointed = np.zeros((4, lattice.cells), np.bool_)
        self._has_stood, self._lit = np.zeros((2, lattice.cells), np.bool_)
        self._visits = np.zeros(lattice.shape)  # when the pointer was last on each
        self._sides = np.zeros((4, lattice.cells), np.bool_)  # top, bottom, left and right

    @property
    def changed_since(self) -> NDArray[np.float64]:
        return self._changed_since.reshape(self._lattice.shape)

    @property
    def changed_inside(self) -> Mask:
        return self._inside.reshape(self._lattice.shape)

    def forget_looks(self) -> None:
        self._look_of[:] = self._shaken_look[:] = UNMET

    def take_as_still(self) -> None:
        self._since[:] = 0

    def see(
        self, pixels: Pixels, now: float, looks: Looks, pointer: Cell | None, first_click: Mask, shaken: Mask
    ) -> CellStates:
        """Cells that may be `shaken` stand still as long as their colour does."""
        pictures, shape = self._lattice.tiles(pixels), self._lattice.shape
        if pointer:
            self._visits[pointer] = now
        self._lit &= now - self._visits.ravel() < NUMBER_SECONDS
        stirred = np.flatnonzero(_gaps(pictures, self._pictures).max(axis=(1, 2)) > NOISE)
        if len(stirred):
            moved = self._follow(stirred, pictures[stirred], now)
            self._pointed[moved] |= moved == (np.ravel_multi_index(pointer, shape) if pointer else -1)
            self._look_of[stirred] = looks.find(pictures[stirred])
            self._changed_since[moved[self._lit[moved]]], self._lit[moved] = now, False
        rim_opens = self._rim_opens(first_click) if looks.rim_opens is None else looks.rim_opens
        changed = self._inside | (self._rim & rim_opens)
        self._since[changed & ~self._changed] = self._changed_since[changed != self._changed] = now
        self._pointed &= changed
        self._changed, ages, coloured_for = changed, now - self._since, now - self._coloured_since
        is_shaken = changed & shaken.ravel() & (ages <= NUMBER_SECONDS) & (coloured_for > _SHAKEN_SECONDS)
        is_shaken &= np.abs(self._colours - self._fresh_colours).max(axis=1) > _FOREIGN
        is_still = changed & (ages > NUMBER_SECONDS)
        for known, due in (self._look_of, is_still), (self._shaken_look, is_shaken):
            if len(new := np.flatnonzero(due & (known == UNMET))):
                finer = self._lattice.flatten(pixels, 2 * TILE)[:, :, :3]
                finer = finer.reshape(shape[0], 2 * TILE, shape[1], 2 * TILE, 3)
                known[new] = looks.meet(pictures[new], finer[new // shape[1], :, new % shape[1]])
        self._note_lights(is_still, looks)
        look_of = np.where(is_shaken, self._shaken_look, np.where(changed, self._look_of, UNMET))
        ages = np.where(is_shaken, coloured_for, ages)
        states = changed, look_of, ages, is_shaken, self._pointed
        return CellStates._make(each.reshape(shape) for each in states)

    def _note_lights(self, is_still: Mask, looks: Looks) -> None:
        """A cell whose first look under the pointer is blank may only be lit, and begin to open later."""
        for cell in np.flatnonzero(is_still & ~self._has_stood & self._pointed & (self._look_of != UNMET)):
            look = looks[self._look_of[cell]]
            self._lit[cell] = look.tile is None and not look.is_inked
        self._has_stood = (self._has_stood | is_still) & self._changed

    def _follow(self, cells: Indices, pictures: Pixels, now: float) -> Indices:
        """Take the new pictures of these cells, and say which have moved."""
        is_moved = _gaps(pictures, self._standing[cells])[INSIDE].max(axis=(1, 2)) > _STIR
        self._pictures[cells] = pictures
        self._standing[cells[is_moved]], self._since[cells[is_moved]] = pictures[is_moved], now
        colours = pictures[INSIDE].mean(axis=(1, 2))
        is_new = np.abs(colours - self._colours[cells]).max(axis=1) > NOISE
        new = cells[is_new]
        self._colours[new], self._coloured_since[new], self._shaken_look[new] = colours[is_new], now, UNMET
        gaps, novel = (each(pictures, self._fresh[cells]) for each in (_gaps, _gaps_but_for_a_slip))
        inside = gaps[INSIDE]
        self._inside[cells] = (novel[INSIDE] > NOISE).mean(axis=(1, 2)) > _CHANGED_INSIDE
        on_rim = (gaps > _STIR).sum(axis=(1, 2)) - (inside > _STIR).sum(axis=(1, 2))
        has_slipped = (novel > _STIR).mean(axis=(1, 2)) < _CHANGED_RIM / 2
        self._rim[cells] = (on_rim > _CHANGED_RIM * (TILE**2 - inside[0].size)) & ~has_slipped
        sides = gaps[:, :4, 7:-7], gaps[:, -4:, 7:-7], gaps[:, 7:-7, :4], gaps[:, 7:-7, -4:]
        self._sides[:, cells] = [(side > _STIR).mean(axis=(1, 2)) > _CHANGED_RIM for side in sides]
        return np.asarray(cells[is_moved])

    def _rim_opens(self, first_click: Mask) -> bool:
        """Whether a changed rim opens a cell, as where a bevel goes, or is only a neighbour's outline."""
        shape, inside = self._lattice.shape, self.changed_inside
        by_rim = self._rim.reshape(shape) & ~inside
        if not (by_rim.any() and inside.any()):
            return False
        padded = np.pad(inside, 1)
        facing = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
        of_its_own = (self._sides.reshape(4, *shape) & ~np.array(facing)).any(axis=0)
        return bool((by_rim & (of_its_own | first_click)).any())


def covered_pictures(cells: Pixels, shape: tuple[int, int], covered: Mask | None) -> Pixels:
    """Each cell as it looks while covered: as the nearest that is, of its own colour on a chequered board."""
    if covered is not None:
        rows, cols = np.indices(shape).reshape(2, -1, 1)
        other_rows, other_cols = np.nonzero(covered)
        steps = np.abs(rows - other_rows) + np.abs(cols - other_cols)
        cells = cells[np.flatnonzero(covered)[(steps + covered.size * (steps % 2)).argmin(axis=1)]]
    # The cell under the pointer may be lit, and takes the picture of the next but one.
    twins = np.arange(len(cells)) + np.where(np.arange(len(cells)) % shape[1] < 2, 2, -2)
    colours = cells[INSIDE].mean(axis=(1, 2))
    gaps = np.abs(colours - colours[twins]).max(axis=1)
    odd = np.abs(colours - np.median(colours, axis=0)).max(axis=1)
    lit = int((odd * (gaps > gaps.max() / 2)).argmax())
    if gaps[lit] > NOISE / 2 + 2 * np.quantile(gaps, 0.9):
        cells[lit] = cells[twins[lit]]
    return cells


def _gaps_but_for_a_slip(these: Pixels, those: Pixels) -> Pixels:
    """A zoomed page rounds its cells' sizes anew as they open, which moves their neighbours a little."""

    def beyond(ours: Pixels, theirs: Pixels) -> Pixels:
        rim = [(0, 0), (_SLIP, _SLIP), (0, 0), (0, 0)]
        column, near = (
            np.pad(theirs, rim, "edge").reshape(-1, TILE, 3),
            np.ones((2 * _SLIP + 1,) * 2, np.uint8),
        )
        low, high = (
            limit(column, near).reshape(len(ours), -1, TILE, 3)[:, _SLIP:-_SLIP]
            for limit in (cv2.erode, cv2.dilate)
        )
        return _gaps(ours, ours.clip(low, high))

    return np.maximum(beyond(these, those), beyond(those, these))


def _gaps(these: Pixels, those: Pixels) -> Pixels:
    """For each pixel of each cell, in the colour that differs most."""
    blue, green, red = cv2.split(cv2.absdiff(these.reshape(-1, TILE, 3), those.reshape(-1, TILE, 3)))
    return np.asarray(np.maximum(np.maximum(blue, green), red).reshape(-1, TILE, TILE))
