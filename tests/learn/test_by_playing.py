"""Learning by play: on a screen in memory with looks that no skin has, and on GNOME Mines."""

import subprocess

import cv2
import pytest

from bot.board.position import SYMBOLS
from bot.learn import session as learning
from bot.learn import trial_window as unknown_board
from bot.learn.self_check import LearningError
from bot.learn.session import LearnOptions, LearnSession
from bot.live.devices import Devices, real_devices
from bot.live.skin_store import save_skin
from bot.practice.memory import MemoryMachine
from bot.practice.setup import Setup
from bot.practice.view import View
from bot.vision.finder import find_boards
from tests import needs
from tests.command import json_lines, sweepbot
from tests.vision.painting import LOOKS, paint, position, pygame_art
from tests.windows import wait_for


@pytest.fixture
def quick(monkeypatch):
    """A screen in memory answers at once."""
    for name, seconds in ("_HOLD", 0.0), ("_STILL", 0.001), ("_ANSWER", 0.01):
        monkeypatch.setattr(unknown_board, name, seconds)
    for name in "_ENOUGH_SECONDS", "_LAST_GAME_SECONDS", "_LAST_CLICK_SECONDS":  # a loaded machine is slow
        monkeypatch.setattr(learning, name, 1000)
    monkeypatch.setattr(learning, "_MOST_GAMES", 3)


def machine_with(art, **setup):
    machine = MemoryMachine(Setup(width=16, height=16, mines=45, **setup))
    machine.controls.painter.tile_art = art
    machine._view = View(machine.controls)
    return machine


def small(look):
    return [cv2.resize(tile, (16, 16), interpolation=cv2.INTER_AREA) for tile in look.art()]


@pytest.mark.parametrize(
    "art",
    [
        lambda: small(LOOKS["terminal"]),
        lambda: pygame_art("monochrome"),
        lambda: small(LOOKS["pastel"]._replace(numerals="♠♥♦♣★☂☎✈", font="DejaVuSans", size=0.8)),
    ],
    ids=["flat", "monochrome", "no digits, so the rules alone"],
)
def test_a_skin_is_learned_by_play(quick, art):
    machine = machine_with(art())
    skin = LearnSession("new", LearnOptions(), print).run(Devices(machine, machine, machine))
    assert {SYMBOLS[tile] for tile in skin.tiles} >= set("0123.F*!X")
    assert (skin.totals, skin.face, machine.controls.game.status) == ({"16x16": 45}, True, "ready")

    save_skin(skin)
    board = position(4, Setup(width=16, height=16, mines=30).spec, lose=True)
    image = paint(board, art())
    (reader,) = find_boards(image)
    reading = reader.read(image[reader.area.slices])
    assert (reading.position.rows, reading.doubtful) == (board.rows, ())


def test_a_grid_that_ignores_clicks_ends_the_learning(quick):
    machine = machine_with(small(LOOKS["ink"]))
    machine.press = machine.release = lambda point, button: machine.move(point)
    with pytest.raises(LearningError, match="no effect"):
        LearnSession("new", LearnOptions(), print).run(Devices(machine, machine, machine))


@pytest.mark.window
@pytest.mark.slow
def test_gnome_mines_is_learned_and_then_won(stage, monkeypatch):
    alone = {"NO_AT_BRIDGE": "1", "DBUS_SESSION_BUS_ADDRESS": "disabled:", "GSETTINGS_BACKEND": "memory"}
    stage.start(needs.program("gnome-mines"), "--small", env=alone)
    search = [needs.program("xdotool"), "search", "--onlyvisible", "--name", "Mines"]
    wait_for(lambda: subprocess.run(search, capture_output=True, check=False).stdout, "GNOME Mines")
    monkeypatch.setattr(learning, "_ENOUGH_SECONDS", 0)  # no more games than it takes to see the tiles
    with real_devices() as devices:
        skin = LearnSession("gnome", LearnOptions(), print).run(devices)
    assert {SYMBOLS[tile] for tile in skin.tiles} >= set("012.F")
    save_skin(skin)
    results = []
    while "won" not in results and len(results) < 8:
        first, second = json_lines(sweepbot("play", "--games", 2, "--json"))
        results += first["result"], second["result"]
    assert {"won"} <= set(results) <= {"won", "lost"}
