"""Reading one board again and again. Only cells that changed are looked at, and each look is remembered."""

from collections.abc import Callable, Mapping

import cv2
import numpy as np

from bot.board.position import Mask, Position, Tile, Tiles, cells_of, count_around, game_status
from bot.board.rules import Side
from bot.board.total import MineTotal, TotalSource
from bot.board.total_tracker import TotalTracker
from bot.support.geometry import Point
from bot.support.images import Pixels
from bot.support.language import _
from bot.vision.check.consistency import decide, held_down, single_clues, suspects, unsupported
from bot.vision.check.wholeness import hidden_cells
from bot.vision.grid.lattice import Floats, Indices, bounds
from bot.vision.match.fitting import Fit
from bot.vision.match.stamps import corner_cells, read_under_stamps
from bot.vision.match.templates import MATCH, Verdicts
from bot.vision.match.uneven import nudged, views_of
from bot.vision.reading import ALL_SEEN, ObscuredError, Reading, SideEvidence
from bot.vision.skins import Skin
from bot.vision.window.surroundings import Border, find_button, find_face

_PRINT = 16  # a cell is recognised by this many pixels a side
_HASH = np.random.default_rng(0).integers(1 << 64, size=(_PRINT, _PRINT), dtype=np.uint64)
_MAX_REMEMBERED, _MAX_COUNTERS = 20_000, 256
_GONE = _("The board is obscured, or has moved. Bring the game to the front.")


