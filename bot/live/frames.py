"""Waiting for the screen without a fixed sleep, and the one loop that polls a board's pixels."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

import cv2

from bot.desktop.base import DesktopError
from bot.desktop.capture import Screen
from bot.live.window_position import DisturbedError
from bot.support.geometry import Box
from bot.support.images import Pixels

Pause = Callable[[float], None]  # `time.sleep`, or one that can be stopped

_PAUSE_SHARE = 0.1
_LONGEST_PAUSE = 0.02


def polls(pause: Pause, limit: float) -> Iterator[float]:
    """Yield the seconds waited so far: at once, then ever less often, and a last time past `limit`."""
    began = perf_counter()
    while (waited := perf_counter() - began) < limit:
        yield waited
        pause(rest_after(perf_counter() - began))
    yield waited


def rest_after(waited: float) -> float:
    """A small share of the wait so far: a quick game is not held up, and a slow one costs no CPU."""
    return min(waited * _PAUSE_SHARE, _LONGEST_PAUSE)


Content = TypeVar("Content")


class PolledFrame(NamedTuple, Generic[Content]):
    pixels: Pixels
    content: Content
    waited: float  # seconds since the polling began
    still: float  # seconds for which the content has stood: 0 only when it is new


class FrameSource(NamedTuple):
    screen: Screen
    area: Box
    pause: Pause

    def grab(self, box: Box | None = None) -> Pixels:
        try:
            return self.screen.grab(box or self.area)
        except DesktopError as error:  # a monitor was unplugged, or the screen locked
            raise DisturbedError(str(error)) from error

    def poll(
        self,
        read: Callable[[Pixels], Content],
        alike: Callable[[Content, Content], bool],
        rest: Callable[[PolledFrame[Content]], float],
        may_improve: Callable[[Content], bool] = lambda _content: False,
    ) -> Iterator[PolledFrame[Content]]:
        """Frames without end, with `rest` seconds after each. The same pixels are seldom read again."""
        began = changed_at = perf_counter()
        pixels = self.grab()
        frame = PolledFrame(pixels, read(pixels), 0.0, 0.0)
        while True:
            yield frame
            self.pause(rest(frame))
            now, pixels, content = perf_counter(), self.grab(), frame.content
            is_due = may_improve(content) or not same_pixels(pixels, frame.pixels)
            if is_due and not alike(content := read(pixels), frame.content):
                changed_at = now
            frame = PolledFrame(pixels, content, now - began, now - changed_at)


def same_pixels(one: Pixels, other: Pixels) -> bool:
    return one.shape == other.shape and not cv2.norm(one, other, cv2.NORM_INF)
