"""Reading a board of any look, by what has changed since it was fresh. It learns the looks as they come."""

from collections.abc import Callable, Collection
from functools import reduce
from time import perf_counter

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.position import LARGEST_NUMBER, Mask, Position, Tile, Tiles, cells_of, game_status
from bot.board.record import GameRecord, Result
from bot.board.rules import Cell, Status, standard_total
from bot.board.total import MineTotal
from bot.live.changed_cells import (
    MARK_SECONDS,
    NUMBER_SECONDS,
    ODD_SECONDS,
    SURPRISE_SECONDS,
    Changes,
    Meaning,
    meaning_of,
)
from bot.live.look_store import keep_looks, load_looks, look_file
from bot.live.looks import INSIDE, UNMET, face_of
from bot.live.page_counter import PageCounter
from bot.live.pop_ups import undimmed
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _
from bot.vision.grid.lattice import TILE, Floats, Lattice, bounds
from bot.vision.reading import ObscuredError, Reading
from bot.vision.skins import Skin
from bot.vision.unknown.board import UNKNOWN_SKIN
from bot.vision.window.surroundings import find_face

MOST_UNREAD = 3  # cells that can be played round

_GONE = _("The board is obscured, or has moved. Bring the game to the front.")
_NOISE, _STIR = 6, 14  # levels: of a cell that is the same, and of one that stands still
_CHANGED_INSIDE, _CHANGED_RIM = 0.02, 0.2  # shares of the pixels
_ASTRAY = 0.01  # of a fresh board's pixels, besides the cell under the pointer
_MOSTLY = 0.8
_OFF_CENTRE = 0.6  # cells


