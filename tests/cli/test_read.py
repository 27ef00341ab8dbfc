import json
import shutil

from bot.formats.notations import parse_board
from bot.formats.text import parse_position
from tests import needs
from tests.command import json_lines, sweepbot

SHOTS = needs.FIXTURES / "screenshots"


def test_json_for_a_folder_goes_on_past_a_bad_file(tmp_path):
    shutil.copy(SHOTS / "winemine-negative.png", tmp_path / "雷.png")
    (tmp_path / "broken.png").write_bytes(b"no picture")
    result = sweepbot("read", tmp_path, "--json", env={"PYTHONIOENCODING": "cp1252"})
    bad, good = json_lines(result)
    label = json.loads((SHOTS / "winemine-negative.json").read_bytes())
    assert (result.returncode, set(bad)) == (1, {"file", "error"})
    assert good == {
        "file": str(tmp_path / "雷.png"),
        "skin": "winemine",
        "mines": 36,
        "mines_source": "assumed",
        "doubtful": [],
        "open_sides": [],
    } | {name: label[name] for name in ("rows", "grid", "status", "counter")}


def test_the_text_is_a_position_with_its_total():
    result = sweepbot("read", SHOTS / "pygame-playing.png")
    position = parse_position(result.stdout)
    assert (position.rows, position.mines) == (
        json.loads((SHOTS / "pygame-playing.json").read_bytes())["rows"],
        55,
    )
    assert "playing, counter 52, skin classic" in result.stderr
    linked = parse_board(sweepbot("read", SHOTS / "pygame-playing.png", "--link").stdout).position
    assert (str(linked), linked.mines) == (str(position).replace("?", "."), 55)
