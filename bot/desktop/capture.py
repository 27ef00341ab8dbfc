"""Pixels in: any part of the desktop, over all its monitors."""

import sys
from importlib import import_module
from typing import Protocol

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from bot.desktop.base import DesktopError
from bot.support.geometry import Box
from bot.support.images import Pixels
from bot.support.language import _


class Screen(Protocol):
    def bounds(self) -> Box:
        """The box around all monitors as they are now. Its origin can be negative."""

    def grab(self, box: Box) -> Pixels:
        """A new BGRA array with one pixel for each unit of the mouse's coordinates."""


class MonitorScreen:
    """The real screen. Open the desktop first, and close this when done."""

    def __init__(self) -> None:
        self._mss = _connect()

    def monitors(self) -> list[Box]:
        """The whole desktop, then each monitor."""
        # mss lists the monitors only once, and a user can plug one in or change its resolution.
        fresh = _connect()
        self._mss.close()
        self._mss = fresh
        return [Box(each["left"], each["top"], each["width"], each["height"]) for each in fresh.monitors]

    def bounds(self) -> Box:
        return self.monitors()[0]

    def grab(self, box: Box) -> Pixels:
        try:
            shot = self._mss.grab((box.x, box.y, box.right, box.bottom))
        except (ScreenShotError, OSError) as error:
            raise _cannot_capture(error) from error
        pixels = np.asarray(shot, np.uint8)
        if (shot.width, shot.height) == (box.width, box.height):
            return pixels
        # A Retina display holds several pixels to each point of the mouse.
        return np.asarray(cv2.resize(pixels, (box.width, box.height), interpolation=cv2.INTER_AREA), np.uint8)

    def close(self) -> None:
        self._mss.close()


def _connect() -> mss.MSS:
    if sys.platform == "win32":
        # This flag makes the pointer flicker, and since Windows 8 a grab holds every window without it.
        vars(import_module("mss.windows.gdi")).update(CAPTUREBLT=0)
    try:
        return mss.MSS()
    except (ScreenShotError, OSError) as error:
        raise _cannot_capture(error) from error


def _cannot_capture(error: Exception) -> DesktopError:
    fault = _("The screen cannot be captured ({error}). Unlock it, or run `sweepbot doctor`.")
    return DesktopError(fault.format(error=error))
