"""The one loop that polls a board's pixels. Each use brings its own reading and its own pace."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from bot.capture import Screen
from bot.desktop.base import DesktopError
from bot.geometry import Box
from bot.images import Pixels
from bot.live.waiting import Pause
from bot.live.window_position import DisturbedError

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
    ) -> Iterator[PolledFrame[Content]]:
        """Frames without end, with `rest` seconds after each. Only pixels that have changed are read."""
        began = changed_at = perf_counter()
        pixels = self.grab()
        frame = PolledFrame(pixels, read(pixels), 0.0, 0.0)
        while True:
            yield frame
            self.pause(rest(frame))
            now, pixels, content = perf_counter(), self.grab(), frame.content
            if not same_pixels(pixels, frame.pixels) and not alike(content := read(pixels), frame.content):
                changed_at = now
            frame = PolledFrame(pixels, content, now - began, now - changed_at)


def same_pixels(one: Pixels, other: Pixels) -> bool:
    return bool((one.view(np.uint32) == other.view(np.uint32)).all())
