"""A game whose skin is unknown: act, wait until the board is still, and sort its tiles."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bot.board.rules import Cell
from bot.desktop.base import Button, Handle
from bot.live.found_board import FoundBoard
from bot.live.frames import same_pixels
from bot.live.game_window import GameWindow
from bot.live.guarded_input import GuardedInput
from bot.live.locator import BoardLocator
from bot.live.restart import Way
from bot.live.window_position import DisturbedError
from bot.support.geometry import Box, Point
from bot.support.images import Pixels
from bot.vision.unknown.tile_clusters import UNSEEN, Clusters, TileClusters
from bot.vision.window.surroundings import find_button, find_face

_HOLD = 0.02  # seconds; some games check the button only once a frame
_ANSWER = 0.7  # a game that has not changed by now will not
_STILL = 0.15
_RESTLESS = 3.0  # a board that still moves after this long is taken as it is
_FACE_CELLS = 4
_NO_DIGITS = str.maketrans("", "", "0123456789")  # a title may hold the clock
_CLOCK_SHARE = 0.02  # of a window's pixels: as many as a clock or a cursor changes


class Surroundings(NamedTuple):
    """What a key could change, besides the game."""

    windows: set[Handle | None]  # the game's, those in front of it, and the one with the keyboard
    title: str
    pixels: Pixels  # of the game's window

    def has_window_beyond(self, earlier: "Surroundings") -> bool:
        return not self.windows <= earlier.windows

    def differs_from(self, earlier: "Surroundings") -> bool:
        changed = (self.pixels != earlier.pixels).any(axis=2).mean()
        return self.title != earlier.title or bool(changed > _CLOCK_SHARE)


class TrialWindow(GameWindow):
    """`clusters` is what its cells showed once the last action had settled."""

    def __init__(self, locator: BoardLocator, board: FoundBoard, guarded: GuardedInput) -> None:
        super().__init__(locator, board, guarded)
        self.tile_clusters, self.lattice = TileClusters(), board.reader.lattice.moved(*board.origin)
        self.button_hold = _HOLD
        self.after_key: Callable[[Surroundings], None] = lambda _before: None
        self.clusters = self._read(self.frames.grab())
        self.hovered: Clusters = self.clusters  # as it was just before the pointer left the board

    def try_cells(self, cells: list[Cell], button: Button = Button.PRIMARY) -> bool:
        """Click the cells in turn, and say whether the board changed."""
        before = self.clusters
        if not self.dialogs.front():
            self.board.location.check_in_view(self.desktop, self.board.grid)
            self.dialogs.note_game_going()
            self.dialogs.note_game_ending()  # with its tiles unknown, any click may end it
        for cell in cells:
            if self.dialogs.front():
                break
            self.click([(self.board.cells.centre_of(cell), button)], _HOLD)
        self.hovered = self._settle(before)
        self._step_aside()
        self.clusters = self._settle(before if np.array_equal(self.hovered, before) else None, _STILL)
        return not np.array_equal(self.clusters, before)

    def press(self, way: Way) -> None:
        before = self.surroundings()
        super().press(way)
        self.clusters = self._settle(self.clusters, still=2 * _STILL)
        if not isinstance(way, Point):
            self.after_key(before)

    def close_dialogs(self) -> bool:
        """One that stays is not waited for, since learning has only a minute."""
        closed = self.takes_keys and self.dialogs.dismiss()
        self.clusters = self._settle()
        return closed

    def hover(self, cell: Cell) -> int:
        """The cell's cluster under the pointer."""
        self.point_at(self.board.cells.centre_of(cell))
        cluster = int(self._settle(self.clusters, 2 * _STILL)[cell])
        self._step_aside()
        self.clusters = self._settle()
        return cluster

    def face(self, yellow: bool) -> Point | None:
        """The face above the middle of the board, or unless it must be `yellow`, whatever is there."""
        box = self.lattice.box.grown(round(_FACE_CELLS * self.lattice.pitch)).intersection(
            self.board.location.box
        )
        box = box.intersection(self.locator.screen.bounds())
        image, local = self.locator.screen.grab(box), self.lattice.moved(-box.x, -box.y)
        face = find_face(image, local) or (None if yellow else find_button(image, local))
        centred = face and abs(face.centre.x - local.box.centre.x) < local.pitch / 2
        return face.moved(box.x, box.y).centre if face and centred else None

    def surroundings(self) -> Surroundings:
        desktop, game = self.desktop, self.board.window.handle
        windows = {game, desktop.focused(), *desktop.windows_above(game)}
        pixels = self.frames.grab(self.board.location.box.intersection(self.locator.screen.bounds()))
        return Surroundings(windows, desktop.describe(game).title.translate(_NO_DIGITS), pixels)

    def wait(self) -> None:
        """Give a slow game, or a slow animation, the time to finish."""
        self._step_aside()
        self.clusters = self._settle(still=4 * _STILL)

    def _settle(self, before: Clusters | None = None, patience: float = 0, still: float = 0) -> Clusters:
        """The board once it has left `before`, or has had `patience` seconds to, and has stopped changing."""
        frames = self.frames.poll(lambda pixels: pixels, same_pixels, lambda _: _HOLD)
        while (frame := next(frames)).waited < _RESTLESS:
            if frame.still > (still or _STILL):
                clusters = self._read(frame.pixels)
                if (
                    before is None
                    or frame.waited > (patience or _ANSWER)
                    or not np.array_equal(clusters, before)
                ):
                    return clusters
        return self._read(frame.pixels)

    def _read(self, pixels: Pixels) -> Clusters:
        self.check_unmoved()
        local = self.lattice.moved(-self.board.area.x, -self.board.area.y)
        clusters = self.tile_clusters.file(pixels, local)
        for cover in self.covers(self.board.grid.grown(2)):
            clusters[self._cells_under(cover).slices] = UNSEEN
        return clusters

    def _cells_under(self, cover: Box) -> Box:
        """With one more on every side, for the cover's shadow."""
        x, y = self.lattice
        left, top = int((cover.x - x.start) // x.pitch), int((cover.y - y.start) // y.pitch)
        return Box(left, top, int(cover.width / x.pitch) + 2, int(cover.height / y.pitch) + 2).grown(1)

    def _step_aside(self) -> None:
        try:
            self.move_off_the_cells()
        except DisturbedError:
            self.check_unmoved()  # a dialog in the way is no harm
