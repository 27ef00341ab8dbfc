import ctypes
import os
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from bot.desktop.actuator import open_actuator
from bot.desktop.base import Button, DesktopError, Input
from bot.desktop.keys import ENTER
from bot.desktop.x11 import X11Desktop
from bot.live.guarded_input import GuardedInput
from bot.live.stop import StopGuard
from bot.live.window_position import DisturbedError, window_position_at
from bot.practice.bystander import Bystander
from bot.support.geometry import Point
from tests.windows import BEGINNER, PATIENCE, wait_for

pytestmark = pytest.mark.window


def test_wayland_is_named(stage, monkeypatch):
    monkeypatch.setattr(X11Desktop, "_has_extension", lambda _, name: name == "XWAYLAND")
    with pytest.raises(DesktopError, match="Wayland"):
        X11Desktop()
    monkeypatch.setattr(X11Desktop, "_has_extension", lambda *_: False)
    with patch.dict(os.environ, WAYLAND_DISPLAY="wayland-0"), pytest.raises(DesktopError, match="Wayland"):
        X11Desktop()


def test_swapped_buttons_keep_their_meaning(stage):
    game, desktop = stage.practice(**BEGINNER), stage.desktop()
    open_actuator(desktop).move(game.box.centre)
    mapping = ctypes.create_string_buffer(256)
    buttons = desktop.lib.XGetPointerMapping(desktop.display, mapping, 256)
    mapping[0:3] = bytes([3, 2, 1])
    desktop.lib.XSetPointerMapping(ctypes.c_void_p(desktop.display), mapping, buttons)
    actuator = open_actuator(desktop, Input.NATIVE)
    actuator.click(game.cell_centre((0, 0)), Button.SECONDARY)
    actuator.click(game.cell_centre((8, 8)), Button.PRIMARY)
    clicks = wait_for(
        lambda: next((g.clicks for g in game.record.games if len(g.clicks) == 2), None), "clicks"
    )
    assert [(click.cell, click.action) for click in clicks] == [((0, 0), "flag"), ((8, 8), "open")]


@pytest.mark.parametrize("managed", [False, True], ids=["bare", "openbox"])
def test_guarded_input_reaches_only_the_games_window(stage, managed):
    if managed:
        stage.openbox()
    game, desktop = stage.practice(title="扫雷"), stage.desktop()
    guarded = GuardedInput(desktop, open_actuator(desktop), StopGuard(desktop))
    location = window_position_at(desktop, game.box.centre)
    assert location.window.title == "扫雷"
    free, hidden = game.cell_centre((0, 0)), game.cell_centre((8, 20))
    with Bystander(game.setup.record) as other:
        other.show(game.box._replace(x=game.box.centre.x))
        wait_for(
            lambda: desktop.focused() == desktop.window_at(hidden) != location.window.handle, "the cover"
        )
        assert not desktop.describe(desktop.window_at(hidden)).belongs_to(location.window)
        with pytest.raises(DisturbedError, match="covers"):
            guarded.click(location, hidden)
        with pytest.raises(DisturbedError, match="moved"):
            guarded.click(location._replace(box=location.box.moved(1, 0)), free)
        with pytest.raises(DisturbedError):
            guarded.click(location, Point(5, 5))
        assert guarded.strike(location, ENTER)
        wait_for(lambda: game.record.strays, "the key")
        assert guarded.click_some(location, [(free, Button.PRIMARY), (hidden, Button.PRIMARY)]) == 1
        wait_for(lambda: game.record.games, "the click")
    assert game.record.strays == ["the key return on the board"]


def test_the_server_is_held_only_from_the_main_thread(stage):
    """Were another to hold it, Qt could wait for the server and so keep that thread from letting go."""

    def hold_and_ask_elsewhere():
        with (actuator := open_actuator(desktop)).exclusively():
            return actuator.can_hold_windows, stage.xdotool("getmouselocation")

    desktop = stage.desktop()
    assert open_actuator(desktop).can_hold_windows
    with ThreadPoolExecutor() as threads:
        holds, answer = threads.submit(hold_and_ask_elsewhere).result(PATIENCE)
    assert not holds and answer.startswith("x:")
