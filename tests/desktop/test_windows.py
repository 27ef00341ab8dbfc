"""Windows's coordinate and permission logic against a stand-in for its libraries, on any system."""

import os
from types import SimpleNamespace

import pytest

from bot.desktop import send_input, win32, windows
from bot.desktop.base import Button, DesktopError, Window
from bot.support.geometry import Box, Point

DESKTOPS = [
    Box(0, 0, 1366, 768),
    Box(-1920, 0, 5760, 2160),  # 4K at 150%, with a second monitor to its left
    Box(-1080, -1200, 11320, 3360),
]


def stand_in(monkeypatch, **libraries):
    def library(name):
        if name not in libraries:
            raise OSError(name)
        return SimpleNamespace(**libraries[name])

    monkeypatch.setattr(win32, "library", library)


def sent_by(monkeypatch, act, desktop=DESKTOPS[1], swapped=False, accepted=True):
    metrics = dict(zip(win32.SM_VIRTUAL_SCREEN, desktop, strict=True)) | {win32.SM_SWAPBUTTON: swapped}
    calls = []

    def send(count, events, size):
        calls.append(list(events))
        return count if accepted else 0

    user32 = {"GetSystemMetrics": metrics.get, "SendInput": send, "MapVirtualKeyW": lambda *_: 1}
    user32["GetForegroundWindow"] = lambda: 1
    stand_in(monkeypatch, user32=user32, imm32={"ImmGetDefaultIMEWnd": lambda _: None})
    act(send_input.SendInputActuator())
    [events] = calls
    return events


@pytest.mark.parametrize("desktop", DESKTOPS)
def test_every_pixel_survives_the_absolute_scale(desktop):
    for x in range(desktop.x, desktop.right):
        y = desktop.y + (x - desktop.x) % desktop.height
        dx, dy = send_input.to_absolute(Point(x, y), desktop)
        assert 0 <= min(dx, dy) <= max(dx, dy) <= 65535
        assert (desktop.x + dx * desktop.width // 65536, desktop.y + dy * desktop.height // 65536) == (x, y)


@pytest.mark.parametrize(
    ("button", "swapped", "flags"),
    [
        (Button.PRIMARY, False, [0, 0x02, 0x04]),
        (Button.PRIMARY, True, [0, 0x08, 0x10]),
        (Button.SECONDARY, False, [0, 0x08, 0x10]),
        (Button.SECONDARY, True, [0, 0x02, 0x04]),
        (Button.MIDDLE, True, [0, 0x20, 0x40]),
        (Button.BOTH, False, [0, 0x02, 0x08, 0x04, 0x10]),
    ],
)
def test_a_click_is_one_call_that_honours_swapped_buttons(monkeypatch, button, swapped, flags):
    events = sent_by(monkeypatch, lambda mouse: mouse.click(Point(-1900, 20), button), swapped=swapped)
    assert [each.event.mi.dwFlags for each in events] == [0xC001 | flag for flag in flags]
    assert {(each.event.mi.dx, each.event.mi.dy) for each in events} == {(233, 621)}


def test_keys_are_released_in_reverse(monkeypatch):
    events = sent_by(monkeypatch, lambda keyboard: keyboard.strike(("ctrl", "n")))
    keys = [(each.event.ki.wVk, each.event.ki.dwFlags) for each in events]
    assert keys == [(0x11, 0), (0x4E, 0), (0x4E, 2), (0x11, 2)]


def test_refused_input_is_an_error(monkeypatch):
    with pytest.raises(DesktopError, match="Unlock"):
        sent_by(monkeypatch, lambda mouse: mouse.move(Point(0, 0)), accepted=False)


@pytest.mark.parametrize(("version", "call"), [(10, ("context", -4)), (8, ("shcore", 2)), (7, ("system",))])
def test_opening_the_desktop_claims_the_best_dpi_awareness(monkeypatch, version, call):
    calls = []

    def noting(name):
        return lambda *arguments: calls.append((name, *arguments)) or True

    libraries = {"user32": {"SetProcessDPIAware": noting("system")}}
    if version >= 8:
        libraries["shcore"] = {"SetProcessDpiAwareness": noting("shcore")}
    if version >= 10:
        libraries["user32"]["SetProcessDpiAwarenessContext"] = noting("context")
    stand_in(monkeypatch, **libraries)
    windows.WindowsDesktop()
    assert calls == [call]


@pytest.mark.parametrize(("game", "bot"), [(True, False), (True, True), (False, False), (None, False)])
def test_only_a_game_above_our_rights_is_refused(monkeypatch, game, bot):
    stand_in(monkeypatch, user32={"SetProcessDPIAware": lambda: True})
    monkeypatch.setattr(windows, "is_elevated", lambda process: bot if process == os.getpid() else game)
    desktop, window = windows.WindowsDesktop(), Window(1, process=os.getpid() + 1)
    if game and not bot:
        with pytest.raises(DesktopError, match="administrator"):
            desktop.check_reachable(window)
    else:
        assert desktop.check_reachable(window) is None


@pytest.mark.parametrize(
    ("disabled", "panels", "modal"),
    [({"game"}, {"counters"}, ["record"]), ({"game"}, set(), []), (set(), {"counters"}, [])],
)
def test_a_dialog_is_told_from_a_panel_of_the_same_style_by_being_new(monkeypatch, disabled, panels, modal):
    """As in Arbiter, where a hidden window owns every form and the counters stay enabled."""
    user32 = {
        "SetProcessDPIAware": lambda: True,
        "IsWindowEnabled": lambda window: window not in disabled,
        "GetWindow": lambda window, relation: None if window == "hidden" else "hidden",
    }
    stand_in(monkeypatch, user32=user32)
    desktop, above = windows.WindowsDesktop(), ["record", "counters"]
    monkeypatch.setattr(desktop, "windows_above", lambda game: above)
    monkeypatch.setattr(desktop, "_style", lambda window: 0)
    assert [window for window in above if desktop.is_modal(window, "game", panels)] == modal


def test_extra_strokes_of_escape_do_not_stop_the_next_run(monkeypatch):
    queue, modifiers = [], []
    user32 = {
        "SetProcessDPIAware": lambda: True,
        "RegisterHotKey": lambda _window, _id, flags, _key: modifiers.append(flags),
        "UnregisterHotKey": lambda *_: True,
        "PeekMessageW": lambda *_: queue and queue.pop(),
        "GetAsyncKeyState": lambda _key: 0,
    }
    stand_in(monkeypatch, user32=user32)
    desktop = windows.WindowsDesktop()
    with desktop.catching_escape():
        queue += [True] * 3
        assert desktop.escape_pressed()
    with desktop.catching_escape():
        assert not desktop.escape_pressed()
    assert modifiers == [0x4000] * 2  # MOD_NOREPEAT
