"""The two games that the log is checked on, each in a real window and keeping its own record."""

import sys
from abc import ABC, abstractmethod
from pathlib import Path

import numpy as np

from bot.board.layout import Layout
from bot.board.rules import BoardSpec, Cell, Rule
from bot.practice.record import PlayedGame, read_record
from bot.support.geometry import Point
from scripts.log_check.person import Habits
from tests.needs import ROOT
from tests.windows import Stage, wait_for


class GameWindow(ABC):
    record_path: Path
    face: Point
    habits = Habits()

    def __init__(self, spec: BoardSpec) -> None:
        self.spec = spec

    @abstractmethod
    def cell_centre(self, cell: Cell) -> Point: ...

    @abstractmethod
    def dealt(self, number: int, first_click: Cell) -> Layout:
        """The mines of a game, counted from 0, just after its first click."""

    def played(self) -> list[PlayedGame]:
        return read_record(self.record_path).games


class Practice(GameWindow):
    def __init__(self, stage: Stage, spec: BoardSpec, seed: int, **faults: object) -> None:
        super().__init__(spec)
        self._game = stage.practice(
            width=spec.width, height=spec.height, mines=spec.mines, seed=seed, **faults
        )
        self._rng = np.random.default_rng(seed)
        self.record_path = Path(self._game.setup.record)
        self.face = Point(self._game.box.centre.x, self._game.box.y + int(28 * self._game.setup.scale))

    def cell_centre(self, cell: Cell) -> Point:
        return Point(*self._game.cell_centre(cell))

    def dealt(self, number: int, first_click: Cell) -> Layout:
        """The game records its mines only at the end, so they are dealt again from its seed."""
        return Layout.deal(self.spec, Rule.SAFE, first_click, self._rng)


class Pygame(GameWindow):
    """It has no chords, and lifting a flag leaves a question mark."""

    habits = Habits(chord=0, rash_flag=0, lift_flag=0)
    CORNER, MARGIN, HEADER, PITCH = 100, 9, 59, 16

    def __init__(self, stage: Stage, spec: BoardSpec, seed: int) -> None:
        super().__init__(spec)
        self.record_path = stage.folder / "pygame.jsonl"
        self.face = Point(self.CORNER + self.MARGIN + self.PITCH * spec.width // 2, self.CORNER + 30)
        size = "--cols", spec.width, "--rows", spec.height, "--mines", spec.mines
        place = f"{self.CORNER},{self.CORNER}"
        env = {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEO_WINDOW_POS": place, "PYTHONPATH": str(ROOT)}
        module = "scripts.log_check.recorded_pygame"
        stage.start(sys.executable, "-m", module, self.record_path, seed, "custom", *size, env=env)

    def cell_centre(self, cell: Cell) -> Point:
        y, x = (self.CORNER + self.PITCH * index + self.PITCH // 2 for index in cell)
        return Point(x + self.MARGIN, y + self.HEADER)

    def dealt(self, number: int, first_click: Cell) -> Layout:
        layout: Layout = wait_for(
            lambda: next((game.layout for game in self.played()[number:]), None), "mines"
        )
        return layout
