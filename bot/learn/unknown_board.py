"""A game whose skin is unknown: act, wait until the board is still, and sort its tiles."""

from typing import NamedTuple

import numpy as np

from bot.board.rules import Cell
from bot.desktop.base import Button, Handle
from bot.desktop.keys import Keystroke
from bot.geometry import Box, Point
from bot.images import Pixels
from bot.live.devices import Devices
from bot.live.dialogs import Dialogs
from bot.live.events import Reporter
from bot.live.frames import FrameSource, same_pixels
from bot.live.guarded_input import GuardedInput
from bot.live.stop import StopGuard
from bot.live.window_position import DisturbedError, WindowPosition
from bot.vision.grid.lattice import Lattice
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


class UnknownBoard:
    """`lattice` is in the desktop's coordinates, and lies in the window at `location`."""

    def __init__(
        self, devices: Devices, stop: StopGuard, report: Reporter, location: WindowPosition, lattice: Lattice
    ) -> None:
        self.tile_clusters, self.lattice = TileClusters(), lattice
        self._devices, self._location, self.window = devices, location, location.window
        self._input = GuardedInput(devices.desktop, devices.actuator, stop)
        self._dialogs = Dialogs(devices, stop, report, location.window)
        self._area = lattice.box.grown(2).intersection(devices.screen.bounds())
        self._frames = FrameSource(devices.screen, self._area, stop.pause)
        self._rest = self._resting_point()
        self.clusters = self._read(self._frames.grab())
        self.hovered: Clusters = self.clusters  # as it was just before the pointer left the board

    def click(self, cells: list[Cell], button: Button = Button.PRIMARY) -> bool:
        """Click the cells in turn, and say whether the board changed."""
        before = self.clusters
        self._check_view()
        if not self._dialogs.front():
            self._dialogs.note_game_going()
            self._dialogs.note_game_ending()  # with its tiles unknown, any click may end it
        for cell in cells:
            if self._dialogs.front():
                break
            self._input.click(self._location, self.lattice.centre_of(cell), button, _HOLD)
        self.hovered = self._settle(before)
        self._step_aside()
        self.clusters = self._settle(before if np.array_equal(self.hovered, before) else None, _STILL)
        return not np.array_equal(self.clusters, before)

    def hover(self, cell: Cell) -> int:
        """The cell's cluster under the pointer."""
        self._input.move(self._location, self.lattice.centre_of(cell))
        cluster = int(self._settle(self.clusters, 2 * _STILL)[cell])
        self._step_aside()
        self.clusters = self._settle()
        return cluster

    def strike(self, keystroke: Keystroke) -> None:
        self._input.strike(self._location, keystroke)
        self.clusters = self._settle(self.clusters, still=2 * _STILL)

    def press_face(self, face: Point) -> None:
        self._input.click(self._location, face, hold=_HOLD)
        self.clusters = self._settle(self.clusters, still=2 * _STILL)

    def face(self, yellow: bool) -> Point | None:
        """The face above the middle of the board, or unless it must be `yellow`, whatever is there."""
        box = self.lattice.box.grown(round(_FACE_CELLS * self.lattice.pitch)).intersection(self._location.box)
        box = box.intersection(self._devices.screen.bounds())
        image, local = self._devices.screen.grab(box), self.lattice.moved(-box.x, -box.y)
        face = find_face(image, local) or (None if yellow else find_button(image, local))
        centred = face and abs(face.centre.x - local.box.centre.x) < local.pitch / 2
        return face.moved(box.x, box.y).centre if face and centred else None

    def surroundings(self) -> Surroundings:
        desktop, game = self._devices.desktop, self.window.handle
        windows = {game, desktop.focused(), *desktop.windows_above(game)}
        pixels = self._frames.grab(self._location.box.intersection(self._devices.screen.bounds()))
        return Surroundings(windows, desktop.describe(game).title.translate(_NO_DIGITS), pixels)

    def close_dialogs(self) -> bool:
        closed = self._dialogs.dismiss()
        self.clusters = self._settle()
        return closed

    def wait(self) -> None:
        """Give a slow game, or a slow animation, the time to finish."""
        self._step_aside()
        self.clusters = self._settle(still=4 * _STILL)

    def _settle(self, before: Clusters | None = None, patience: float = 0, still: float = 0) -> Clusters:
        """The board once it has left `before`, or has had `patience` seconds to, and has stopped changing."""
        frames = self._frames.poll(lambda pixels: pixels, same_pixels, lambda _: _HOLD)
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
        self._location.check_unmoved(self._devices.desktop)
        local = self.lattice.moved(-self._area.x, -self._area.y)
        clusters = self.tile_clusters.file(pixels, local)
        for cover in self._location.covers(self._devices.desktop, self._area).values():
            clusters[self._cells_under(cover).slices] = UNSEEN
        return clusters

    def _cells_under(self, cover: Box) -> Box:
        """With one more on every side, for the cover's shadow."""
        x, y = self.lattice
        left, top = int((cover.x - x.start) // x.pitch), int((cover.y - y.start) // y.pitch)
        return Box(left, top, int(cover.width / x.pitch) + 2, int(cover.height / y.pitch) + 2).grown(1)

    def _check_view(self) -> None:
        if not self._dialogs.front():
            self._location.check_in_view(self._devices.desktop, self.lattice.box)

    def _step_aside(self) -> None:
        if self._rest:
            try:
                self._input.move(self._location, self._rest)
            except DisturbedError:
                self._location.check_unmoved(self._devices.desktop)  # a dialog in the way is no harm

    def _resting_point(self) -> Point | None:
        """A point of the game's window that is off the board, where the pointer lights no tile."""
        grid = self.lattice.box.grown(round(self.lattice.pitch / 4))
        middle = grid.centre
        spots = (
            Point(middle.x, grid.y),
            Point(grid.x, middle.y),
            Point(grid.right, middle.y),
            Point(middle.x, grid.bottom),
        )
        return next((spot for spot in spots if self._location.box.contains(spot)), None)
