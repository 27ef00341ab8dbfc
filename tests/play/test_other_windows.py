"""Windows that look related to the game, and are not its dialogs, get no key and no click."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bot.live.window_picture import window_picture
from bot.live.window_position import DisturbedError
from bot.practice.bystander import Bystander
from bot.support.geometry import Box
from tests import needs
from tests.browser import browser_window
from tests.command import json_lines, sweepbot
from tests.windows import BEGINNER, wait_for

pytestmark = pytest.mark.window

REPORT_ALL_INPUT = "for (const kind of ['keydown', 'mousedown']) addEventListener(kind, () => report(kind))"
VIEWER = """
import subprocess, sys, tkinter
picture, title, record, kind, asks = sys.argv[1:]
window, heard = tkinter.Tk(className=kind), open(record, "w", buffering=1)
window.title(title)
window.geometry("+600+300")
image = tkinter.PhotoImage(file=picture)
tkinter.Label(window, image=image, border=0).pack()
for kind in "Key", "Button":
    window.bind_all(f"<{kind}>", lambda _, kind=kind: print(kind, file=heard))

def ask(_event=None):
    dialog = tkinter.Toplevel(window)
    dialog.title("Replace?")
    dialog.transient(window)
    dialog.geometry(f"120x60+{540 + image.width() // 2}+{300 + image.height() // 2}")
    dialog.update()
    dialog.focus_force()
    tree = subprocess.check_output(["xwininfo", "-children", "-id", str(dialog.winfo_id())], text=True)
    xprop = "xprop", "-id", tree.partition("Parent window id: ")[2].split()[0], "-f", "_NET_WM_STATE", "32a"
    subprocess.run([*xprop, "-set", "_NET_WM_STATE", "_NET_WM_STATE_MODAL"], check=True)

window.update()
if asks == "at once":
    ask()
elif asks == "on a click":
    window.bind("<Button>", ask)
window.mainloop()
"""


def played(games=3):
    result = sweepbot("play", "--json", "--games", games)
    assert result.returncode == 0, result.stderr
    return [line["result"] for line in json_lines(result)]


def show_picture(stage, title, name="pygame-playing", kind="Tk", asks="never"):
    """The function gives the input that the viewer has had."""
    record, picture = stage.folder / "viewer", needs.FIXTURES / "screenshots" / f"{name}.png"
    needs.program("xprop")
    stage.start(sys.executable, "-c", VIEWER, picture, title, record, kind, asks)
    desktop = stage.desktop()
    wait_for(lambda: desktop.window_at(Box(600, 300, 100, 100).centre), "the viewer")
    return lambda: record.read_text(encoding="ascii").split()


@pytest.mark.slow
def test_a_second_window_of_the_browser_while_alerts_are_closed(stage):
    stage.openbox()
    form = stage.folder / "form.html"
    form.write_text("<title>Form</title><form><input autofocus></form>", encoding="ascii")
    page = Path(__file__).with_name("web_game.html")
    with (
        browser_window(stage, page, size=(700, 600), root=needs.ROOT) as results,
        browser_window(stage, form, REPORT_ALL_INPUT) as strays,
    ):
        window = stage.xdotool("search", "--name", "Form - ").split()[0]
        stage.xdotool("windowsize", "--sync", window, 520, 400, "windowmove", "--sync", window, 650, 200)
        assert played(games=2) == [each for each in results if each != "loaded"]
        assert strays == []


@pytest.mark.slow
def test_an_alert_on_the_first_click_of_a_run_is_closed(stage):
    stage.openbox()
    page = Path(__file__).with_name("web_game.html")
    with browser_window(stage, page, "unlucky = true", size=(700, 600), root=needs.ROOT) as results:
        assert played(games=1) == results == ["lost"]


def test_a_panel_that_the_game_owns_while_its_dialogs_are_closed(stage):
    game = stage.practice(width=9, height=9, mines=3, win_dialogs=True)
    desktop, place = stage.desktop(), Box(game.box.right + 150, game.box.y, 120, 200)
    with Bystander(game.setup.record) as panel:
        panel.show(place)
        owner = [
            "-f",
            "WM_TRANSIENT_FOR",
            "32c",
            "-set",
            "WM_TRANSIENT_FOR",
            desktop.window_at(game.box.centre),
        ]
        subprocess.run(
            map(str, [needs.program("xprop"), "-id", desktop.window_at(place.centre), *owner]), check=True
        )
        assert desktop.describe(desktop.window_at(place.centre)).owner == desktop.window_at(game.box.centre)
        assert played() == [each.status for each in game.record.games]
    assert ("dialog" in game.record.staged, game.record.strays) == (True, [])


def test_a_larger_picture_in_a_viewer_while_the_live_game_is_played(stage):
    game, heard = stage.practice(**BEGINNER), show_picture(stage, "board.png")
    assert played() == [each.status for each in game.record.games]
    assert heard() == []


def test_a_picture_in_an_unknown_window_is_found_out_in_two_clicks_and_no_key(stage):
    heard = show_picture(stage, "Untitled")
    result = sweepbot("play", "--wait", 2)
    assert (result.returncode, "is a picture" in result.stderr) == (1, True), result.stderr
    assert heard() in (["Button"], ["Button"] * 2)


@pytest.mark.parametrize(
    ("command", "title", "name", "asks"),
    [
        ("play --wait 1", "What determines it - Writer", "pygame-playing", "at once"),
        ("play --wait 1", "扫雷", "pygame-ready", "on a click"),
        ("play --wait 1", "Mines", "gnome-dark-lost", "never"),
        ("play --wait 1 --restart-key f2", "Minesweeper Arbiter ", "tatham-lost", "never"),
        ("learn mine", "Minesweeper", "pygame-ready", "on a click"),
        ("learn mine --restart-key f2", "Minesweeper", "pygame-playing", "never"),
        ("watch --wait 1", "Minesweeper", "pygame-playing", "at once"),
    ],
)
def test_a_picture_gets_no_key_whatever_its_window_is_called(stage, command, title, name, asks):
    heard = show_picture(stage, title, name, "Minesweeper", asks)
    result = sweepbot(*command.split())
    assert "Key" not in heard()
    assert ("Button" in heard()) or asks != "on a click"
    assert result.returncode == 1, result.stderr
    assert "may be only a picture" in result.stderr or not name.endswith("lost"), result.stderr
    assert "no effect" in result.stderr or not command.startswith("learn"), result.stderr


def test_a_saved_window_holds_nothing_of_another(stage):
    game, desktop, screen = stage.practice(**BEGINNER, backdrop=True), stage.desktop(), stage.screen()
    handle, expected = desktop.window_at(game.box.centre), screen.grab(game.box)[:, :, :3].copy()
    assert np.array_equal(window_picture(screen, desktop, handle)[:, :, :3], expected)
    with Bystander(game.setup.record) as other:
        other.show(Box(game.box.x - 20, game.box.y + 50, 100, 40))
        expected[50:90, :80] = 0
        assert np.array_equal(window_picture(screen, desktop, handle)[:, :, :3], expected)
    stage.xdotool("windowunmap", "--sync", handle)
    with pytest.raises(DisturbedError, match="not in view"):
        window_picture(screen, desktop, handle)
