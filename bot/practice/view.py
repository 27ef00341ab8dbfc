"""Keeps the built-in game's picture up to date: at once, or late and in steps as some real games do."""

import random
from time import perf_counter

import numpy as np

from bot.board.position import Tile, cells_of
from bot.board.rules import Cell, Status
from bot.practice.controls import GameControls
from bot.support.geometry import Box
from bot.support.images import Pixels

_NOT_DRAWN = -1
_GLOWING = max(Tile) + 1  # a covered tile under the pointer
_GLOW = np.array([255, 225, 150])  # BGR
_GLOW_OPACITY = 0.7
_FADE_SECONDS = 0.06
_FADE_STEPS = 4
_SHRINK_SECONDS, _NEXT_MINE_SECONDS, _PANEL_SECONDS = 0.15, 0.05, 0.2

Step = tuple[float, Pixels]  # when to draw, and what


class View:
    def __init__(self, controls: GameControls) -> None:
        self._controls, self._painter, self._setup = controls, controls.painter, controls.setup
        self._art = [
            *self._painter.tile_art,
            _blend(self._painter.tile_art[Tile.COVERED], _GLOW, _GLOW_OPACITY),
        ]
        self._tiles = np.full(controls.game.tiles.shape, _NOT_DRAWN, np.int8)  # drawn, or on their way
        self._steps: dict[Cell, list[Step]] = {}
        self._numbers: dict[Box, int] = {}
        self._status: Status | None = None
        self._over_since: float | None = None
        self._shift, self._had_panel = 0, False
        self._rng = random.Random(controls.setup.seed)

    @property
    def animating(self) -> bool:
        return bool(self._steps)

    def refresh(self) -> list[Box]:
        """Paint whatever is due, and say where."""
        now = perf_counter()
        laid_out = self._lay_out(now) if self._setup.look else []
        if self._controls.has_panel:
            return laid_out
        tiles = self._controls.shown_tiles()
        hovered = self._controls.hovered
        if (self._setup.windows7 or self._setup.animation) and hovered and tiles[hovered] == Tile.COVERED:
            tiles[hovered] = _GLOWING
        for cell in cells_of(tiles != self._tiles):
            self._steps[cell] = self._plan(cell, tiles.item(cell), now)
        self._tiles = tiles
        return laid_out + self._paint_cells(now) + self._paint_header()

    def _lay_out(self, now: float) -> list[Box]:
        """A page shifts its board, and covers it once the game's last tile has been drawn."""
        from bot.practice.page import SHIFT, PagePainter

        page, controls, game = self._painter, self._controls, self._controls.game
        assert isinstance(page, PagePainter)
        self._over_since = (self._over_since or now) if game.over and not self._steps else None
        is_due = self._over_since and now - self._over_since > _PANEL_SECONDS
        if self._setup.end_panel and is_due and not controls.has_panel:
            controls.has_panel = self._had_panel = True
            return [page.paint_panel(game.status)]
        shift = SHIFT if self._setup.shifts and game.status is not Status.READY else 0
        if shift == self._shift and self._had_panel == controls.has_panel:
            return []
        page.grid, self._shift, self._had_panel = page.grid.moved(0, shift - self._shift), shift, False
        self._tiles[:], self._steps, self._numbers = _NOT_DRAWN, {}, {}
        return [page.clear()]

    def _plan(self, cell: Cell, tile: int, now: float) -> list[Step]:
        new = self._art[tile]
        if self._setup.animation and self._tiles.item(cell) != _NOT_DRAWN:
            return self._animated(tile, now)
        if self._tiles.item(cell) == _NOT_DRAWN or not (self._setup.redraw_seconds or self._setup.windows7):
            return [(now, new)]
        if self._setup.redraw_seconds:
            # What stays on view meanwhile is the worst case: a clicked tile is still pressed down.
            old = self._art[0 if tile < Tile.COVERED and self._rng.getrandbits(1) else self._tiles.item(cell)]
            torn = np.vstack([new[: len(new) // 2], old[len(new) // 2 :]])
            due = now + self._rng.uniform(0.5, 1) * self._setup.redraw_seconds
            return [(now, old), ((now + due) / 2, torn), (due, new)]
        old = self._painter.frame[self._painter.cell_box(cell).slices]
        shares = [(step + 1) / _FADE_STEPS for step in range(_FADE_STEPS)]
        return [(now + share * _FADE_SECONDS, _blend(old, new, share)) for share in shares]

    def _animated(self, tile: int, now: float) -> list[Step]:
        new, cover, pitch = self._art[tile], self._art[Tile.COVERED], self._painter.pitch
        if tile == Tile.MINE:
            return [(now + _NEXT_MINE_SECONDS * len(self._steps), new)]
        if tile >= Tile.COVERED:
            return [(now, new)]
        steps = []
        for step in range(1, _FADE_STEPS + 1):
            left, picture = pitch - pitch * step // _FADE_STEPS, new.copy()
            picture[:left, :left] = cover[:left, :left]
            steps.append((now + _SHRINK_SECONDS * step / _FADE_STEPS, picture))
        return steps

    def _paint_cells(self, now: float) -> list[Box]:
        painted = []
        for cell, steps in list(self._steps.items()):
            while steps and steps[0][0] <= now:
                painted.append(self._painter.paint_cell(cell, steps.pop(0)[1]))
            if not steps:
                del self._steps[cell]
        return painted

    def _paint_header(self) -> list[Box]:
        painter, status = self._painter, self._controls.game.status
        numbers = {painter.counter: self._controls.counter, painter.timer: self._controls.seconds}
        painted = [painter.paint_number(*changed) for changed in numbers.items() - self._numbers.items()]
        if painter.face and status is not self._status:
            painted.append(painter.paint_face(painter.face, status))
        self._numbers, self._status = numbers, status
        return painted


def _blend(under: Pixels, over: Pixels, opacity: float) -> Pixels:
    return (under * (1 - opacity) + over * opacity).round().astype(np.uint8)
