import pytest

from bot.support.images import load_image
from tests import needs
from tests.command import json_lines, sweepbot

SHOTS = needs.FIXTURES / "screenshots"


def test_read_picks_up_what_was_learned(home):
    result = sweepbot("learn", "地雷", SHOTS / "gnome-lost.png", "--restart-key", "ctrl+r")
    assert result.returncode == 0, result.stderr
    assert load_image(home / "skins" / "地雷" / "sheet.png").size
    assert json_lines(sweepbot("read", SHOTS / "gnome-lost.png", "--json"))[0]["skin"] == "地雷"


@pytest.mark.parametrize(("name", "cause"), [("../up", "cannot name a skin"), ("new", "Cannot read")])
def test_nothing_is_saved_from_bad_input(home, name, cause):
    result = sweepbot("learn", name, "missing.png")
    assert (result.returncode, cause in result.stderr, home.exists()) == (1, True, False)
