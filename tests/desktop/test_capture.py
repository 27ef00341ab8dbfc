"""What Xvfb cannot show, against a stand-in for mss."""

import numpy as np
import pytest
from mss.exception import ScreenShotError
from mss.models import Size
from mss.screenshot import ScreenShot

from bot.desktop import capture
from bot.desktop.base import DesktopError
from bot.support.geometry import Box


class Retina:
    """Two pixels to a point; each shows its point's x."""

    def __init__(self):
        self.monitors = [{"left": -100, "top": -50, "width": 300, "height": 200}]

    def grab(self, corners):
        left, top, right, bottom = corners
        if left < -100:
            raise ScreenShotError("outside")
        pixels = np.zeros((2 * (bottom - top), 2 * (right - left), 4), np.uint8)
        pixels[:] = (np.arange(left, right).repeat(2) + 100)[:, None]
        size = Size(pixels.shape[1], pixels.shape[0])
        return ScreenShot(bytearray(pixels.tobytes()), {"left": left, "top": top}, size=size)

    def close(self):
        pass


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setattr(capture.mss, "MSS", Retina)
    return capture.MonitorScreen()


def test_pixels_are_in_the_mouses_coordinates(screen):
    assert screen.bounds() == Box(-100, -50, 300, 200)
    assert screen.grab(Box(-90, -40, 3, 2))[:, :, 0].tolist() == [[10, 11, 12]] * 2


def test_a_failed_capture_is_explained(screen):
    with pytest.raises(DesktopError, match="doctor"):
        screen.grab(Box(-200, 0, 5, 5))
