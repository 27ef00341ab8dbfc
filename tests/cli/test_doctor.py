import sys

import numpy as np
import pytest

from bot.support.images import load_image
from tests.command import sweepbot
from tests.windows import BEGINNER


@pytest.mark.window
def test_a_sound_desktop_passes_and_is_left_as_it_was(stage, home):
    game, desktop = stage.practice(**BEGINNER, backdrop=True), stage.desktop()
    pointer = desktop.pointer()
    result = sweepbot("doctor")
    assert result.returncode == 0
    checks = [line.split()[:2] for line in result.stdout.splitlines()[2:]]
    assert checks == [
        ["ok", subject]
        for subject in ("Libraries", "Display", "Scale", "Capture", "Mouse", "Board", "Solver")
    ]
    assert "9x9" in result.stdout
    assert np.array_equal(load_image(home / "frames" / "doctor.png"), stage.screenshot()[game.box.slices])
    assert (desktop.pointer(), game.record.games, game.record.strays) == (pointer, [], [])


@pytest.mark.window
def test_no_picture_is_saved_without_a_board(stage, home):
    assert sweepbot("doctor").returncode == 0
    assert not list(home.rglob("*.png"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("command", ["doctor", "play"])
def test_a_missing_display_is_named(command):
    result = sweepbot(command, env={"DISPLAY": None, "WAYLAND_DISPLAY": None, "XDG_SESSION_TYPE": None})
    assert result.returncode == 1
    assert "no display" in result.stdout + result.stderr
