"""Hands and eyes on a game whose skin is unknown: act, wait until the board is still, and see its looks."""

from time import perf_counter

import numpy as np

from bot.board.rules import Cell
from bot.desktop.base import Button
from bot.desktop.keys import Keystroke
from bot.geometry import Box, Point
from bot.live.devices import Devices
from bot.live.dialogs import Dialogs
from bot.live.guarded_input import GuardedInput
from bot.live.stop import StopGuard
from bot.live.waiting import Tell, polls
from bot.live.window_position import DisturbedError, WindowPosition
from bot.vision.grid.lattice import Lattice
from bot.vision.unknown.tile_clusters import ALIKE_ON_SCREEN, UNSEEN, Looks, TileClusters
from bot.vision.window.surroundings import find_button, find_face

_HOLD = 0.02  # seconds; some games look at the button only once a frame
_ANSWER = 0.7  # a game that has not changed by now will not
_STILL = 0.15
_RESTLESS = 3.0  # a board that still moves after this long is taken as it is
_FACE_CELLS = 4


class UnknownBoard:
    """`lattice` is in the desktop's coordinates, and lies in the window at `place`."""

    def __init__(
        self, rig: Devices, stop: StopGuard, tell: Tell, place: WindowPosition, lattice: Lattice
    ) -> None:
        self.album, self.lattice = TileClusters(ALIKE_ON_SCREEN), lattice
        self._rig, self._stop, self._place = rig, stop, place
        self._hand = GuardedInput(rig.desktop, rig.actuator, stop)
        self._dialogs = Dialogs(rig.desktop, self._hand, stop, tell, place.window)
        self._dialogs.leave_those_open()
        self._area = lattice.box.grown(2).intersection(rig.screen.bounds())
        self._rest = self._resting_place()
        self.looks = self._glance()
        self.hovered: Looks = self.looks  # as it was just before the pointer left the board

    def click(self, cells: list[Cell], button: Button = Button.PRIMARY) -> bool:
        """Click the cells in turn, and say whether the board changed."""
        before = self.looks
        self._check_view()
        for cell in cells:
            if self._dialogs.front():
                break
            self._hand.click(self._place, self.lattice.centre_of(cell), button, _HOLD)
        self.hovered = self._settle(before)
        self._step_aside()
        self.looks = self._settle(before if np.array_equal(self.hovered, before) else None, _STILL)
        return not np.array_equal(self.looks, before)

    def hover(self, cell: Cell) -> int:
        """The cell's look under the pointer."""
        self._hand.move(self._place, self.lattice.centre_of(cell))
        look = int(self._settle(self.looks, 2 * _STILL)[cell])
        self._step_aside()
        self.looks = self._settle()
        return look

    def strike(self, keystroke: Keystroke) -> None:
        self._hand.strike(self._place, keystroke)
        self._await_new_game()

    def press_face(self, yellow: bool) -> None:
        """Click the face above the middle of the board, or unless it must be `yellow`, whatever is there."""
        box = self.lattice.box.grown(round(_FACE_CELLS * self.lattice.pitch)).intersection(self._place.box)
        box = box.intersection(self._rig.screen.bounds())
        image, local = self._rig.screen.grab(box), self.lattice.moved(-box.x, -box.y)
        face = find_face(image, local) or (None if yellow else find_button(image, local))
        if face and abs(face.centre.x - local.box.centre.x) < local.pitch / 2:
            self._hand.click(self._place, face.moved(box.x, box.y).centre, hold=_HOLD)
            self._await_new_game()

    def close_dialogs(self) -> bool:
        closed = self._dialogs.dismiss(ask_for_help=False)
        self.looks = self._settle()
        return closed

    def wait(self) -> None:
        """Give a slow game, or a slow animation, the time to finish."""
        self._step_aside()
        self.looks = self._settle(still=4 * _STILL)

    def _await_new_game(self) -> None:
        self.looks = self._settle(self.looks, still=2 * _STILL)
        if self._dialogs.front():  # "Give up this game?"
            self.close_dialogs()

    def _settle(self, before: Looks | None = None, patience: float = _ANSWER, still: float = _STILL) -> Looks:
        """The board once it has left `before`, or has had `patience` seconds to, and has stopped changing."""
        frame, changed_at = self._rig.screen.grab(self._area).copy(), perf_counter()
        for waited in polls(self._stop.pause, _RESTLESS):
            self._stop.pause(_HOLD)
            if not np.array_equal(latest := self._rig.screen.grab(self._area), frame):
                frame, changed_at = latest.copy(), perf_counter()
            elif perf_counter() - changed_at > still:
                looks = self._glance()
                if before is None or waited > patience or not np.array_equal(looks, before):
                    return looks
        return self._glance()

    def _glance(self) -> Looks:
        self._place.check_unmoved(self._rig.desktop)
        local = self.lattice.moved(-self._area.x, -self._area.y)
        looks = self.album.file(self._rig.screen.grab(self._area), local)
        for cover in self._place.covers(self._rig.desktop, self._area).values():
            looks[self._cells_under(cover).slices] = UNSEEN
        return looks

    def _cells_under(self, cover: Box) -> Box:
        """With one more on every side, for the cover's shadow."""
        x, y = self.lattice
        left, top = int((cover.x - x.start) // x.pitch), int((cover.y - y.start) // y.pitch)
        return Box(left, top, int(cover.width / x.pitch) + 2, int(cover.height / y.pitch) + 2).grown(1)

    def _check_view(self) -> None:
        if not self._dialogs.front():
            self._place.check_in_view(self._rig.desktop, self.lattice.box)

    def _step_aside(self) -> None:
        if self._rest:
            try:
                self._hand.move(self._place, self._rest)
            except DisturbedError:
                self._place.check_unmoved(self._rig.desktop)  # a dialog in the way is no harm

    def _resting_place(self) -> Point | None:
        """A point of the game's window that is off the board, where the pointer lights no tile."""
        grid = self.lattice.box.grown(round(self.lattice.pitch / 4))
        middle = grid.centre
        spots = (
            Point(middle.x, grid.y),
            Point(grid.x, middle.y),
            Point(grid.right, middle.y),
            Point(middle.x, grid.bottom),
        )
        return next((spot for spot in spots if self._place.box.contains(spot)), None)
