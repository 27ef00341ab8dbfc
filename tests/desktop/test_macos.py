"""macOS's logic against stand-ins for its libraries. None of this has run on a Mac."""

import sys
from types import SimpleNamespace

import pytest

from bot.cli.commands.watch import watch
from bot.desktop import macos
from bot.desktop.base import DesktopError
from bot.support.errors import BadInputError
from bot.support.geometry import Box, Point


def services(screen=True, mouse=True):
    return SimpleNamespace(CGPreflightScreenCaptureAccess=lambda: screen, AXIsProcessTrusted=lambda: mouse)


@pytest.mark.parametrize(("missing", "name"), [("screen", "Screen Recording"), ("mouse", "Accessibility")])
def test_a_missing_permission_is_named(missing, name):
    with pytest.raises(DesktopError, match=name):
        macos.check_permissions(services(**{missing: False}))


def test_windows_are_stacked_without_the_systems_own(monkeypatch):
    def info(number, layer, *box):
        bounds = dict(zip(("X", "Y", "Width", "Height"), box, strict=True))
        return {"kCGWindowNumber": number, "kCGWindowLayer": layer, "kCGWindowBounds": bounds}

    stack = [info(1, 20, 0, 0, 1440, 900), info(2, 0, 50, 50, 20, 20), info(3, 0, -10.0, 0, 300, 200)]
    quartz = SimpleNamespace(
        CGWindowListCopyWindowInfo=lambda *_: stack, kCGWindowListOptionOnScreenOnly=1, kCGNullWindowID=0
    )
    monkeypatch.setitem(sys.modules, "Quartz", quartz)
    monkeypatch.setattr(macos, "CDLL", lambda _: services())
    desktop = macos.MacDesktop()
    assert [desktop.window_at(Point(x, 55)) for x in (55, 5, 500)] == [2, 3, None]
    assert (desktop.windows_above(3), desktop.focused()) == ([2], 2)
    assert desktop.box_of(3) == Box(-10, 0, 300, 200)


def test_the_overlay_is_refused(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    with pytest.raises(BadInputError, match="--hints"):
        watch(["--overlay"], standalone_mode=False)
