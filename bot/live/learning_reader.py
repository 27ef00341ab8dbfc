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
from bot.live import pop_ups
from bot.live.cell_tracker import NOISE, CellTracker, covered_pictures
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
from bot.live.looks import UNMET, face_of
from bot.live.page_counter import PageCounter
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.support.language import _
from bot.vision.grid.lattice import Floats, Lattice, bounds
from bot.vision.reading import ObscuredError, Reading
from bot.vision.skins import Skin
from bot.vision.unknown.board import UNKNOWN_SKIN
from bot.vision.window.surroundings import find_face

MOST_UNREAD = 3  # cells that can be played round

_GONE = _("The board is obscured, or has moved. Bring the game to the front.")
_ASTRAY = 0.01  # of a fresh board's pixels, besides the cell under the pointer
_MOSTLY, _FEWEST_ZEROS = 0.8, 3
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
        cells = covered_pictures(self._local.tiles(self._fresh), lattice.shape, covered)
        self._tracker, middle = CellTracker(self._local, cells), cells[[lattice.cells // 2]]
        self.skin = like or Skin(UNKNOWN_SKIN, middle, np.array([Tile.COVERED], np.int8))
        self._file = look_file(middle, lattice.size)
        self.looks = load_looks(self._file)
        self._covered_face = face_of(middle[0])
        self._numbers: Tiles = np.full(lattice.shape, Tile.COVERED, np.int8)
        self._clicked, self._unproven = np.zeros((2, *lattice.shape), np.bool_)
        self._flagged: Mask | None = None
        self._last: tuple[object, Reading] | None = None
        self._opened_at_the_end: Mask | None = None
        self.pointer: Cell | None = None  # the cell under it
        self._inherited = np.zeros(lattice.shape, np.bool_) if covered is None else ~covered
        self._changes(self._fresh)
        self._tracker.take_as_still()

    def note_clicks(self, opened: Collection[Cell], unproven: Cell | None, flagged: Collection[Cell]) -> None:
        """The bot's own: those to open that have yet to show, and all its flags."""
        masks = np.zeros((3, *self.lattice.shape), np.bool_)
        for mask, cells in zip(masks, (opened, [unproven] if unproven else [], flagged), strict=True):
            for cell in cells:
                mask[cell] = True
        self._clicked, self._unproven, self._flagged = masks

    def carry_on_from(self, earlier: "LearningReader") -> None:
        """A reader of the same game, whose board was lost or has been dealt anew."""
        if earlier is not self and earlier.lattice.size == self.lattice.size:
            self.looks, self._last = earlier.looks, None
            self._tracker.forget_looks()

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
        """For each cell, when it last began or ceased to differ from a covered one, by `perf_counter`."""
        return self._tracker.changed_since

    @property
    def last_view(self) -> tuple[Pixels, Point]:
        """The cells and their frame as last understood, and where that lies in `area`."""
        return self._last_clear[self._around.slices], Point(*self._around[:2])

    def colours_then_and_now(self, pixels: Pixels) -> tuple[Floats, Floats, Mask]:
        """Of each cell's middle: as last understood, and in these pixels; and which lie under a panel."""
        panel = pop_ups.panel_in(pixels, self._last_clear).view(np.uint8)[..., None].repeat(3, axis=2)
        then, now, hidden = (
            self._local.tiles(each)[:, 6:-6, 6:-6].mean(axis=(1, 2)).reshape(*self.lattice.shape, 3)
            for each in (self._last_clear, pixels, panel)
        )
        return then, now, hidden[..., 0] > 0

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
        astray = (cv2.absdiff(pixels[grid], self._fresh[grid]) > NOISE).any(axis=2).mean()
        return bool(astray < _ASTRAY + 1 / self.lattice.cells)

    def read(self, pixels: Pixels, mines: int | None = None) -> Reading:
        """Raises ObscuredError if the board has moved, or is dimmed with no end in view."""
        if pixels.shape[:2] != self._fresh.shape[:2]:
            raise ObscuredError(_GONE)
        pixels = _with_alpha(pixels)
        around, clear = self._around.slices, self._last_clear
        if is_dimmed := pop_ups.is_dimmed(pixels[around], clear[around]):
            restored = pop_ups.undimmed(pixels, clear)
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
        now, was_open, is_a_persons = perf_counter(), self._numbers <= LARGEST_NUMBER, self._flagged is None
        first_click = self._clicked & (not was_open.any())
        # The bot waits for a board to stop shaking, but a person may start her next game first.
        cells = self._tracker.see(
            pixels, now, self.looks, self.pointer, first_click, ~was_open & is_a_persons
        )
        if 2 * (was_open & ~cells.changed).sum() > was_open.sum():  # the next game has been dealt
            self._numbers = np.full_like(self._numbers, Tile.COVERED)
        self._inherited &= cells.changed
        return Changes(
            covered=~cells.changed,
            looks=cells.looks,
            ages=cells.ages,
            shaken=cells.shaken,
            changed_for=now - self.changed_since,
            numbers=self._numbers,
            clicked=cells.pointed if is_a_persons else self._clicked,
            unproven=cells.pointed if is_a_persons else self._unproven,
            inherited=self._inherited,
            flagged=self._flagged,
            covered_face=self._covered_face,
            pointer=self.pointer,
        )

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
            # By most of the zeros, since a tile may fly over one, or the pointer light one.
            if (zeros := (tiles == 0) & ~doubtful).sum() >= _FEWEST_ZEROS:
                self.looks.rim_opens = bool(self._tracker.changed_inside[zeros].mean() < 0.5)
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


def _share_changed(one: Pixels, other: Pixels) -> float:
    return float((np.abs(one[::7, ::7].astype(np.int16) - other[::7, ::7]).max(axis=2) > NOISE).mean())
