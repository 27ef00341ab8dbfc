"""The built-in game on a screen in memory, for machines that can show no window."""

import cv2
import numpy as np

from bot.desktop.base import Actuator, Button, Desktop, Handle, Pointer, Window
from bot.desktop.keys import Keystroke
from bot.practice.controls import LEFT, MIDDLE, RIGHT, GameControls
from bot.practice.setup import Setup
from bot.practice.view import View
from bot.support.geometry import Box, Point
from bot.support.images import Pixels

_GAME: Handle = 1
_MARGIN = 20
_NUMBER_OF = {Button.PRIMARY: LEFT, Button.MIDDLE: MIDDLE, Button.SECONDARY: RIGHT}


class MemoryMachine(Desktop, Actuator):
    """Screen, desktop and mouse in one. The player still sees only pixels and sends only clicks."""

    name = "memory"

    def __init__(self, setup: Setup) -> None:
        self.controls = GameControls(setup)
        self._view = View(self.controls)
        height, width, _ = self.controls.painter.frame.shape
        self.box = Box(setup.x, setup.y, width, height)
        self._pointer = Pointer(Point(self.box.x - 1, self.box.y - 1), pressed=False)

    def bounds(self) -> Box:
        return self.box.grown(_MARGIN)

    def grab(self, box: Box) -> Pixels:
        self._view.refresh()
        pixels = np.zeros((box.height, box.width, 3), np.uint8)
        shown = box.intersection(self.box)
        frame = self.controls.painter.frame[shown.moved(-self.box.x, -self.box.y).slices]
        pixels[shown.moved(-box.x, -box.y).slices] = frame
        return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), np.uint8)

    def window_at(self, point: Point) -> Handle | None:
        return _GAME if self.box.contains(point) else None

    def box_of(self, window: Handle) -> Box:
        return self.box

    def windows_above(self, window: Handle) -> list[Handle]:
        return []

    def describe(self, window: Handle) -> Window:
        return Window(window, self.controls.setup.title)

    def focused(self) -> Handle:
        return _GAME

    def pointer(self) -> Pointer:
        return self._pointer

    def escape_pressed(self) -> bool:
        return False

    def move(self, point: Point) -> None:
        self._pointer = self._pointer._replace(point=point)
        self.controls.point_at(self._in_window(point))

    def press(self, point: Point, button: Button) -> None:
        self._pointer = Pointer(point, pressed=True)
        for part in button.parts:
            self.controls.press(self._in_window(point), _NUMBER_OF[part])

    def release(self, point: Point, button: Button) -> None:
        self._pointer = Pointer(point, pressed=False)
        for part in button.parts:
            self.controls.release(self._in_window(point), _NUMBER_OF[part])

    def strike(self, keystroke: Keystroke) -> None:
        self.controls.strike("+".join(keystroke))

    def _in_window(self, point: Point) -> Point:
        return Point(point.x - self.box.x, point.y - self.box.y)
