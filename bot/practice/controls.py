"""The built-in game's behaviour, free of any window: buttons and keys in, tiles out."""

from time import perf_counter

import numpy as np

from bot.board.game import Game
from bot.board.layout import Layout
from bot.board.position import Tile, Tiles
from bot.board.record import Action
from bot.board.rules import Cell, Status, neighbours
from bot.practice.painter import Painter
from bot.practice.record import Recorder
from bot.practice.setup import Setup
from bot.support.geometry import Point

LEFT, MIDDLE, RIGHT = 1, 2, 3
RESTART_KEY = "f2"


def _painter_for(setup: Setup) -> Painter:
    if not setup.look:
        return Painter(setup.width, setup.height, with_face=not setup.windows7)
    from bot.practice.page import PagePainter  # its fonts are slow to import

    return PagePainter(setup)


class GameControls:
    """Game after game with Windows XP's controls. Points are in the painter's unscaled pixels.

    Left opens, right flags, and the middle button or both together chord.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self._spec = setup, setup.spec
        self.painter = _painter_for(setup)
        self.recorder = Recorder(setup.record)
        self.hovered: Cell | None = None
        self._rng = np.random.default_rng(setup.seed)
        self._held: set[int] = set()
        self._gesture: Action | None = None  # what a release would do
        self.restart()

    def restart(self) -> None:
        # The mines are dealt at the first click; until then an empty layout holds the flags.
        self.game = Game(Layout(np.zeros((self.setup.height, self.setup.width))))
        self._began = self._ended = 0.0
        self.recorder.note("new")
        self.has_panel = False  # whether one lies over the cells

    @property
    def counter(self) -> int:
        tiles = self.game.tiles
        return self.setup.mines - int(np.count_nonzero((tiles == Tile.FLAG) | (tiles == Tile.WRONG_FLAG)))

    @property
    def seconds(self) -> int:
        return int((self._ended or perf_counter()) - self._began) if self._began else 0

    def shown_tiles(self) -> Tiles:
        """The game's tiles, with those under a held button pressed down, which looks just like a 0."""
        tiles = self.game.tiles.copy()
        if self._gesture and self.hovered and not self.game.over:
            around = neighbours(self.hovered, *tiles.shape) if self._gesture is Action.CHORD else ()
            for cell in (self.hovered, *around):
                if tiles[cell] == Tile.COVERED:
                    tiles[cell] = 0
        return tiles

    def point_at(self, point: Point) -> None:
        self.hovered = None if self.has_panel else self.painter.cell_at(point)

    def press(self, point: Point, button: int) -> None:
        self.point_at(point)
        self._held.add(button)
        if self.hovered is None:
            if not self._on_face(point):
                self.recorder.stray(f"a click beside the cells, at {point.x},{point.y}")
        elif button == MIDDLE or self._held >= {LEFT, RIGHT}:
            self._gesture = Action.CHORD
        elif button == LEFT:
            self._gesture = Action.OPEN
        elif button == RIGHT:
            self._act(self.hovered, Action.FLAG)

    def release(self, point: Point, button: int) -> None:
        self.point_at(point)
        gesture, self._gesture = self._gesture, None
        if gesture and self.hovered:
            self._act(self.hovered, gesture)
        elif button == LEFT and button in self._held and self._on_face(point):
            self.restart()
        self._held.discard(button)

    def strike(self, key: str) -> None:
        if key == RESTART_KEY and not (self.setup.restart_button or self.setup.end_panel):
            self.restart()
        else:
            self.recorder.stray(f"the key {key} on the board")

    def _on_face(self, point: Point) -> bool:
        return any(box and box.contains(point) for box in (self.painter.face, self.painter.button))

    def _act(self, cell: Cell, action: Action) -> None:
        if self.game.over:
            return
        self.recorder.note("click", cell=cell, action=action)
        if action is Action.FLAG:
            self.game.toggle_flag(cell)
        elif action is Action.CHORD:
            self.game.chord(cell)
        elif self.game.tiles[cell] == Tile.COVERED:
            if self.game.status is Status.READY:
                self._deal(cell)
            self.game.open(cell)
        if self.game.over:
            self._ended = perf_counter()
            self.recorder.note("end", status=self.game.status, mines=self.game.layout.rows)

    def _deal(self, first_click: Cell) -> None:
        flags = self.game.tiles
        self.game = Game(Layout.deal(self._spec, self.setup.rule, first_click, self._rng))
        self.game.tiles = flags
        self._began = perf_counter()
