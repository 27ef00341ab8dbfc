"""`analyze` and `rate` on each kind of source, from the project's own samples."""

import json
import shutil

import bot
from bot.support.images import load_image
from tests.command import json_lines, sweepbot
from tests.needs import FIXTURES


def test_a_folder_of_screenshots_is_solved_and_drawn_on(tmp_path):
    source = FIXTURES / "screenshots/pygame-playing.png"
    (folder := tmp_path / "截图").mkdir()
    shutil.copy(source, folder / "一.png")
    (line,) = json_lines(sweepbot("analyze", folder, "--json", "--explain", "--png", tmp_path / "out.png"))
    label = json.loads(source.with_suffix(".json").read_bytes())
    proven = bot.analyze(bot.Position.from_rows(label["rows"], line["mines"]))
    assert {*map(tuple, line["safe"])} == proven.safe != set()
    changed = (load_image(tmp_path / "out.png") != load_image(source)).any(axis=2)
    assert 0 < changed[bot.read_screenshot(source).grid.slices].sum() == changed.sum()


def test_one_board_is_rated_alike_in_every_format_and_a_bad_file_stops_nothing(tmp_path):
    files = FIXTURES / "formats/layout.txt", *sorted((FIXTURES / "one-board").iterdir())
    (cut := tmp_path / "cut.avf").write_bytes((FIXTURES / "replays/arbiter-no-guess.avf").read_bytes()[:150])
    won = FIXTURES / "screenshots/pygame-won.png"
    result = sweepbot("rate", cut, won, *files, "--json")
    bad, from_picture, *lines = json_lines(result)
    assert (result.returncode, "damaged" in bad["error"], from_picture["mines"]) == (1, True, 55)
    assert [(line["3bv"], line["openings"]) for line in lines] == [(34, 2)] * 7
