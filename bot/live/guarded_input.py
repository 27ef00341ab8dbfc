"""Never a stray click or key: each is checked against the desktop at the instant that it is sent."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import sleep

from bot.desktop.base import Actuator, Button, Desktop
from bot.desktop.keys import Keystroke
from bot.live.frames import polls
from bot.live.stop import StopGuard
from bot.live.window_position import DisturbedError, WindowPosition
from bot.support.geometry import Point
from bot.support.language import _

_BUTTON_UP_SECONDS = 3.0
_FOCUS_SECONDS = 1.0


class GuardedInput:
    """Each method raises `DisturbedError`, having sent nothing, if the window is not as `location` has it."""

    def __init__(self, desktop: Desktop, actuator: Actuator, stop: StopGuard) -> None:
        self._desktop, self._actuator, self.stop = desktop, actuator, stop

    def click(
        self, location: WindowPosition, point: Point, button: Button = Button.PRIMARY, hold: float = 0.0
    ) -> None:
        """`hold` keeps the button down that long, for games that look at it only once a frame."""
        with self._aiming(location, point):
            if not hold:
                self._actuator.click(point, button)
                return
            self._actuator.press(point, button)
        try:
            sleep(hold)
        finally:
            self._actuator.release(point, button)

    def click_some(self, location: WindowPosition, aims: Sequence[tuple[Point, Button]]) -> int:
        """Click the first of `aims`, and the rest too if one check holds for all. Says how many were sent."""
        (point, button), *rest = aims
        with self._aiming(location, point):
            self._actuator.click(point, button)
            if not (rest and self._is_clear(location, [point for point, _button in rest])):
                return 1
            for point, button in rest:
                self.stop.expect(point)
                self._actuator.click(point, button)
        return len(aims)

    def move(self, location: WindowPosition, point: Point) -> None:
        with self._aiming(location, point):
            self._actuator.move(point)

    def strike(self, location: WindowPosition, keystroke: Keystroke) -> bool:
        """Send a key to this window and no other. False if it cannot be given the keyboard."""
        handle = location.window.handle
        for _waited in polls(self.stop.pause, _FOCUS_SECONDS):
            self.stop.check()
            with self._actuator.exclusively():
                location.check_unmoved(self._desktop)
                if self._desktop.focused() == handle:
                    self._actuator.strike(keystroke)
                    return True
            self._desktop.focus(handle)
        return False

    def _is_clear(self, location: WindowPosition, points: list[Point]) -> bool:
        """Whether no window can stir, none lies over these points, and the last click was not held back."""
        if not self._actuator.can_hold_windows or self._desktop.pointer().pressed:
            return False
        covers = [
            box
            for box in map(self._desktop.box_of, self._desktop.windows_above(location.window.handle))
            if box
        ]
        return all(
            location.box.contains(point) and not any(box.contains(point) for box in covers)
            for point in points
        )

    @contextmanager
    def _aiming(self, location: WindowPosition, point: Point) -> Iterator[None]:
        # Some window managers hold each click back and replay it, and garble any that is sent meanwhile.
        # Until the replay the button reads as down, so waiting for it to rise loses none.
        for _waited in polls(sleep, _BUTTON_UP_SECONDS):
            with self._actuator.exclusively():
                pointer = self.stop.check()
                if not pointer.pressed:
                    location.check_reaches(self._desktop, point)
                    self.stop.expect(point)
                    if pointer.point == point:  # some games learn the point only from a move
                        self._actuator.move(Point(point.x + 1, point.y))
                    yield
                    return
        raise DisturbedError(_("A mouse button is being held down."))