class BoardReader:
    """A board at a known place. All boxes and points are those of the picture in which it was found."""

    def __init__(self, image: Pixels, fit: Fit, closed_sides: Mapping[Side, SideEvidence] = ALL_SEEN) -> None:
        self.skin, self.lattice, self._templates = fit.skin, fit.lattice, fit.templates
        self.height, self.width = self.lattice.shape
        self.grid, self.cells = self.lattice.box, self.lattice.cell_map
        self._closed_sides = closed_sides
        self._open_sides = [side for side in Side if side not in closed_sides]
        counter = fit.counter
        face = find_face(image, self.lattice) if self.skin.face else None
        if self.skin.face and not face and (counter or self.skin.learned):
            face = find_button(image, self.lattice)
        # Told of tiles that a learned skin lacks, with their pictures, so that they can be saved.
        self.on_new_tiles: Callable[[Skin, Pixels, Tiles], None] = lambda skin, pictures, tiles: None
        self.has_counter = counter is not None
        self.face: Point | None = face and face.centre
        area = self.grid.grown(round(self.lattice.pitch / 2))
        for part in face, counter and counter.box:
            area = area.union(part or area)
        self.area = area.intersection(bounds(image))

        self._local = self.lattice.moved(-self.area.x, -self.area.y)
        self._cells = self._local.box.slices
        self._counter_box = counter and counter.box.moved(-self.area.x, -self.area.y)
        self._counters: dict[bytes, int | None] = {}
        pixels = image[self.area.slices]
        self._border = Border(pixels, self._local)
        if counter and self._counter_box:
            self._counters[_bgr(pixels[self._counter_box.slices]).tobytes()] = counter.value
        self._prints = self._take_prints(pixels)
        self._corners = corner_cells(self.lattice)
        self._is_corner = np.isin(np.arange(self.lattice.cells), self._corners)
        self._costs = fit.costs.copy()
        self._verdicts = Verdicts.from_costs(self._costs)
        self._remembered: dict[int, bytes] = {}  # each look's costs, by the hash of its print
        self._tiles: Tiles = np.full(self.lattice.shape, Tile.COVERED, np.int8)
        self._readings: dict[tuple[int | None, int | None], Reading] = {}  # by counter and total
        self._lacking = {tile for tile in self._templates.lacking if tile <= Tile.FLAG}
        nowhere: Mask = np.zeros(self.lattice.shape, np.bool_)
        self._doubtful = self._hidden = self._sound_zeros = nowhere

    def read(self, pixels: Pixels, mines: int | None = None) -> Reading:
        """Read the BGR or BGRA pixels of `area`. Cells under a dialog, and those beside it, are doubtful.

        Raises ObscuredError if the board has moved or changed its size, or is wholly hidden.
        """
        if pixels.shape[:2] != (self.area.height, self.area.width):
            raise ObscuredError(_GONE)
        changed = self._look(pixels)
        if len(changed) or not self._readings:
            self._judge()
            self._readings.clear()
        if self._hidden.all() or self._border.has_changed(pixels, self._hidden):
            raise ObscuredError(_GONE)
        facts = self._read_counter(pixels), mines
        if facts not in self._readings:
            self._readings[facts] = self._reading(*facts)
            if self._lacking:
                self._report_new_tiles(changed, pixels)
        return self._readings[facts]

    def _look(self, pixels: Pixels) -> Indices:
        """Bring the costs of the cells that have changed up to date, and say which they are."""
        prints = self._take_prints(pixels)
        # Wider views compare two pixels at a time, and then each cell's eight pairs at once.
        differs = (prints.view(np.uint64) != self._prints.view(np.uint64)).view(np.uint64)
        changed = np.flatnonzero(np.bitwise_or.reduce(differs.reshape(self.height, _PRINT, -1), axis=1))
        if len(changed):
            if self._is_corner[changed].any():  # a stamp counts only while all four are there
                changed = np.union1d(changed, self._corners)
            self._look_at(changed, prints, pixels)
        self._prints = prints
        return changed

    def _take_prints(self, pixels: Pixels) -> Pixels:
        """The grid at _PRINT pixels a cell, with each pixel as one number."""
        size = self.width * _PRINT, self.height * _PRINT
        small = cv2.resize(pixels[self._cells], size, interpolation=cv2.INTER_NEAREST)
        packed = small if small.shape[2] == 4 else cv2.cvtColor(small, cv2.COLOR_BGR2BGRA)
        return np.asarray(packed.view(np.uint32)[:, :, 0])

    def _look_at(self, cells: Indices, prints: Pixels, pixels: Pixels) -> None:
        rows, cols = np.divmod(cells, self.width)
        blocks = prints.reshape(self.height, _PRINT, self.width, _PRINT)[rows, :, cols]
        keys = np.einsum("nyx,yx->n", blocks, _HASH).tolist()
        if len(self._remembered) > _MAX_REMEMBERED:
            self._remembered.clear()
        if not self._remembered.keys() >= set(keys):
            new = {key: cell for key, cell in zip(keys, cells, strict=True) if key not in self._remembered}
            costs = self._match(pixels, np.array(list(new.values())))
            self._remembered.update(zip(new, map(np.ndarray.tobytes, costs), strict=True))
        costs = np.frombuffer(b"".join(map(self._remembered.__getitem__, keys)), np.float32)
        self._costs[rows, cols] = costs.reshape(len(cells), -1)
        if self._is_corner[cells].any():
            read_under_stamps(self._costs, self._local, pixels, self._templates)
        costs = self._costs[rows, cols]
        tile, cost, clear = self._verdicts
        tile[rows, cols], cost[rows, cols], clear[rows, cols] = Verdicts.from_costs(costs)

    def _match(self, pixels: Pixels, cells: Indices) -> Floats:
        lattice, templates = self._local, self._templates
        rivals = (
            nudged(view, lattice, templates, cells, templates.match(lattice.tiles(view, cells)))
            for view in views_of(pixels, lattice)
        )
        return min(rivals, key=lambda costs: costs.min(axis=1).sum())

    def _judge(self) -> None:
        tiles, unsure = decide(self._costs, self._verdicts, self._open_sides)
        self._hidden = hidden_cells(self._verdicts.cost >= MATCH)
        # Lifting wrong flags leaves covered cells beside a zero, which is no reason to doubt that zero.
        unsure |= self._hidden | (held_down(tiles) & ~self._sound_zeros)
        self._doubtful = unsure | suspects(tiles, unsure, self._costs, self._open_sides)
        if (in_view := self._doubtful & ~self._hidden).any():
            self._doubtful |= unsupported(tiles, in_view, self._verdicts.cost < MATCH)
        self._sound_zeros = (tiles == 0) & ~self._doubtful
        self._tiles = tiles

    def _report_new_tiles(self, changed: Indices, pixels: Pixels) -> None:
        """Report tiles that the skin lacks, from cells that are beyond doubt and have finished changing."""
        tiles = self._tiles
        settled = np.isin(tiles, list(self._lacking)) & ~self._doubtful & (count_around(self._doubtful) == 0)
        settled.flat[changed] = False
        if (flags := settled & (tiles == Tile.FLAG)).any():  # a drawn mark need not lie on a mine
            settled &= ~flags | single_clues(tiles, self._doubtful)[1]
        if settled.any():
            new, first = np.unique(tiles[settled], return_index=True)
            self.on_new_tiles(self.skin, self._local.tiles(pixels, np.flatnonzero(settled)[first]), new)
            self._lacking -= set(new.tolist())

    def _read_counter(self, pixels: Pixels) -> int | None:
        if not (self.skin.counter and self._counter_box):
            return None
        panel = _bgr(pixels[self._counter_box.slices])
        key = panel.tobytes()
        if key not in self._counters:
            if len(self._counters) > _MAX_COUNTERS:
                self._counters.clear()
            counter = self.skin.counter.read(panel)
            self._counters[key] = counter and counter.value
        return self._counters[key]

    def _reading(self, counter: int | None, mines: int | None) -> Reading:
        position = Position(self._tiles, mines, cells_of(self._doubtful), self._open_sides)
        usual = MineTotal(self.skin.totals.get(self.lattice.size), TotalSource.ASSUMED)
        total = TotalTracker(usual if mines is None else position.total).see(position, counter)
        position = position.with_mines(total)
        # The level's usual mines as flags, and no covered cell, are more than a crop shows by chance.
        all_there = self._open_sides and np.count_nonzero(~position.opened) == total.count
        all_there = all_there and (position.opened | position.flagged).all()
        status = game_status(position.with_open_sides(()) if all_there else position, on_screen=True)
        return Reading(position, self.cells, status, counter, self.skin.name, self._closed_sides)


def _bgr(pixels: Pixels) -> Pixels:
    """Several times as fast as slicing the alpha off."""
    return pixels if pixels.shape[2] == 3 else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR))
