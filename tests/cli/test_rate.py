import shutil

import pytest
from PIL import Image

from bot.board.layout import Layout
from bot.formats.known_mines import read_layouts
from bot.games.log.game_log import logged_layout
from bot.report.rating import animation as solve_animation
from tests import needs
from tests.command import json_lines, sweepbot

# A dead pair at the top left, and a walled-in corner at the bottom right.
ROWS = ["*.*..*.*", "..*.....", "........", "........", "......**", "......*."]


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board.txt").write_text("\n".join(ROWS), encoding="utf-16")
    return tmp_path / "board.txt"


def test_a_text_layout_is_rated_animated_and_exported(board, tmp_path):
    gif, mbf = tmp_path / "solve.gif", tmp_path / "board.mbf"
    (line,) = json_lines(sweepbot("rate", board, "--gif", gif, "--export", mbf, "--json"))
    names = "width height mines openings islands 3bv guesses dead_guesses min_guesses min_exact"
    assert [line[name] for name in names.split()] == [8, 6, 8, 1, 4, 6, 2, 1, 2, True]
    assert line["dead_groups"] == [[[0, 0], [0, 1]]]
    assert read_layouts(mbf)[0] == Layout.from_rows(ROWS)
    with Image.open(gif) as animation:
        seconds = [
            animation.seek(index) or animation.info["duration"] / 1000 for index in range(animation.n_frames)
        ]
    assert seconds.count(solve_animation.GUESS_SECONDS) == 1 + line["guesses"]
    assert solve_animation.DEDUCTION_SECONDS in seconds


def test_a_legend_says_which_characters_are_the_mines(board):
    board.write_text("\n".join(ROWS).replace("*", "b").replace(".", "-"))
    (line,) = json_lines(sweepbot("rate", board, "--legend", "b=mine,-=blank", "--json"))
    assert (line["mines"], line["3bv"]) == (8, 6)


def test_out_of_time_it_gives_bounds_and_says_so(board):
    assert "1 to 2: the search met a limit" in sweepbot("rate", board, "--time-limit", 0).stdout


def test_every_kind_of_source_and_a_bad_replay_between_them(tmp_path):
    replay, log = needs.shared("boards/arbiter-exp.avf"), tmp_path / "games.sqlite"
    (cut := tmp_path / "cut.avf").write_bytes(replay.read_bytes()[:150])
    shutil.copy(next((needs.FIXTURES / "logs").glob("*.sqlite")), log)
    lost, playing = (needs.shared(f"screenshots/{name}.png") for name in ("xp-12", "xp-05"))
    result = sweepbot("rate", cut, replay, lost, playing, "--game", 1, "--log", log, "--json")
    bad, from_replay, from_picture, unfinished, logged = json_lines(result)
    assert result.returncode == 1
    assert "damaged" in bad["error"]
    assert (from_replay["3bv"], from_picture["mines"]) == (170, 99)
    assert "Give a finished game" in unfinished["error"]
    assert (logged["file"], logged["mines"]) == ("game 1", logged_layout(1, log).spec.mines)


@pytest.mark.parametrize("command", ["rate", "analyze"])
def test_no_input_is_wrong_usage(command):
    assert sweepbot(command).returncode == 2


def test_each_notation_of_one_board_gets_the_same_rating():
    folder = needs.shared("formats")
    names = (
        "layout.txt",
        "hill-java.mine",
        "metasweeper.board",
        "replay.rawvf",
        "two-games.evfs",
        "clone-096.mvf",
    )
    link, lost = (
        (folder / name).read_text(encoding="utf-8") for name in ("board-link.txt", "lost-jsminesweeper.mine")
    )
    lines = json_lines(sweepbot("rate", *(folder / name for name in names), link, "-", "--json", typed=lost))
    assert [line | {"file": ""} for line in lines] == [lines[0] | {"file": ""}] * 9
    assert (lines[0]["3bv"], lines[0]["openings"]) == (34, 2)
