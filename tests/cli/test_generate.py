import json
from pathlib import Path

from click.testing import CliRunner

import bot
from bot.board.layout import Layout
from bot.board.measures import measure
from bot.cli.group import sweepbot
from bot.formats.known_mines import layout_in_text, read_layouts


def generate(line, *more):
    return CliRunner().invoke(sweepbot, ["generate", *line.split(), *map(str, more)])


def test_the_file_the_link_and_the_text_hold_the_same_board(tmp_path):
    asked = "--size 12x7 --mines 14 --start 3,4 --seed 7"
    first, second = map(json.loads, generate(f"{asked} --count 2 --json --out", tmp_path).stdout.splitlines())
    layout = Layout.from_rows(first["rows"])
    assert first["rows"] == bot.generate(12, 7, 14, (3, 4), 7).rows != second["rows"]
    assert (first["start"], first["3bv"], first["method"]) == ([3, 4], measure(layout).bbbv, "even")
    assert read_layouts(tmp_path / "board-1-start-R4C5.mbf") == [layout]
    assert layout_in_text(first["link"]) == layout_in_text(generate(asked).stdout) == layout


def test_her_board_of_the_same_name_is_kept(tmp_path, home):
    (tmp_path / "board-1-start-R9C9.mbf").write_bytes(hers := bytes([9, 9, 0, 1, 4, 4]))
    assert generate("--level beginner --out", tmp_path).exit_code == 0
    assert list(map(Path.read_bytes, home.glob("replaced/*/*"))) == [hers]


def test_a_start_off_the_board_is_wrong_usage():
    result = generate("--level beginner --start 9,9")
    assert result.exit_code == 2 and "0,0 to 8,8" in result.stderr