class LearningReader:
    """It stands in for a `BoardReader`. `image` shows the board fresh, or else with these cells `covered`.

    A game that is `like` a skin's is taken to have its levels and its first-click rule. A look counts once
    it has stood still, so the same pixels may read better a moment later.
    """

    has_counter = False

    def __init__(
        self, image: Pixels, lattice: Lattice, like: Skin | None = None, covered: Mask | None = None
    ) -> None:
        self.lattice, self.began_fresh = lattice, covered is None
        self.height, self.width = lattice.shape
        self.grid, self.cells = lattice.box, lattice.cell_map
        self.on_new_tiles: Callable[[Skin, Pixels, Tiles], None] = lambda skin, pictures, tiles: None
        self._counter = PageCounter(image, lattice)
        face = find_face(image, lattice)
        if face and abs(face.centre.x - self.grid.centre.x) > _OFF_CENTRE * lattice.pitch:
            face = None
        self.face: Point | None = face and face.centre
        around = self.grid.grown(round(lattice.pitch / 2)).intersection(bounds(image))
        self.area = reduce(Box.union, [face or around, *self._counter.rooms], around)
        self._around = around.moved(-self.area.x, -self.area.y)
        self._local = lattice.moved(-self.area.x, -self.area.y)
        self._fresh = self._last_clear = _with_alpha(image[self.area.slices]).copy()
        cells = self._local.tiles(self._fresh)
        self._fresh_cells = (
            _without_the_lit_one(cells, self.width) if covered is None else _covered_up(cells, covered)
        )
        middle = self._fresh_cells[[lattice.cells // 2]]
        self.skin = like or Skin(UNKNOWN_SKIN, middle, np.array([Tile.COVERED], np.int8))
        self._file = look_file(middle, lattice.size)
        self.looks = load_looks(self._file)
        self._covered_face = face_of(middle[0])
        self._pictures = self._fresh_cells.copy()  # as last looked at
        self._standing = self._fresh_cells.copy()  # as at `_since`, from which a slow fade creeps away
        self._since, self._changed_since = np.zeros((2, lattice.cells))
        self._look_of = np.full(lattice.cells, UNMET, np.intp)
        self._changed, self._inside_changed, self._rim_changed, self._pointed = np.zeros(
            (4, lattice.cells), np.bool_
        )
        self._sides_changed = np.zeros((4, lattice.cells), np.bool_)  # top, bottom, left and right
        self._numbers: Tiles = np.full(lattice.shape, Tile.COVERED, np.int8)
        self._clicked, self._unproven = np.zeros((2, *lattice.shape), np.bool_)
        self._flagged: Mask | None = None
        self._last: tuple[object, Reading] | None = None
        self._opened_at_the_end: Mask | None = None
        self.pointer: Cell | None = None  # the cell under it
        self._inherited = np.zeros(lattice.shape, np.bool_) if covered is None else ~covered
        self._changes(self._fresh)
        self._since[:] = 0  # what is there has stood long enough

    def note_clicks(self, opened: Collection[Cell], unproven: Cell | None, flagged: Collection[Cell]) -> None:
        """The bot's own: those to open that have yet to show, and all its flags."""
        masks = np.zeros((3, *self.lattice.shape), np.bool_)
        for mask, cells in zip(masks, (opened, [unproven] if unproven else [], flagged), strict=True):
            for cell in cells:
                mask[cell] = True
        self._clicked, self._unproven, self._flagged = masks

    def note_end(self, game: GameRecord) -> None:
        """Keep what the bot's game has borne out."""
        self.note_clicks((), None, ())
        if game.result is Result.ABORTED:
            self.looks.forget()
        elif game.final.total.is_seen:
            self.looks.mines = game.final.mines
        keep_looks(self.looks, self._file)
        if not self.began_fresh:  # the next game may come with an opening, which no click explains
            self._opened_at_the_end, self._flagged = game.final.opened, None
            self._inherited[:] = False
            self._numbers = np.full_like(self._numbers, Tile.COVERED)

    def is_new_game(self, reading: Reading) -> bool:
        """Some games deal each board with an opening."""
        ended, position = self._opened_at_the_end, reading.position
        if reading.status is Status.PLAYING and ended is not None:
            return bool((ended & (position.tiles == Tile.COVERED)).any() and not position.flagged.any())
        return reading.status is Status.READY

    @property
    def wants_a_flag(self) -> bool:
        """Whether one would show which number is the counter."""
        return self._counter.wants_a_flag(self._usual_total)

    @property
    def changed_since(self) -> NDArray[np.float64]:
        """For each cell, when it last began to differ from a covered one, by `perf_counter`."""
        return self._changed_since.reshape(self.lattice.shape)

    @property
    def last_view(self) -> tuple[Pixels, Point]:
        """The cells and their frame as last understood, and where that lies in `area`."""
        return self._last_clear[self._around.slices], Point(*self._around[:2])

    def colours_then_and_now(self, pixels: Pixels) -> tuple[Floats, Floats]:
        """Of each cell's middle: as last understood, and in these pixels."""
        then, now = (
            self._local.tiles(each)[:, 6:-6, 6:-6].mean(axis=(1, 2)).reshape(*self.lattice.shape, 3)
            for each in (self._last_clear, pixels)
        )
        return then, now

    @property
    def _usual_total(self) -> int | None:
        return (
            self.looks.mines
            or self.skin.totals.get(self.lattice.size)
            or standard_total(self.width, self.height)
        )

    def is_unchanged(self, pixels: Pixels) -> bool:
        """Whether it is the very picture in which the board was found."""
        grid = self._local.box.grown(2).slices
        astray = (cv2.absdiff(pixels[grid], self._fresh[grid]) > _NOISE).any(axis=2).mean()
        return bool(astray < _ASTRAY + 1 / self.lattice.cells)

    def read(self, pixels: Pixels, mines: int | None = None) -> Reading:
        """Raises ObscuredError if the board has moved, or is dimmed with no end in view."""
        if pixels.shape[:2] != self._fresh.shape[:2]:
            raise ObscuredError(_GONE)
        pixels = _with_alpha(pixels)
        around, clear = self._around.slices, self._last_clear
        is_dimmed = _share_changed(pixels[around], clear[around]) > _MOSTLY
        if is_dimmed:
            restored = undimmed(pixels, clear)
            is_dimmed = _share_changed(restored[around], clear[around]) < _MOSTLY
            pixels = restored if is_dimmed else pixels
        changes = self._changes(pixels)
        stage = np.searchsorted([NUMBER_SECONDS, MARK_SECONDS, ODD_SECONDS, SURPRISE_SECONDS], changes.ages)
        facts = changes.covered, changes.looks, stage, changes.restless, changes.numbers, changes.clicked
        counter = b"".join(
            pixels[room.moved(-self.area.x, -self.area.y).slices].tobytes() for room in self._counter.rooms
        )
        key = (
            mines,
            counter,
            self.pointer,
            *(each is not None and each.tobytes() for each in (*facts, changes.flagged)),
        )
        if self._last is None or self._last[0] != key:
            meaning = meaning_of(changes, self.looks)
            reading = self._reading(meaning, mines, pixels)
            if not is_dimmed:
                self._learn(changes, meaning, reading.status, pixels)
            self._last = key, reading
        reading = self._last[1]
        is_astray = changes.covered.all() and self.began_fresh and not self.is_unchanged(pixels)
        if is_astray or (is_dimmed and reading.status not in (Status.WON, Status.LOST)):
            raise ObscuredError(_GONE)
        return reading

    def _changes(self, pixels: Pixels) -> Changes:
        now, pictures, shape = perf_counter(), self._local.tiles(pixels), self.lattice.shape
        differs = _gaps(pictures, self._pictures)
        stirred = np.flatnonzero(differs.reshape(len(pictures), -1).max(axis=1) > _NOISE)
        if len(stirred):
            moved = stirred[
                _gaps(pictures[stirred], self._standing[stirred])[INSIDE].max(axis=(1, 2)) > _STIR
            ]
            self._pictures[stirred] = pictures[stirred]
            self._standing[moved], self._since[moved] = pictures[moved], now
            self._pointed[moved] |= moved == (
                self.pointer[0] * self.width + self.pointer[1] if self.pointer else -1
            )
            gaps = _gaps(pictures[stirred], self._fresh_cells[stirred])
            inside = gaps[INSIDE]
            self._inside_changed[stirred] = (inside > _NOISE).mean(axis=(1, 2)) > _CHANGED_INSIDE
            on_rim = (gaps > _STIR).sum(axis=(1, 2)) - (inside > _STIR).sum(axis=(1, 2))
            self._rim_changed[stirred] = on_rim > _CHANGED_RIM * (TILE**2 - inside[0].size)
            sides = gaps[:, :4, 7:-7], gaps[:, -4:, 7:-7], gaps[:, 7:-7, :4], gaps[:, 7:-7, -4:]
            self._sides_changed[:, stirred] = [
                (side > _STIR).mean(axis=(1, 2)) > _CHANGED_RIM for side in sides
            ]
            self._look_of[stirred] = self.looks.find(pictures[stirred])
        changed = self._inside_changed | (self._rim_changed & self._rim_opens())
        self._since[changed & ~self._changed] = self._changed_since[changed & ~self._changed] = now
        self._pointed &= changed
        self._changed, ages = changed, now - self._since
        if len(new := np.flatnonzero(changed & (self._look_of == UNMET) & (ages > NUMBER_SECONDS))):
            finer = self._local.flatten(pixels, 2 * TILE)[:, :, :3].reshape(
                self.height, 2 * TILE, -1, 2 * TILE, 3
            )
            self._look_of[new] = self.looks.meet(pictures[new], finer[new // self.width, :, new % self.width])
        covered, was_open = ~changed.reshape(shape), self._numbers <= LARGEST_NUMBER
        if 2 * (covered & was_open).sum() > was_open.sum():  # the next game has been dealt
            self._numbers = np.full(shape, Tile.COVERED, np.int8)
        self._inherited &= ~covered
        by_a_person = self._pointed.reshape(shape)
        clicked, unproven = (by_a_person,) * 2 if self._flagged is None else (self._clicked, self._unproven)
        looks = np.where(changed, self._look_of, UNMET).reshape(shape)
        return Changes(
            covered,
            looks,
            ages.reshape(shape),
            now - self.changed_since,
            self._numbers,
            clicked,
            unproven,
            self._inherited,
            self._flagged,
            self._covered_face,
            self.pointer,
        )

    def _rim_opens(self) -> bool:
        """Whether a changed rim opens a cell, as where a bevel goes, or is only a neighbour's outline."""
        shape = self.lattice.shape
        inside = self._inside_changed.reshape(shape)
        by_rim = self._rim_changed.reshape(shape) & ~inside
        if self.looks.rim_opens or not (by_rim.any() and inside.any()):
            return self.looks.rim_opens
        padded = np.pad(inside, 1)
        facing = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
        of_its_own = (self._sides_changed.reshape(4, *shape) & ~np.array(facing)).any(axis=0)
        is_first_click = not (self._numbers <= LARGEST_NUMBER).any()
        return bool((by_rim & (of_its_own | (self._clicked & is_first_click))).any())

    def _reading(self, meaning: Meaning, mines: int | None, pixels: Pixels) -> Reading:
        position = Position(meaning.tiles, mines, cells_of(meaning.doubtful))
        status = game_status(position, on_screen=True)  # so by no assumed total
        if status is Status.WON and (position.doubtful or position.opened.all()):
            status = Status.PLAYING
        flags = int(position.flagged.sum())
        if status in (Status.READY, Status.PLAYING) and not position.doubtful:
            self._counter.see(pixels, self.area, flags)
        total = self._counter.total(self._usual_total)
        counter = total.count - flags if total.count and total.is_seen else None
        total = total if (total.count or 0) < position.tiles.size else MineTotal()
        return Reading(position.with_mines(mines or total), self.cells, status, counter, self.skin.name)

    def _learn(self, changes: Changes, meaning: Meaning, status: Status, pixels: Pixels) -> None:
        """Only from a board that is understood, but for a cell or two that stand still."""
        tiles, doubtful = meaning
        if status is Status.LOST:
            sure = (tiles >= Tile.MINE) & ~doubtful & (self._flagged is not None)
        elif doubtful.sum() > MOST_UNREAD or (changes.ages[doubtful] < MARK_SECONDS).any():
            # A person does not wait for the board to be calm, so each number there counts by itself.
            sure = (tiles > 0) & (tiles <= LARGEST_NUMBER) & ~doubtful & (changes.ages > MARK_SECONDS)
            sure &= self._flagged is None
            self._numbers = np.where(sure, tiles, self._numbers)
        else:
            self.looks.rim_opens |= bool(((tiles == 0) & ~doubtful).ravel()[~self._inside_changed].any())
            self._last_clear = pixels
            opened = (tiles <= LARGEST_NUMBER) & ~doubtful
            is_new = opened & (self._numbers > LARGEST_NUMBER)
            if self._flagged is None and not (is_new & (tiles > 0)).any():
                opened &= ~is_new  # a tile that is lit or held down can pass for a 0
            self._numbers = np.where(opened | changes.covered, tiles, self._numbers)
            sure = (opened & is_new) | (
                (tiles == Tile.FLAG) & (status is Status.PLAYING if self._flagged is None else self._flagged)
            )
        for cell in cells_of(sure & (changes.looks != UNMET)):
            look = self.looks[changes.looks[cell]]
            look.tile = min(tiles.item(cell), Tile.MINE.value) if look.tile is None else look.tile


def _with_alpha(pixels: Pixels) -> Pixels:
    return pixels if pixels.shape[2] == 4 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), np.uint8)


def _gaps(these: Pixels, those: Pixels) -> Pixels:
    """For each pixel of each cell, in the colour that differs most."""
    blue, green, red = cv2.split(cv2.absdiff(these.reshape(-1, TILE, 3), those.reshape(-1, TILE, 3)))
    return np.asarray(np.maximum(np.maximum(blue, green), red).reshape(-1, TILE, TILE))


def _share_changed(one: Pixels, other: Pixels) -> float:
    return float((np.abs(one[::7, ::7].astype(np.int16) - other[::7, ::7]).max(axis=2) > _NOISE).mean())


def _covered_up(cells: Pixels, covered: Mask) -> Pixels:
    """Each cell as the nearest covered one looks, of its own colour on a chequered board."""
    rows, cols = np.indices(covered.shape).reshape(2, -1, 1)
    other_rows, other_cols = np.nonzero(covered)
    steps = np.abs(rows - other_rows) + np.abs(cols - other_cols)
    twins = np.flatnonzero(covered)[(steps + covered.size * (steps % 2)).argmin(axis=1)]
    return _without_the_lit_one(cells[twins], covered.shape[1])


def _without_the_lit_one(cells: Pixels, width: int) -> Pixels:
    """The cell under the pointer takes the picture of the next but one, which a chequered board shares."""
    columns = np.arange(len(cells)) % width
    twins = np.arange(len(cells)) + np.where(columns < 2, 2, -2)
    colours = cells[INSIDE].mean(axis=(1, 2))
    lit = int(np.abs(colours - np.median(colours, axis=0)).max(axis=1).argmax())
    gaps = np.abs(colours - colours[twins]).max(axis=1)
    if gaps[lit] > _NOISE / 2 + 2 * np.quantile(gaps, 0.9):
        cells[lit] = cells[twins[lit]]
    return cells
